"""Patterns for the lines that an event's wording can produce, and for their near copies.

They are matched against text that `likeness.as_read` has been through. Every gap is bounded and is
never tried twice, so a search takes time in step with the length of the text.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from string import Formatter
from typing import NamedTuple

from .likeness import as_read, blurred

LONGEST_FIELD = 200
LONGEST_NAME = 60

SPACE = "[ \t]"
NUMBER = r"(?:[il|o]{0,3}\d[\dil|o,.]{0,12}|[il|][il|o]?(?![a-z]))"
# Any text that holds a die, such as 2d6, d% or 4dF, within its first 40 characters.
DICE = r"(?>[^:\n]{0,40}?(?<![a-z])[il|o]{0,2}[dw](?:\d|%|(?:f|[il|][il|o]{0,2})(?![a-z])))"

_TAG = re.compile(r"\[([^][{}]+)\] ?")
_PIECE = re.compile(r"(\s+)|(\w+)|(.)")
_TWINS = {"l": "[il1|]", "o": "[o0]", "m": "(?:m|rn)", "w": "(?:w|vv)"}
_PEOPLE = ("who", "whom")
_LITTLE_WORDS = frozenset(blurred("a an and at by for from in is of on the to with").split())


class _Is(Enum):
    WORD = auto()
    SIGN = auto()
    SPACE = auto()
    NUMBER = auto()
    DICE = auto()
    PERSON = auto()
    TEXT = auto()


class _Piece(NamedTuple):
    kind: _Is
    text: str = ""


_GAPS = (_Is.PERSON, _Is.TEXT)


class Form:
    """One line of a wording.

    A form with words and a number is `telling`: it is sought anywhere in a line, since padding can
    push it to the start of a row on the screen. Any other could be prose, and must fill its line.
    """

    def __init__(self, tag: str, pieces: tuple[_Piece, ...]) -> None:
        self.tag = tag
        self.telling = _is_telling(pieces)
        self.opens_with_name = pieces[0].kind in _GAPS
        self.opens_with_person = pieces[0].kind is _Is.PERSON
        self._body = pieces[self.opens_with_name :]
        words = {_stem(piece.text) for piece in pieces if piece.kind is _Is.WORD}
        self.words = sorted(words, key=len, reverse=True)  # None can be missing from a match.
        # "{who} draws {card}." is too like a pose to go by, unless there is a number in the line.
        signs = any(piece.text in (":", "=") for piece in pieces)
        own_words = len(words - _LITTLE_WORDS)
        is_plain = own_words < 2 or own_words + self.opens_with_person + signs < 3
        self.needs_digit = not tag and is_plain and any(p.kind in _GAPS for p in self._body)

    @cached_property
    def anywhere(self) -> re.Pattern[str]:
        return re.compile(_pattern(self._body, whole=False))

    @cached_property
    def from_the_start(self) -> re.Pattern[str]:
        """Group 1 is the name that the line opens with."""
        name = f'[^"\n]{{1,{LONGEST_NAME}}}?' if self.opens_with_name else ""
        return re.compile(f"({name}){_pattern(self._body, whole=not self.tag)}")


def forms_of(template: str) -> Iterator[Form]:
    for line in template.split("\n"):
        tag = _TAG.match(line)
        pieces = _opening(tuple(_pieces(line[tag.end() if tag else 0 :].strip())), bool(tag))
        if any(piece.kind is _Is.WORD for piece in pieces):
            yield Form(blurred(as_read(tag[1])) if tag else "", pieces)


def spelled(words: str) -> str:
    """A pattern for these lower-case words, with any of their letters swapped for a twin."""
    return "".join(
        SPACE if letter == " " else _TWINS.get(letter, re.escape(letter))
        for letter in blurred(words)
    )


def _pieces(template: str) -> Iterator[_Piece]:
    in_gap = False
    for literal, name, layout, _ in Formatter().parse(template):
        for space, word, sign in _PIECE.findall(as_read(literal)):
            in_gap = False
            kind = _Is.SPACE if space else _Is.WORD if word else _Is.SIGN
            yield _Piece(kind, blurred(word) or sign)
        if name is None:
            continue
        if layout and layout[-1] in "dfgn":
            in_gap = False
            yield _Piece(_Is.NUMBER)
        elif not in_gap:  # Two fields in a row are one gap.
            in_gap = True
            if name == "expression":
                yield _Piece(_Is.DICE)
            yield _Piece(_Is.PERSON if name in _PEOPLE else _Is.TEXT)


def _opening(pieces: tuple[_Piece, ...], tagged: bool) -> tuple[_Piece, ...]:
    """As few sentences as would be taken for the whole, since a forger may leave out the rest."""
    for end, (piece, following) in enumerate(pairwise(pieces), 1):
        if piece.text in (".", "!") and following.kind in (_Is.SPACE, *_GAPS):
            is_fixed = not any(each.kind is _Is.TEXT for each in pieces[1:end])
            if _is_telling(pieces[:end]) or (tagged and is_fixed):
                return pieces[:end]
    return pieces


def _is_telling(pieces: tuple[_Piece, ...]) -> bool:
    kinds = {piece.kind for piece in pieces}
    return _Is.WORD in kinds and bool(kinds & {_Is.NUMBER, _Is.DICE})


def _stem(word: str) -> str:
    """Without a plural's ending, since "1 success" passes for "1 successes"."""
    return re.sub("(?<=...)e?s$", "", word)


def _pattern(pieces: tuple[_Piece, ...], *, whole: bool) -> str:
    ending = r"(?![a-z])"
    if pieces[-1].text in (".", "!"):
        pieces, ending = pieces[:-1], r" ?(?:[.!]|[,;:]?(?![^\n]))"
    elif pieces[-1].kind in _GAPS:
        ending = ""
    if whole:
        ending = r"[.!]?$" if "." in ending else r"(?<![.!?])$"
    first, *others = _runs(pieces)
    *runs, last = first, *others
    runs.append(last + ending)
    # A gap stops where the form could begin afresh, or a line of beginnings would cost its square.
    gap = f"(?:(?!{first}).){{0,{LONGEST_FIELD}}}?"
    return runs[0] + "".join(f"(?>{gap}{run})" for run in runs[1:])


def _runs(pieces: tuple[_Piece, ...]) -> list[str]:
    """A pattern for each stretch between gaps."""
    runs = [""]
    kinds = [_Is.TEXT, _Is.TEXT, *(piece.kind for piece in pieces), _Is.TEXT]
    for place, (kind, text) in enumerate(pieces):
        earlier, before, _, after = kinds[place : place + 4]
        if kind in _GAPS:
            runs.append("")
        elif kind is _Is.SPACE:
            # After a gap, the exact spacing is all that tells "hill: 15" from "hill at 3:15".
            is_loose = after is _Is.SIGN or (before is _Is.SIGN and earlier not in _GAPS)
            runs[-1] += f"{SPACE}?" if is_loose else SPACE
        elif kind is _Is.SIGN:
            runs[-1] += " ?" * (before in (_Is.WORD, _Is.NUMBER)) + re.escape(text)
        elif kind is _Is.WORD:
            is_counted = earlier is _Is.NUMBER and _stem(text) != text
            runs[-1] += spelled(_stem(text)) + "(?:e?s)?" if is_counted else spelled(text)
        else:
            runs[-1] += f"[+-]?{NUMBER}" if kind is _Is.NUMBER else DICE
    return runs
