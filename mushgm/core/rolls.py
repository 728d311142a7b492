"""What follows +roll: dice or a system's own words, then perhaps a target and a note."""

import re
from enum import Enum
from functools import lru_cache

from attrs import evolve, frozen

from mushgm.rules.dice.notation import MAX_LENGTH, MAX_NUMBER, BadNotation, Expression, parse
from mushgm.text.dice import explain
from mushgm.text.names import MAX_NAME
from mushgm.text.typed import plain

from .arguments import BadValue, number, split_note
from .values import Refusal

_VERSUS = re.compile(r"(?<![^ 0-9])vs\.?(?: |$|(?=[0-9]))", re.IGNORECASE)
_TN = re.compile(r"(?:tn ?)?([-+]?[0-9][0-9., ]*)", re.IGNORECASE)


class Manner(Enum):
    OPEN = "open"  # The only one that may count in a scene.
    FREE = "free"
    PRIVATE = "private"
    GM = "GM only"


@frozen(kw_only=True)
class RollRequest:
    """A typed roll, in its parts. `dice` may be words that only a system knows, or empty."""

    dice: str
    tn: int | None = None
    target: str = ""
    note: str = ""
    manner: Manner = Manner.OPEN
    command: str = "+roll"

    @property
    def may_count(self) -> bool:
        return self.manner is Manner.OPEN

    @property
    def is_notation(self) -> bool:
        return isinstance(_parsed(self.dice), Expression)

    @property
    def two_d6_modifier(self) -> int | None:
        """The n of a single 2d6+n, or None for any other roll."""
        parsed = _parsed(self.dice)
        return parsed.two_d6_modifier if isinstance(parsed, Expression) else None

    def with_dice(self, dice: str) -> "RollRequest":
        return evolve(self, dice=dice)


def read_roll(typed: str, command: str = "+roll", manner: Manner = Manner.OPEN) -> RollRequest:
    roll, note = split_note(typed)
    if len(roll) > 2 * (MAX_LENGTH + MAX_NAME):
        raise BadValue(f"A roll is at most {MAX_LENGTH} characters long. Put a note after an =.")
    request = _read(roll, command, manner)
    return evolve(request, note=note) if note else request


def expression_of(request: RollRequest) -> Expression:
    parsed = _parsed(request.dice)
    if isinstance(parsed, BadNotation):
        raise Refusal(explain(parsed, request.command))
    return parsed


@lru_cache(maxsize=1024)
def _parsed(dice: str) -> Expression | BadNotation:
    try:
        return parse(dice or "2d6")
    except BadNotation as error:
        return error.with_traceback(None)


@lru_cache(maxsize=1024)
def _read(typed: str, command: str, manner: Manner) -> RollRequest:
    dice, *rest = (part.strip() for part in _VERSUS.split(plain(typed), maxsplit=1))
    tn, target = _target(rest[0]) if rest else (None, "")
    return RollRequest(dice=dice, tn=tn, target=target, manner=manner, command=command)


def _target(text: str) -> tuple[int | None, str]:
    if not text:
        raise BadValue('"vs" needs a TN or a challenge after it.')
    if found := _TN.fullmatch(text):
        return number(found[1], "A TN", -MAX_NUMBER, MAX_NUMBER), ""
    return None, text
