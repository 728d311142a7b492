"""The GM's chart: the chance to win, by changes to every standing challenge's TN and successes."""

from collections.abc import Mapping

from mushgm.plugin import Chart, Grid, Sliced
from mushgm.rules.onfoot.estimate import can_estimate
from mushgm.rules.onfoot.state import Fight
from mushgm.rules.onfoot.stats import Ranking
from mushgm.rules.onfoot.tuning import grid

from .kinds import OnFootViewer
from .sheets import sheets_in

SHIFTS = (-2, -1, 0, 1, 2)


def chart(viewer: OnFootViewer) -> Chart | None:
    fight, sheets = viewer.state, sheets_in(viewer)
    if not can_estimate(fight):
        return None
    rankings = {player.id: sheets(player.id) for player in fight.players}
    return Chart("Chance to win", (fight, rankings), lambda: _grid(fight, rankings))


def _grid(fight: Fight, rankings: Mapping[str, Ranking | None]) -> Sliced[Grid]:
    chances = yield from grid(fight, rankings.get, SHIFTS, SHIFTS)
    tns, needs = (sorted(set(axis)) for axis in zip(*chances, strict=True))
    first = fight.standing[0]

    def label(now: int, shift: int) -> str:
        """With one challenge the labels are its own numbers. With more, changes to each."""
        if len(fight.standing) == 1:
            return str(now + shift)
        return f"{shift:+}" if shift else "as set"

    return Grid(
        "Successes",
        [f"TN {label(first.tn, shift)}" for shift in tns],
        [(label(first.successes, need), [chances[tn, need] for tn in tns]) for need in needs],
        (needs.index(0), tns.index(0)),
        "An estimate, as in +odds. The ring marks the present setting.",
    )
