"""Dice notation, read whole or refused.

    roll    = [repeats "#"] sum [advantage]
    sum     = [sign] product {sign product}
    product = factor {("*" | "/") factor}
    factor  = (number | pool | "(" sum ")") {"[" label "]"}

`pools.py` reads a pool. Spaces may stand between any two parts, but never join two numbers.
"""

import re
from functools import lru_cache

from mushgm.rules.dice import faults
from mushgm.rules.dice.expression import Expression, Operation, Pool, Term, bounds, joined_bounds
from mushgm.rules.dice.faults import MAX_LENGTH, MAX_NUMBER, BadNotation, Fault
from mushgm.rules.dice.pools import DICE, read_pool

_FLAGS = re.ASCII | re.IGNORECASE
_TWO_D6 = Pool(count=2, sides=6, kept=2, least=1, most=6)
_REPEATS = re.compile(r"(\d+) ?# ?", _FLAGS)
# A sign is part of the roll only if a factor follows: `2d6 - quietly` ends in a note.
_FACTOR_NEXT = r"(?=(?:\([-+ ]*)*(?:\d|d ?[\d%]|d ?f(?![a-ce-jl-z])|w\d))"
_SIGN = re.compile(rf" ?(\+ ?-|[-+]|(?<= )(?:plus|minus)) ?{_FACTOR_NEXT}", _FLAGS)
_TIMES = re.compile(rf" ?([*/×÷]) ?{_FACTOR_NEXT}", _FLAGS)
_NUMBER = re.compile(r"\d+", _FLAGS)
_OPEN = re.compile(rf"\( ?(?=[-+]|{_FACTOR_NEXT})", _FLAGS)
_CLOSE = re.compile(r" ?\)")
# A label is shown inside the roll's line, so it holds nothing that could pass for a total.
_LABEL = re.compile(rf" ?\[ ?((?:(?![\u02b0-\u02ff])[^\W\d_]|[ '-]){{1,{faults.MAX_LABEL}}})\]")
_ADVANTAGE = re.compile(
    r" ?(?:(?:with|at|w/) ?)?(?:(adv(?:antage)?)|dis(?:adv(?:antage)?)?)(?![a-z'])", _FLAGS
)
_DICE_AFTER_WORDS = re.compile(r"[a-z][a-z:,' ]* \d*d\d", _FLAGS)

_Bounded = tuple[Term, tuple[int, int]]


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise BadNotation(Fault.LENGTH)
    text = " ".join(text.split())
    reader = _Reader(text)
    term = reader.roll()
    if reader.at < len(text):
        raise _unreadable(text, reader.at)
    return reader.expression(term)


def parse_start(text: str) -> tuple[Expression, int]:
    """The roll that a single-spaced text starts with, and where it ends."""
    reader = _Reader(text[: 2 * MAX_LENGTH])
    term = reader.roll()
    if reader.at > MAX_LENGTH:
        raise BadNotation(Fault.LENGTH)
    if not reader.pools and reader.at < len(text):
        raise _unreadable(text, reader.at)
    return reader.expression(term), reader.at


