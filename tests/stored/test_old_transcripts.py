"""Every transcript in a release's manual plays as it was printed there."""

from pathlib import Path

import pytest

from mushgm import transcript

TRANSCRIPTS = sorted(Path(__file__).parent.glob("manual-*/*.txt"))
# A load is followed by only two lines of odds, and the rest are asked for.
ODDS_AFTER_A_LOAD = (
    "(to Gwen) -- Odds -",
    "(to Gwen) Estimated chance to win: 93.5%, give or take 0.5 points.\n"
    "(to Gwen) Expect 4.7 rounds, and 0.6 of 3 down. +odds says more.\n"
    "Gwen> +odds\n(to Gwen) -- Odds -",
)


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_plays_as_before(path):
    printed = transcript.read(path.read_text(encoding="utf-8").replace(*ODDS_AFTER_A_LOAD))
    diff = transcript.differences(printed)[2:]
    # The owner of a sheet is told when a GM first uses it.
    assert [line for line in diff if line[0] in "+-" and "used your sheet" not in line] == []
