"""Where faces come from. Every rule is handed its dice."""

import os
from collections import deque
from collections.abc import Iterator
from typing import Protocol

_WORD_VALUES = 2**16


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Return one face, from 1 to `sides`."""


class SystemDice:
    """Live dice, from the operating system's randomness, fetched a block at a time."""

    def __init__(self) -> None:
        self._words: Iterator[int] = iter(())

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= _WORD_VALUES:
            raise ValueError(sides)
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = _WORD_VALUES - _WORD_VALUES % sides
        while True:
            for word in self._words:
                if word < fair:
                    return word % sides + 1
            self._words = iter(memoryview(os.urandom(512)).cast("H"))


class WrongDice(Exception):
    """A die was rolled for which no face, or an impossible one, was given."""

    def __init__(self, sides: int, face: int | None) -> None:
        super().__init__(sides, face)
        self.sides = sides
        self.face = face


class GivenDice:
    """Dice that show the faces they were given, in order."""

    def __init__(self, *faces: int) -> None:
        self.faces = deque(faces)

    def roll(self, sides: int) -> int:
        face = self.faces.popleft() if self.faces else None
        if face is None or not 1 <= face <= sides:
            raise WrongDice(sides, face)
        return face
