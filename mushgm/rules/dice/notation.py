"""Dice notation, read whole or refused.

    roll  = [repeats "#"] [sign] term {sign term}
    term  = number | [count] "d" (sides | "%" | "F") ["!"] [keep] [">=" number]
    keep  = ("k" | "kh" | "kl" | "dh" | "dl") [number]

Spaces may stand between any two parts, but never join two numbers.
"""

import re
from enum import Enum, auto
from functools import lru_cache

import attrs

MAX_LENGTH = 200
MAX_TERMS = 20
MAX_REPEATS = 20
MAX_NUMBER = 1_000_000
MAX_SIDES = 10_000
MAX_DICE = 1000  # Over all terms and repeats, as is the next.
MAX_EXPLODING_DICE = 100
# For each die. Even a d2 goes this far only once in a million rolls.
MAX_EXPLOSIONS = 20


class Fault(Enum):
    UNREADABLE = auto()
    UNFINISHED = auto()
    NO_DICE = auto()
    LENGTH = auto()
    TERMS = auto()
    REPEATS = auto()
    NUMBER = auto()
    SIDES = auto()
    DICE = auto()
    EXPLODING_DICE = auto()
    CANNOT_EXPLODE = auto()
    KEEP = auto()
    THRESHOLD = auto()
    COMPARISON = auto()


class BadNotation(Exception):
    """The text is no roll. `part` is the piece at fault, where there is one."""

    def __init__(self, fault: Fault, part: str = "") -> None:
        super().__init__(fault, part)
        self.fault = fault
        self.part = part


@attrs.frozen(kw_only=True)
class Pool:
    """Dice of one kind. An exploded die is kept or dropped together with its extra faces."""

    count: int
    sides: int
    kept: int
    keeps_lowest: bool = False
    explodes: bool = False
    fate: bool = False
    threshold: int | None = None
    sign: int = 1

    def score(self, face: int) -> int:
        """What one face is worth. A Fate die is a d3 read as -1, 0 or +1."""
        if self.threshold is not None:
            return int(face >= self.threshold)
        return face - 2 if self.fate else face


@attrs.frozen(kw_only=True)
class Expression:
    text: str
    pools: tuple[Pool, ...]
    modifier: int
    repeats: int

    @property
    def two_d6_modifier(self) -> int | None:
        """The n of a plain 2d6+n that is rolled once."""
        return self.modifier if self.repeats == 1 and self.pools == _TWO_D6 else None


_TWO_D6 = (Pool(count=2, sides=6, kept=2),)
_REPEATS = re.compile(r"(\d+) ?# ?", re.ASCII)
_TERM = re.compile(
    r"""
    (?P<sign> \+\ ?- | [+-] )? \ ?
    (?:
        (?P<count>\d+)? \ ? d \ ? (?P<sides> \d+ | % | f ) \ ?
        (?P<explode> ! )? \ ?
        (?: (?P<keep> k[hl]? | d[hl] ) \ ? (?P<keep_count>\d+)? )? \ ?
        (?: >\ ?= \ ? (?P<threshold>\d+) )?
    |
        (?P<number>\d+)
    ) \ ?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise BadNotation(Fault.LENGTH)
    text = " ".join(text.split())
    repeats = 1
    if prefix := _REPEATS.match(text):
        repeats, text = int(prefix[1]), text[prefix.end() :]

    pools, modifier, spelling = [], 0, ""
    for term in _terms(text):
        sign = -1 if "-" in (term["sign"] or "") else 1
        spelling += "-" if sign < 0 else "+"
        if term["number"]:
            number = int(term["number"])
            if number > MAX_NUMBER:
                raise BadNotation(Fault.NUMBER)
            modifier += sign * number
            spelling += str(number)
        else:
            pool = _pool(term, sign)
            pools.append(pool)
            spelling += _spell(pool, term)

    _check_size(pools, repeats)
    return Expression(
        text=spelling.removeprefix("+"), pools=tuple(pools), modifier=modifier, repeats=repeats
    )


def _terms(text: str) -> list[re.Match[str]]:
    terms: list[re.Match[str]] = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (terms and not term["sign"]):
            raise _unreadable(text[position:], after_a_term=bool(terms))
        terms.append(term)
        position = term.end()
    if len(terms) > MAX_TERMS:
        raise BadNotation(Fault.TERMS)
    return terms


def _unreadable(rest: str, *, after_a_term: bool) -> BadNotation:
    if after_a_term and rest[0] in "<>":
        return BadNotation(Fault.COMPARISON, rest)
    if rest.strip("+- ") in ("", "d", "D"):
        return BadNotation(Fault.UNFINISHED, rest)
    return BadNotation(Fault.UNREADABLE, rest)


def _pool(term: re.Match[str], sign: int) -> Pool:
    part = term[0].strip("+- ")
    count = int(term["count"] or 1)
    kind = term["sides"].lower()
    fate = kind == "f"
    sides = 3 if fate else 100 if kind == "%" else int(kind)
    threshold = int(term["threshold"]) if term["threshold"] else None
    keep = (term["keep"] or "").lower()
    chosen = int(term["keep_count"] or 1)
    kept = count if not keep else chosen if keep[0] == "k" else count - chosen

    if not 1 <= count <= MAX_DICE:
        raise BadNotation(Fault.DICE if count else Fault.NO_DICE, part)
    if not 1 <= sides <= MAX_SIDES:
        raise BadNotation(Fault.SIDES, part)
    if term["explode"] and (fate or sides == 1):
        raise BadNotation(Fault.CANNOT_EXPLODE, part)
    if not 1 <= kept <= count:
        raise BadNotation(Fault.KEEP, part)
    # Whoever types 2d6>=7 means the total, and must not be told "0".
    if threshold is not None and (fate or not 1 <= threshold <= sides):
        raise BadNotation(Fault.THRESHOLD, part)
    return Pool(
        count=count,
        sides=sides,
        kept=kept,
        keeps_lowest=kept < count and keep in ("kl", "dh"),
        explodes=bool(term["explode"]),
        fate=fate,
        threshold=threshold,
        sign=sign,
    )


def _spell(pool: Pool, term: re.Match[str]) -> str:
    spelling = f"{pool.count}d{'F' if pool.fate else pool.sides}{'!' if pool.explodes else ''}"
    if keep := (term["keep"] or "").lower():
        spelling += f"{'kh' if keep == 'k' else keep}{int(term['keep_count'] or 1)}"
    if pool.threshold is not None:
        spelling += f">={pool.threshold}"
    return spelling


def _check_size(pools: list[Pool], repeats: int) -> None:
    if not pools:
        raise BadNotation(Fault.NO_DICE)
    if not 1 <= repeats <= MAX_REPEATS:
        raise BadNotation(Fault.REPEATS)
    if repeats * sum(pool.count for pool in pools) > MAX_DICE:
        raise BadNotation(Fault.DICE)
    if repeats * sum(pool.count for pool in pools if pool.explodes) > MAX_EXPLODING_DICE:
        raise BadNotation(Fault.EXPLODING_DICE)
