"""Every transcript in a release's manual plays as it was printed there."""

from pathlib import Path

import pytest

from tests.table import check

TRANSCRIPTS = sorted(Path(__file__).parent.glob("manual-*/*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_plays_as_before(path):
    check(path.read_text(encoding="utf-8"))
