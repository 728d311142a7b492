"""Wound levels, and staging from one to another."""

from enum import Enum, IntEnum


class Level(IntEnum):
    NONE = 0
    LIGHT = 1
    MODERATE = 2
    SERIOUS = 3
    DEADLY = 4

    @property
    def boxes(self) -> int:
        return (0, 1, 3, 6, 10)[self]


class Track(Enum):
    STUN = "stun"
    PHYSICAL = "physical"


def stage(level: Level, net: int) -> Level:
    """Move one step for each full two net successes: up for the attack, down for the victim."""
    steps = net // 2 if net >= 0 else -(-net // 2)
    return Level(min(max(level + steps, Level.NONE), Level.DEADLY))
