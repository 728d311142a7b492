"""The rules' fixed sets of words. Their values are stored in scenes."""

from enum import StrEnum

from .stats import Stat


class Cost(StrEnum):
    """What a round costs in which the challenge is not met."""

    RETRY = "retry"
    HP = "hp"
    TOLL = "toll"
    MORALE = "morale"
    CLOSE = "close"


class Fate(StrEnum):
    STANDING = "standing"
    OVERCOME = "overcome"
    UNSOLVED = "unsolved"


class Phase(StrEnum):
    OPENING = "opening"  # An attack came before round 1.
    ACTIONS = "actions"
    CLOSED = "closed"


class Deed(StrEnum):
    ATTEMPT = "attempt"
    ASSIST = "assist"
    HINDER = "hinder"
    SPOIL = "spoil"
    PASS = "pass"
    HEAL = "heal"


class Reach(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"

    @property
    def defence(self) -> Stat:
        return Stat.TAR if self is Reach.MELEE else Stat.INT


class Outcome(StrEnum):
    WON = "won"
    PARTLY_SOLVED = "partly solved"
    PARTY_DOWN = "party down"
    MORALE_BROKEN = "morale broken"
