"""The GM's charts of the chance to win: by changes to what is in play, or else by encounter."""

from collections.abc import Mapping
from itertools import islice

from mushgm.plugin import Chart, Grid, Sliced
from mushgm.rules.onfoot.encounters import Encounter, rehearsal, stand_ins
from mushgm.rules.onfoot.estimate import can_estimate, estimate, without_hopeless
from mushgm.rules.onfoot.ruleset import Numbers
from mushgm.rules.onfoot.state import Fight
from mushgm.rules.onfoot.tuning import grid
from mushgm.systems.onfoot.context import OnFootViewer, sheets_in
from mushgm.systems.onfoot.play.forecast import out_of_reach

SHIFTS = (-2, -1, 0, 1, 2)
MOST_ENCOUNTERS = 20

_PARTY_SIZES = (3, 5, 7, 9)
_FIGHTS_FOR_EACH = 1_200
_FIGHTS_FOR_NOW = 1_000  # That is within 3 points, 19 times in 20.

Party = Mapping[str, Numbers | None]


def chart(viewer: OnFootViewer) -> Chart | None:
    """The picture lasts a round, unless a foe or the party is changed. The chance is for now."""
    fight = viewer.state
    if not can_estimate(fight):
        return None
    foes = [(each.id, each.stats, each.tn, each.successes, each.attack) for each in fight.standing]
    party = [each.id for each in fight.roster if not each.away]
    sheets = sheets_in(viewer)
    return Chart(
        "Chance to win",
        (fight.beat, foes, party, fight.threat),
        lambda: _grid(fight, _party_numbers(viewer)),
        moment=(fight, [each.numbers_in_force(sheets) for each in fight.roster]),
        headline=lambda: _chance_now(fight, _party_numbers(viewer)),
    )


def _chance_now(whole: Fight, numbers: Party) -> Sliced[str]:
    rest = without_hopeless(whole)
    if not rest.standing:
        return "It cannot be won as it stands."
    odds = yield from estimate(rest, numbers.get, _FIGHTS_FOR_NOW)
    chance = {0: "under 1%", 100: "over 99%"}.get(round(100 * odds.win), f"about {odds.win:.0%}")
    return f"As things stand, {chance}{' against the rest' * bool(whole.hopeless)}."


def encounters_chart(viewer: OnFootViewer, known: Mapping[str, Encounter]) -> Chart:
    fight, numbers = viewer.state, _party_numbers(viewer)
    shown = dict(islice(known.items(), MOST_ENCOUNTERS))
    return Chart(
        "Chance to win each encounter",
        (fight, numbers, shown),
        lambda: _encounters_grid(fight, numbers, shown),
    )


def _party_numbers(viewer: OnFootViewer) -> Party:
    sheets = sheets_in(viewer)
    return {player.id: sheets(player.id) for player in viewer.state.players}


def _grid(whole: Fight, numbers: Party) -> Sliced[Grid]:
    rest = without_hopeless(whole)
    fight = rest if rest.standing else whole
    chances = yield from grid(fight, numbers.get, SHIFTS, SHIFTS)
    tns, needs = (sorted(set(axis)) for axis in zip(*chances, strict=True))
    first = fight.standing[0]

    def label(now: int, shift: int) -> str:
        """With one challenge the labels are its own numbers. With more, changes to each."""
        if len(fight.standing) == 1:
            return str(now + shift)
        return f"{shift:+}" if shift else "as set"

    note = "A rough picture, drawn once a round. The ring marks the present setting."
    if whole.hopeless:
        note = (
            f"{'Left out' if rest.standing else 'It cannot be won'}: {out_of_reach(whole)} {note}"
        )
    if any(each.relief.total or each.next_relief.total for each in fight.standing):
        note += " Each TN is the one to set. What lowers it for a round is counted on top."
    return Grid(
        "Successes",
        [f"TN {label(first.tn, shift)}" for shift in tns],
        [(label(first.successes, need), [chances[tn, need] for tn in tns]) for need in needs],
        (needs.index(0), tns.index(0)),
        note,
    )


def _encounters_grid(fight: Fight, numbers: Party, known: Mapping[str, Encounter]) -> Sliced[Grid]:
    hp, size = fight.full_hp, sum(not player.away for player in fight.roster)
    parties = {f"Your {size}": fight}
    if not size:
        parties = {f"{n} players": stand_ins(fight.rules, n, hp) for n in _PARTY_SIZES}
    rows = []
    for name, encounter in known.items():
        chances = []
        for party in parties.values():
            odds = yield from estimate(rehearsal(encounter, party), numbers.get, _FIGHTS_FOR_EACH)
            chances.append(odds.win)
        rows.append((name, chances))
    return Grid(
        "Encounter", list(parties), rows, note=f"A rough estimate, at full {fight.rules.health}."
    )
