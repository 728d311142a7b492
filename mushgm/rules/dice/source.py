"""Where faces come from. Every rule is handed its dice."""

from collections import deque
from random import SystemRandom
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Return one face, from 1 to `sides`."""


class SystemDice:
    """Live dice, from the operating system's randomness."""

    def __init__(self) -> None:
        self._random = SystemRandom()

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1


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
