"""A roll once it is read: pools of dice, and the arithmetic that joins them."""

import operator
from collections.abc import Callable
from typing import TypeAlias

import attrs

from mushgm.rules.dice.faults import MAX_EXPLOSIONS

NO_FACES = range(0)


@attrs.frozen(kw_only=True)
class Pool:
    """Dice of one kind. Each rule names the faces that it applies to, as a range.

    In whatever order the rules were typed, a face is rerolled, then raised to `least` or lowered
    to `most`, and then may explode. Dice are kept or dropped together with their extra faces, and
    what is left is added up or counted.
    """

    count: int
    sides: int
    kept: int
    least: int
    most: int
    keeps_lowest: bool = False
    fate: bool = False
    rerolls: range = NO_FACES
    rerolls_once: bool = False
    explodes: range = NO_FACES
    compounds: bool = False  # A die and its extra faces are counted as one number.
    successes: range = NO_FACES
    failures: range = NO_FACES

    @property
    def depth(self) -> int:
        """The most faces that count on one die."""
        return MAX_EXPLOSIONS + 1 if self.explodes else 1

    @property
    def barred(self) -> range:
        """The faces that are rerolled for as long as they fall."""
        return NO_FACES if self.rerolls_once else self.rerolls

    @property
    def values(self) -> range:
        """From the lowest that a face can count as to the highest."""
        lowest = self.barred.stop if 1 in self.barred else 1
        highest = self.barred.start - 1 if self.sides in self.barred else self.sides
        return range(self.value(lowest), self.value(highest) + 1)

    @property
    def scores(self) -> range:
        """Bounds on what one die adds to the total."""
        if self.successes:
            most = 1 if self.compounds else self.depth
            certain = 1 in self.successes and self.sides in self.successes and not self.compounds
            return range(1 if certain else -most if self.failures else 0, most + 1)
        return range(self.score(self.values[0]), self.depth * self.score(self.values[-1]) + 1)

    def value(self, face: int) -> int:
        return self.least if face < self.least else self.most if face > self.most else face

    def score(self, value: int) -> int:
        """What one value is worth. A Fate die is a d3 read as -1, 0 or +1."""
        if self.successes:
            return 1 if value in self.successes else -(value in self.failures)
        return value - 2 if self.fate else value


@attrs.frozen
class Operation:
    left: "Term"
    sign: str
    right: "Term"


Term: TypeAlias = int | Pool | Operation

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@attrs.frozen(kw_only=True)
class Expression:
    text: str  # As the room is shown it, without the repeats.
    term: Term
    pools: tuple[Pool, ...]  # In the order typed, which is the order rolled.
    repeats: int
    two_d6_modifier: int | None  # The n of a plain 2d6+n that is rolled once.
    labels: tuple[str, ...] = ()


def bounds(term: Term) -> tuple[int, int]:
    """No total lies outside these. A divisor's own bounds must not include zero."""
    if isinstance(term, int):
        return term, term
    if isinstance(term, Pool):
        scores = term.scores
        return term.kept * scores[0], term.kept * scores[-1]
    return joined_bounds(bounds(term.left), term.sign, bounds(term.right))


def joined_bounds(left: tuple[int, int], sign: str, right: tuple[int, int]) -> tuple[int, int]:
    corners = [OPERATORS[sign](one, other) for one in left for other in right]
    return min(corners), max(corners)
