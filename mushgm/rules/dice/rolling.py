"""Rolling an expression once."""

from collections.abc import Sequence

import attrs

from mushgm.rules.dice.notation import MAX_EXPLOSIONS, Expression, Pool
from mushgm.rules.dice.source import Dice


@attrs.frozen
class Rolled:
    """`faces` holds every face drawn, in order. An explosion follows the die that caused it.

    `ends` says where each pool's faces end, and `dropped` holds the places of uncounted faces.
    """

    total: int
    faces: tuple[int, ...]
    ends: tuple[int, ...]
    dropped: frozenset[int]


def roll(expression: Expression, dice: Dice) -> Rolled:
    total = expression.modifier
    faces: list[int] = []
    ends = []
    dropped: list[int] = []
    for pool in expression.pools:
        if pool.explodes or pool.kept < pool.count:
            chains = [_chain(pool, dice) for _ in range(pool.count)]
            unkept = _unkept(pool, chains)
            counted = []
            for index, chain in enumerate(chains):
                if index in unkept:
                    dropped += range(len(faces), len(faces) + len(chain))
                else:
                    counted += chain
                faces += chain
        else:
            counted = [dice.roll(pool.sides) for _ in range(pool.count)]
            faces += counted
        at_face_value = pool.threshold is None and not pool.fate
        total += pool.sign * sum(counted if at_face_value else map(pool.score, counted))
        ends.append(len(faces))
    return Rolled(total, tuple(faces), tuple(ends), frozenset(dropped))


def _chain(pool: Pool, dice: Dice) -> list[int]:
    """One die's face, and those of its explosions."""
    chain = [dice.roll(pool.sides)]
    while pool.explodes and chain[-1] == pool.sides and len(chain) <= MAX_EXPLOSIONS:
        chain.append(dice.roll(pool.sides))
    return chain


def _unkept(pool: Pool, chains: Sequence[list[int]]) -> set[int]:
    # Chains order as their sums do, since every face but the last is the highest.
    ranked = sorted(range(pool.count), key=chains.__getitem__, reverse=not pool.keeps_lowest)
    return set(ranked[pool.kept :])
