"""Putting a name to a player's words, as a MUSH does."""

import re

from .colour import Prose

QUOTES = '"“”'

# What belongs to the name: a possessive, a contraction or a comma.
_JOINED = re.compile(r"['’`´](?:(?:s|d|ll|ve|re)\b|\s)|,", re.IGNORECASE)
_SMILEY = re.compile(
    r"""(?: [:;] ['’]? [-^]? (?:[()\[\]{}/\\|<>*$@]+ | D+ | [PpOo3])
          | :[SsXx] | ;_+; | :[\w+-]+: | [:;]
        )(?=[.,!]?(?:\s|$))""",
    re.VERBOSE,
)
_FEET_AND_INCHES = re.compile(r"\d ?['’′] ?\d[\d./ ½]{0,6}.$")


def is_smiley(text: str) -> bool:
    return len(text) > 1 and bool(_SMILEY.fullmatch(text))


def is_pose(text: str) -> bool:
    """Whether a page or an OOC line starts as a pose does, and not with a smiley."""
    if text[:2] in (": ", "; "):
        return True
    return text.startswith((":", ";")) and not _SMILEY.match(text)


def posed(name: str, words: Prose) -> Prose:
    """`:waves` or `;'s dog barks`, with its first sign."""
    rest = words.text[1:]
    if words.text.startswith(";"):
        return words.last(len(rest)).between(name)
    rest = rest.lstrip()
    return words.last(len(rest)).between(name if _JOINED.match(rest) else f"{name} ")


def unquoted(words: Prose, *, opened: bool = False) -> Prose:
    """Speech without the quotes that the game is about to add. `opened`: one came before it."""
    words = words.last(len(words.text.lstrip(" ")))
    text = words.text.rstrip(" ")
    marks = sum(map(text.count, QUOTES))
    opens, closes = text[:1] in tuple(QUOTES), len(text) > 1 and text[-1] in QUOTES
    start = int(not opened and opens and len(text) > 1 and marks == 1 + closes)
    if closes and (start or marks % 2):
        is_measure = _FEET_AND_INCHES.search(text[-12:]) if opened or start else text[-2].isdigit()
        return words.part(start, len(text) - (not is_measure))
    return words.part(start, len(text))
