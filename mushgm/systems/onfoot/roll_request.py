"""What follows +roll: dice or a stat, then perhaps a target."""

import re
from functools import lru_cache

from attrs import frozen

from mushgm.core.arguments import BadValue, number, signed
from mushgm.core.values import Refusal
from mushgm.rules.dice.notation import MAX_LENGTH, MAX_NUMBER, BadNotation, Expression, parse
from mushgm.rules.onfoot.stats import Ranking, Stat, modifier_of
from mushgm.rules.onfoot.throws import Approach
from mushgm.text.dice import explain
from mushgm.text.names import MAX_NAME
from mushgm.text.phrases import quoted
from mushgm.text.typed import plain

from .refusals import NO_SHEET
from .words import STATS

_VERSUS = re.compile(r"(?<![^ 0-9])vs\.?(?: |$|(?=[0-9]))", re.IGNORECASE)
_TN = re.compile(r"(?:tn ?)?([-+]?[0-9][0-9., ]*)", re.IGNORECASE)
_BONUS = re.compile(r"[-+] ?[0-9]{1,3}(?![0-9])")
_STAT_ROLL = re.compile(
    r"(?P<repeats>[0-9]+ ?#)? ?(?:2 ?d ?6 ?\+ ?)?(?P<stat>[a-z]+)"
    rf"(?P<bonus>(?: ?{_BONUS.pattern})*)",
    re.IGNORECASE,
)


@frozen
class RollRequest:
    expression: Expression | None = None  # With no stat either, nothing was typed.
    stat: Stat | None = None
    bonus: int = 0
    repeats: int = 1
    tn: int | None = None
    challenge: str = ""

    @property
    def approach(self) -> Approach | None:
        """How this roll would count in a scene, or None if it is not one 2d6."""
        if self.expression:
            typed = self.expression.two_d6_modifier
            return None if typed is None else Approach(typed=typed)
        if self.stat is None and not self.challenge:
            return Approach(typed=0)
        return Approach(self.stat, self.bonus) if self.repeats == 1 else None

    def dice(self, ranking: Ranking | None) -> Expression:
        """The dice to roll, given the roller's modifiers."""
        if self.stat is None:
            return self.expression or parse("2d6")
        if ranking is None:
            raise Refusal(NO_SHEET.format("+roll 2d6+1"))
        return parse(f"{self.repeats}#2d6{modifier_of(ranking, self.stat) + self.bonus:+}")


def read_roll(typed: str, command: str = "+roll") -> RollRequest:
    if len(typed) > 2 * (MAX_LENGTH + MAX_NAME):
        raise BadValue(f"A roll is at most {MAX_LENGTH} characters long. Put a note after an =.")
    try:
        return _read(typed)
    except BadNotation as error:
        raise Refusal(explain(error, command)) from None


@lru_cache(maxsize=1024)
def _read(typed: str) -> RollRequest:
    roll, *target = (part.strip() for part in _VERSUS.split(plain(typed), maxsplit=1))
    tn, challenge = _target(target[0]) if target else (None, "")
    found = _STAT_ROLL.fullmatch(roll)
    if found and (stat := STATS.get(found["stat"].lower())):
        repeats = parse(f"{found['repeats'] or ''}2d6").repeats
        bonus = sum(map(signed, _BONUS.findall(found["bonus"])))
        return RollRequest(None, stat, bonus, repeats, tn, challenge)
    first, *rest = roll.split() or [""]
    if first.lower() in STATS and rest and rest[0].isalpha():
        foe = " ".join(word for word in rest if word.lower() not in ("against", "at", "on"))
        raise Refusal(f'A challenge comes after "vs". Example: +roll {first} vs {foe or "Door"}')
    if roll.isalpha() and roll.lower() != "df":
        raise BadValue(
            f"{quoted(roll)} is neither dice nor a stat (TAR, PIL, INT or SKL)."
            ' A challenge comes after "vs".'
        )
    return RollRequest(parse(roll) if roll else None, tn=tn, challenge=challenge)


def _target(text: str) -> tuple[int | None, str]:
    if not text:
        raise BadValue('"vs" needs a TN or a challenge after it.')
    if found := _TN.fullmatch(text):
        return number(found[1], "A TN", -MAX_NUMBER, MAX_NUMBER), ""
    return None, text
