"""The challenge line, read in all its spellings and written in one."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve

from mushgm.plugin import BadValue, listed, name_problem, number, on_or_off, quoted, tidy_name
from mushgm.rules.onfoot.state import Challenge, Cost

from . import words
from .events import Said

MOST_SUCCESSES = 99
_LONGEST_LINE = 300

_LABEL = re.compile(r"^[*# ]*(?:challenge)? ?: ?", re.IGNORECASE)
_BRACKETED = re.compile(r"(?P<name>[^=]*)\((?P<roll>[^()]*)\)(?P<rest>[^()]*)")
_TN = r"\b(?:tn ?)?(?P<tn>-?[0-9]+|(?:really )?difficult|middling|easy)\b|(?P<unseen>\?)"
_ROLL = re.compile(rf"(?P<stats>[a-z ,/|]*?) ?(?:{_TN})(?P<rest>.*)")
_SEPARATOR = re.compile(r"[,;: ]*-{0,2}[ ]?(?:and[ ])?")
_DETAIL = re.compile(
    rf"""{_SEPARATOR.pattern}(?:
        (?P<successes>[0-9]+)\ ?success(?:es)?
      | (?P<hp>[0-9]+(?:\ ?/\ ?[0-9]+)?)\ ?(?:hp|dots?)
      | (?P<bare>[0-9]+(?:\ ?/\ ?[0-9]+)?)
      | (?:cost:?\ )?(?P<cost>{"|".join(Cost)})
    )(?![\w/]|\.[0-9])""",
    re.VERBOSE,
)


def stats_text(challenge: Challenge) -> str:
    return " or ".join(challenge.stats)


def line_values(challenge: Challenge, *, reveal: bool = False) -> dict[str, Any]:
    return {
        "name": challenge.name,
        "stats": stats_text(challenge),
        "tn": "?" if challenge.hidden and not reveal else challenge.tn_in_force,
        "needed": challenge.successes,
        "hp": challenge.hp,
        "full_hp": challenge.full_hp,
    }


def challenge_line(challenge: Challenge, *, reveal: bool = False) -> str:
    return Said.CHALLENGE.text(**line_values(challenge, reveal=reveal))


def read_line(text: str) -> dict[str, str]:
    """The fields that a typed or pasted line gives."""
    if len(text) > _LONGEST_LINE:
        raise BadValue(f"A challenge line is at most {_LONGEST_LINE} characters long.")
    text = _LABEL.sub("", text)
    if found := _BRACKETED.fullmatch(text):
        name, spec = found["name"], f"{found['roll']}, {found['rest']}"
    else:
        name, _, spec = text.partition("=")
        spec = spec.replace("(", " ").replace(")", ",")
    # A space after each stat lets "SKL7" be read.
    roll = _ROLL.fullmatch(re.sub(r"(?<=[a-z])(?=[0-9])", " ", spec.lower().strip()))
    if roll is None:
        raise BadValue("A challenge needs a name, a stat and a TN.")
    fields = {"name": name, "stats": roll["stats"]}
    if roll["tn"]:
        fields["tn"] = roll["tn"]
    return fields | _details(roll["rest"].rstrip(" .,"))


def _details(text: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    position = 0
    while position < len(text):
        found = _DETAIL.match(text, position)
        if found is None or found.lastgroup is None:
            rest = quoted(_SEPARATOR.sub("", text[position:], count=1))
            raise BadValue(f"{rest} is not a number of successes, HP or a cost.")
        field = found.lastgroup
        if field == "bare":
            field = "hp" if "successes" in fields or "/" in found["bare"] else "successes"
        if field in fields:
            raise BadValue(f"The line gives the {field} twice.")
        fields[field], position = found[found.lastgroup], found.end()
    return fields


def built(fields: Mapping[str, str], base: Challenge | None = None) -> Challenge:
    """A challenge with these fields, and the rest from `base` or by default."""
    if base is None:
        if missing := [field for field in ("name", "stats", "tn") if field not in fields]:
            raise BadValue(f"A new challenge needs its {listed(missing)}.")
        base = Challenge(name="", stats=(), tn=0, written_successes=1)
    for field, value in fields.items():
        if field not in _SETTERS:
            raise BadValue(f"A challenge has no {quoted(field)}. It has {listed(_SETTERS)}.")
        base = _SETTERS[field](base, value)
    return base


def _set_name(challenge: Challenge, text: str) -> Challenge:
    name = tidy_name(text)
    if problem := name_problem(name):
        raise BadValue(problem)
    return evolve(challenge, name=name)


def _set_successes(challenge: Challenge, text: str) -> Challenge:
    successes = number(text, "Successes", 1, MOST_SUCCESSES)
    return evolve(challenge, successes=successes, written_successes=successes)


def _set_hp(challenge: Challenge, text: str) -> Challenge:
    left, slash, full = text.partition("/")
    full_hp = number(full if slash else left, "HP", 1, words.MOST_HP)
    return evolve(challenge, hp=number(left, "The HP left", 1, full_hp), full_hp=full_hp)


_SETTERS: dict[str, Callable[[Challenge, str], Challenge]] = {
    "name": _set_name,
    "stats": lambda challenge, text: evolve(challenge, stats=words.stats(text)),
    "tn": lambda challenge, text: evolve(challenge, tn=words.tn(text)),
    "successes": _set_successes,
    "hp": _set_hp,
    "cost": lambda challenge, text: evolve(challenge, cost=words.cost(text)),
    "hidden": lambda challenge, text: evolve(challenge, hidden=on_or_off(text, "Hidden")),
}
