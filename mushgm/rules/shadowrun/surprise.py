"""Surprise tests, on terms set by how much the targets noticed."""

from collections.abc import Mapping, Sequence

import attrs

from mushgm.rules.dice.source import Dice
from mushgm.rules.shadowrun.pools import Modifier, Pool, Roll, Target
from mushgm.rules.shadowrun.sheet import Sheet
from mushgm.rules.shadowrun.stealth import CLEAR_LOOK


@attrs.frozen
class Terms:
    """The defaults are those of a chance meeting. Stored, while free actions are taken."""

    ambushers: Target = attrs.Factory(Target)
    targets: Target = attrs.Factory(Target)
    free_action: bool = False


@attrs.frozen
class Reaction:
    name: str
    roll: Roll
    beaten_by: tuple[str, ...]  # Opponents this character cannot act against in the first pass.
    completely_surprised: bool


@attrs.frozen
class Surprise:
    ambushers: tuple[Reaction, ...]
    targets: tuple[Reaction, ...]


def ambush_terms(noticed: int) -> Terms:
    """`noticed` is the targets' best number of successes on perception."""
    if noticed >= CLEAR_LOOK:
        return Terms(targets=Target(modifiers=(Modifier("alert", -2),)))
    if noticed == CLEAR_LOOK - 1:
        return Terms()
    return Terms(ambushers=Target(modifiers=(Modifier("ambush", -2),)), free_action=noticed == 0)


def surprise(
    ambushers: Sequence[Sheet],
    targets: Sequence[Sheet],
    terms: Terms,
    dice: Dice,
    wounds: Mapping[str, tuple[Modifier, ...]] | None = None,
) -> Surprise:
    """`wounds` goes by the names on the sheets."""

    def pool(one: Sheet, target: Target) -> Pool:
        return Pool(one.rating("reaction"), target.plus((wounds or {}).get(one.name, ())))

    sides = ((ambushers, terms.ambushers), (targets, terms.targets))
    pools = [[(one.name, pool(one, tn)) for one in side] for side, tn in sides]
    first, second = ([(name, each.roll(dice)) for name, each in side] for side in pools)
    return Surprise(_react(first, second), _react(second, first))


def _react(side: list[tuple[str, Roll]], opponents: list[tuple[str, Roll]]) -> tuple[Reaction, ...]:
    reactions = []
    for name, roll in side:
        # A tie beats nobody, or both sides of a tied duel would freeze.
        faster = tuple(other for other, theirs in opponents if theirs.successes > roll.successes)
        reactions.append(Reaction(name, roll, faster, len(faster) == len(opponents)))
    return tuple(reactions)
