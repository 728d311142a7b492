"""Reading the on-foot vocabulary: stats, difficulties, costs and attacks."""

import re

from attrs import frozen

from mushgm.plugin import BadValue, listed, number, quoted
from mushgm.rules.onfoot.state import LOWEST_TN, Cost, Reach, Threat
from mushgm.rules.onfoot.stats import Stat

HIGHEST_TN = 30
MOST_HP = 99
LARGEST_MODIFIER = 20

STAT_NAMES = {Stat.TAR: "Targeting", Stat.PIL: "Piloting", Stat.INT: "Intuition", Stat.SKL: "Skill"}
DIFFICULTIES = {"easy": 4, "middling": 7, "difficult": 9, "really difficult": 11}

STATS = {word.lower(): stat for stat, name in STAT_NAMES.items() for word in (stat, name)}
STATS["targetting"] = Stat.TAR
_BETWEEN_STATS = re.compile(r"\bor\b|[,/| ]")
_RANGE = re.compile(r"\brange\b")
_ATTACK_WORD = re.compile(r"(?:2 ?d ?6 ?)?([-+] ?[0-9]+)|[^ ,+]+|\+")


def stat(text: str) -> Stat:
    if found := STATS.get(text.strip().lower()):
        return found
    raise BadValue(f"{quoted(text)} is not a stat. They are {listed(Stat)}.")


def stats(text: str) -> tuple[Stat, ...]:
    if text.strip().lower() in ("any", "all", "any stat"):
        return tuple(Stat)
    words = [word for word in _BETWEEN_STATS.split(text.lower()) if word]
    if not words:
        raise BadValue(f"A challenge needs a stat: {listed(Stat, 'or')}.")
    return tuple(dict.fromkeys(map(stat, words)))


def tn(text: str) -> int:
    if text.lower() in DIFFICULTIES:
        return DIFFICULTIES[text.lower()]
    return number(text, "A TN", LOWEST_TN, HIGHEST_TN)


def cost(text: str) -> Cost:
    try:
        return Cost(text.strip().lower())
    except ValueError:
        raise BadValue(f"A cost is {listed(Cost, 'or')}, not {quoted(text)}.") from None


@frozen
class AttackOrder:
    threat: Threat
    low: bool
    again: bool


def attack_order(text: str, remembered: Threat | None) -> AttackOrder:
    """Naming melee or ranged starts afresh. Without it, the words adjust the remembered threat."""
    words, modifiers = set(), []
    for found in _ATTACK_WORD.finditer(_RANGE.sub("ranged", text.lower())):
        if found[1]:
            modifiers.append(number(found[1], "The modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER))
        elif found[0] in (*Reach, "high", "low", "again"):
            words.add(found[0])
        else:
            raise BadValue(f"{quoted(found[0])} is not melee, ranged, high, low or a modifier.")
    reaches = [reach for reach in Reach if reach in words]
    if len(reaches) > 1 or len(modifiers) > 1:
        raise BadValue("An attack is either melee or ranged, with one modifier.")
    base = Threat(reaches[0]) if reaches else remembered
    if base is None:
        raise BadValue("Say whether the attack is melee or ranged.")
    modifier = modifiers[0] if modifiers else base.modifier
    threat = Threat(base.reach, modifier, base.high or "high" in words)
    return AttackOrder(threat, "low" in words, "again" in words)


def threat(text: str) -> Threat:
    order = attack_order(text, None)
    if order.low or order.again:
        raise BadValue('"low" and "again" are for one attack, and are no part of a threat.')
    return order.threat


def threat_text(threat: Threat) -> str:
    return f"{threat.reach} {threat.modifier:+}" + (" high" if threat.high else "")


def is_attack_word(word: str) -> bool:
    return word.lower() in (*Reach, "high", "low", "again") or word.startswith(("+", "-"))
