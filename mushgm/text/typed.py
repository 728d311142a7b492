"""Cleaning what players type, and what they paste from wikis and word processors."""

import re
import unicodedata
from typing import Literal

# Control codes but tab and line feed, direction controls, marks with no width, and halves of
# surrogate pairs. The joiners stay, because emoji and several scripts are spelled with them.
UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]{0,40}[@-~]")
_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_PILE = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30})")  # Two kana accents count as letters.
_QUOTED = re.compile('["“]([^"“”]+)["”]')
_PLAIN_PUNCTUATION = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛′ʼ´`", "'"),
        **dict.fromkeys("“”„‟″«»", '"'),
        **dict.fromkeys("‐‑‒–—―−", "-"),
        "≥": ">=",
        "…": "...",
        **{chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)},  # Full-width ASCII.
    }
)


def cleaned(line: str) -> str:
    """The line with nothing left in it that could act on someone else's screen."""
    if line.isascii() and line.isprintable():
        return line.strip()
    line = _LINE_BREAK.sub("\n", _ESCAPE_SEQUENCE.sub("", line))
    return normalized("NFC", UNSAFE.sub("", line)).strip()


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """A pile of accents goes in pieces, because sorting one takes quadratic time."""
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE.split(text))


def plain(text: str) -> str:
    """An argument with straight quotes, short dashes and single spaces. Prose is left alone."""
    return " ".join(straightened(text).split())


def straightened(text: str) -> str:
    """The text with ASCII in place of curly quotes, long dashes and full-width letters."""
    return text if text.isascii() else text.translate(_PLAIN_PUNCTUATION)


def unquoted(text: str) -> str:
    """The text without the one pair of double quotes that encloses it, if there is one."""
    found = _QUOTED.fullmatch(text)
    return found[1] if found else text