def _unreadable(text: str, at: int) -> BadNotation:
    """Why the text from here on is no part of a roll. It is quoted from the start of a word."""
    rest = text[at:].lstrip()
    if at and rest.startswith(("<", ">", "=")):
        return BadNotation(Fault.COMPARISON, rest)
    if rest.strip("+-*/ ") in ("", "d", "D"):
        return BadNotation(Fault.UNFINISHED, rest)
    if at and rest.startswith("["):
        return BadNotation(Fault.LABEL, rest)
    if rest.startswith(")"):
        return BadNotation(Fault.BRACKETS, rest)
    if not at and _DICE_AFTER_WORDS.match(text):
        return BadNotation(Fault.ORDER)
    if text[at] != " ":
        rest = text[text.rfind(" ", 0, at) + 1 :]
    return BadNotation(Fault.UNREADABLE, rest)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.repeats = 1
        self.terms = 0
        self.spelling: list[str] = []
        self.pools: dict[int, Pool] = {}  # By their place in the spelling.
        self.labels: list[str] = []
        self.advantage = ""  # The keep that it stands for.

    def roll(self) -> Term:
        if prefix := self._take(_REPEATS):
            self.repeats = int(prefix[1])
        if self.at == len(self.text):
            raise BadNotation(Fault.NO_DICE)
        return self._sum(0)[0]

    def expression(self, term: Term) -> Expression:
        if self.advantage:
            return self._with_advantage()
        pools = tuple(self.pools.values())
        _check_size(pools, self.repeats)
        is_two_d6 = self.repeats == 1 and pools == (_TWO_D6,) and _only_adds_dice(term)
        return Expression(
            text="".join(self.spelling),
            term=term,
            pools=pools,
            repeats=self.repeats,
            two_d6_modifier=bounds(term)[0] - 2 if is_two_d6 else None,
            labels=tuple(self.labels),
        )

    def _with_advantage(self) -> Expression:
        """Roll the only die twice, or else the only d20."""
        places = [at for at, pool in self.pools.items() if pool.sides == 20] or list(self.pools)
        pool = self.pools[places[0]] if len(places) == 1 else None
        if pool is None or pool.count > 1 or re.search("k[hl]", self.spelling[places[0]]):
            raise BadNotation(Fault.ADVANTAGE)
        self.spelling[places[0]] = f"2{self.spelling[places[0]][1:]}{self.advantage}"
        return parse(f"{self.repeats}#{''.join(self.spelling)}")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _sign(self) -> str:
        found = self._take(_SIGN)
        return "" if not found else "+" if found[1].lower() in ("+", "plus") else "-"

    def _sum(self, depth: int) -> _Bounded:
        if self._sign() == "-":
            self.spelling.append("-")
            total = _joined((0, (0, 0)), "-", self._product(depth))
        else:
            total = self._product(depth)
        while sign := self._sign():
            self.spelling.append(sign)
            total = _joined(total, sign, self._product(depth))
        return total

    def _product(self, depth: int) -> _Bounded:
        product = self._factor(depth)
        while found := self._take(_TIMES):
            sign = "*" if found[1] in "*×" else "/"
            self.spelling.append(sign)
            product = _joined(product, sign, self._factor(depth))
        return product

    def _factor(self, depth: int) -> _Bounded:
        factor = self._bracket(depth + 1) if self._take(_OPEN) else self._dice_or_number()
        while label := self._take(_LABEL):
            if words := label[1].strip():
                self.labels.append(words)
                self.spelling.append(f"[{words}]")
        if not self.advantage and (found := self._take(_ADVANTAGE)):
            self.advantage = "kh1" if found[1] else "kl1"
        return factor

    def _bracket(self, depth: int) -> _Bounded:
        if depth > faults.MAX_NESTING:
            raise BadNotation(Fault.NESTING)
        self.spelling.append("(")
        inside = self._sum(depth)
        if not self._take(_CLOSE):
            closes = ")" in self.text[self.at :]
            raise _unreadable(self.text, self.at) if closes else BadNotation(Fault.BRACKETS)
        self.spelling.append(")")
        return inside

    def _dice_or_number(self) -> _Bounded:
        term: Term
        if dice := DICE.match(self.text, self.at):
            term, spelling, self.at = read_pool(dice)
            self.pools[len(self.spelling)] = term
        elif digits := self._take(_NUMBER):
            term = int(digits[0])
            spelling = str(term)
            if term > MAX_NUMBER:
                raise BadNotation(Fault.NUMBER)
        else:
            raise _unreadable(self.text, self.at)
        self.spelling.append(spelling)
        self.terms += 1
        if self.terms > faults.MAX_TERMS:
            raise BadNotation(Fault.TERMS)
        return term, bounds(term)


def _joined(left: _Bounded, sign: str, right: _Bounded) -> _Bounded:
    # A refused roll draws no dice, so a divisor is judged by what it could be.
    if sign == "/" and right[1][0] <= 0 <= right[1][1]:
        raise BadNotation(Fault.DIVISION)
    lowest, highest = joined_bounds(left[1], sign, right[1])
    if max(-lowest, highest) > faults.MAX_TOTAL:
        raise BadNotation(Fault.TOTAL)
    is_number = isinstance(left[0], int) and isinstance(right[0], int)
    return lowest if is_number else Operation(left[0], sign, right[0]), (lowest, highest)


def _only_adds_dice(term: Term) -> bool:
    if not isinstance(term, Operation):
        return True
    adds = term.sign == "+" or (term.sign == "-" and isinstance(term.right, int))
    return adds and _only_adds_dice(term.left) and _only_adds_dice(term.right)


def _check_size(pools: tuple[Pool, ...], repeats: int) -> None:
    if not pools:
        raise BadNotation(Fault.NO_DICE)
    if not 1 <= repeats <= faults.MAX_REPEATS:
        raise BadNotation(Fault.REPEATS)
    if repeats * sum(pool.count for pool in pools) > faults.MAX_DICE:
        raise BadNotation(Fault.DICE)
    open_ended = sum(pool.count for pool in pools if pool.explodes or pool.barred)
    if repeats * open_ended > faults.MAX_EXPLODING_DICE:
        raise BadNotation(Fault.EXPLODING_DICE)
