"""Text for readers who cannot show all of Unicode."""

import functools
import re
import unicodedata

from .typed import normalized

# What Unicode's own decompositions would lose.
STAND_INS = {
    **dict.fromkeys("‘’‚‛′´ʼ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("—―", "--"),
    **dict.fromkeys("•·", "*"),
    **dict(zip("‹›⁄×÷¡¿。、", "<>/x/!?.,", strict=True)),
    **dict(zip("øØđĐðÐłŁı", "oOdDdDlLi", strict=True)),
    **dict(zip("ßæÆœŒþÞ", ["ss", "ae", "AE", "oe", "OE", "th", "Th"], strict=True)),
    **dict(zip("→←≥≤©€£¥", ["->", "<-", ">=", "<=", "(c)", "EUR", "GBP", "JPY"], strict=True)),
}
_BEYOND = {"ascii": re.compile(r"[^\x00-\x7f]+"), "latin-1": re.compile(r"[^\x00-\xff]+")}


def fit(text: str, encoding: str) -> str:
    """Spell `text` within "ascii", "latin-1" or "utf-8", with `?` as the last resort."""
    if encoding == "utf-8" or text.isascii():
        return text
    composed = normalized("NFC", text)
    return _BEYOND[encoding].sub(lambda run: "".join(map(_stand_in, run[0])), composed)


@functools.lru_cache(maxsize=1024)
def _stand_in(character: str) -> str:
    if character in STAND_INS:
        return STAND_INS[character]
    if not unicodedata.decomposition(character):
        is_accent_or_joiner = unicodedata.category(character) in ("Mn", "Me", "Cf")
        return "" if is_accent_or_joiner else "?"
    parts = unicodedata.normalize("NFKD", character)
    spelling = "".join(part if part.isascii() else _stand_in(part) for part in parts)
    return "?" if "?" in spelling else spelling
