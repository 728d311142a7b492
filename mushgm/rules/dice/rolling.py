"""Rolling an expression once."""

import attrs

from mushgm.rules.dice.expression import OPERATORS, Expression, Pool, Term
from mushgm.rules.dice.faults import MAX_REROLLS
from mushgm.rules.dice.source import Dice


@attrs.frozen
class Rolled:
    """`faces` holds every face drawn, in order. A reroll or an explosion follows its cause.

    `ends` says where each pool's faces end. The sets hold places in `faces`: `dropped` has every
    face that does not count, the `rerolled` ones included.
    """

    total: int
    faces: tuple[int, ...]
    ends: tuple[int, ...]
    dropped: frozenset[int] = frozenset()
    rerolled: frozenset[int] = frozenset()
    exploded: frozenset[int] = frozenset()


def roll(expression: Expression, dice: Dice) -> Rolled:
    if (modifier := expression.two_d6_modifier) is not None:  # Nearly every roll.
        first, second = dice.roll(6), dice.roll(6)
        return Rolled(first + second + modifier, (first, second), (2,))
    tray = _Tray(dice)
    total = tray.total(expression.term)
    return Rolled(
        total,
        tuple(tray.faces),
        tuple(tray.ends),
        frozenset(tray.dropped + tray.rerolled),
        frozenset(tray.rerolled),
        frozenset(tray.exploded),
    )


class _Tray:
    """The faces of one roll, as they fall."""

    def __init__(self, dice: Dice) -> None:
        self._draw = dice.roll
        self.faces: list[int] = []
        self.ends: list[int] = []
        self.dropped: list[int] = []
        self.rerolled: list[int] = []
        self.exploded: list[int] = []

    def total(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if isinstance(term, Pool):
            return self._pool(term)
        return OPERATORS[term.sign](self.total(term.left), self.total(term.right))

    def _pool(self, pool: Pool) -> int:
        if pool.explodes or pool.rerolls or pool.kept < pool.count:
            values = self._kept_values(pool)
        else:
            values = [self._draw(pool.sides) for _ in range(pool.count)]
            self.faces += values
            if pool.least > 1 or pool.most < pool.sides:
                values = list(map(pool.value, values))
        self.ends.append(len(self.faces))
        return sum(map(pool.score, values) if pool.successes or pool.fate else values)

    def _kept_values(self, pool: Pool) -> list[int]:
        dice = []
        for _ in range(pool.count):
            start = len(self.faces)
            dice.append((self._die(pool), start, len(self.faces)))
        if pool.kept < pool.count:
            dice.sort(key=lambda die: sum(die[0]), reverse=not pool.keeps_lowest)
            for _, start, end in dice[pool.kept :]:
                self.dropped += range(start, end)
        if pool.compounds:
            return [sum(values) for values, _, _ in dice[: pool.kept]]
        return [value for values, _, _ in dice[: pool.kept] for value in values]

    def _die(self, pool: Pool) -> list[int]:
        """One die's value, and those of its explosions."""
        faces, rerolls = self.faces, pool.rerolls
        values: list[int] = []
        rerolls_left = MAX_REROLLS
        while True:
            face = self._draw(pool.sides) if rerolls_left else self._allowed_face(pool)
            while face in rerolls:
                self.rerolled.append(len(faces))
                faces.append(face)
                if pool.rerolls_once:
                    face = self._draw(pool.sides)
                    break
                rerolls_left -= 1
                face = self._draw(pool.sides) if rerolls_left else self._allowed_face(pool)
            faces.append(face)
            values.append(value := pool.value(face))
            if value not in pool.explodes or len(values) == pool.depth:
                return values
            self.exploded.append(len(faces) - 1)

    def _allowed_face(self, pool: Pool) -> int:
        """One draw with the very odds of rerolling until the face passes."""
        face = self._draw(pool.sides - len(pool.rerolls))
        return face if face < pool.rerolls.start else face + len(pool.rerolls)
