"""Text for readers who cannot show all of Unicode."""

import functools
import re
import unicodedata

# What Unicode's own decompositions would lose.
_STAND_INS = {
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
_BEYOND = {"ascii": re.compile(r"[^\x00-\x7f]"), "latin-1": re.compile(r"[^\x00-\xff]")}


def fit(text: str, encoding: str) -> str:
    """Spell `text` within "ascii", "latin-1" or "utf-8", with `?` as the last resort."""
    if encoding == "utf-8" or text.isascii():
        return text
    composed = unicodedata.normalize("NFC", text)
    return _BEYOND[encoding].sub(lambda found: _stand_in(found[0]), composed)


@functools.lru_cache(maxsize=1024)
def _stand_in(character: str) -> str:
    if character in _STAND_INS:
        return _STAND_INS[character]
    spelling = "".join(
        _STAND_INS.get(part, part)
        for part in unicodedata.normalize("NFKD", character)
        if unicodedata.category(part) not in ("Mn", "Me", "Cf")  # accents and joiners
    )
    return spelling if spelling.isascii() else "?"
