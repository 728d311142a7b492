"""How text looks to a hurried eye, whichever letters it is really made of."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from typing import Any

from .encoding import STAND_INS
from .typed import normalized, plain, straightened

_LATIN_TWINS = str.maketrans(
    "авекмнорстухѕіјһԁԛԝӏαβεηικμνορτυχζøłđħıɡ",
    "abekmhopctyxsijhdqwlabehikmnoptyxzoldhig",
)
# Accents on Latin, Greek and Cyrillic letters, and whatever takes up no room.
_UNSEEN = re.compile(
    "[\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\ufe00-\ufe0f"
    "\ufeff\U000e0000-\U000e01ef]"
)
_STAND_IN = re.compile(f"[{''.join(STAND_INS)}]")
_ODD_SPACE = re.compile(r"[^\S \t\n]")
_PADDING = re.compile(r"[ \t]{3,}| \t|\t[ \t]")
# Symbols and marks, but not those that follow a letter of another script and so are part of it.
_ORNAMENTS = re.compile(r"(?<![^\x00-\x7f])[^\w\x00-\x7f]+")
_BRACKETS = (("[", re.compile("[【〔〖〘〚⟦⁅]")), ("]", re.compile("[】〕〗〙〛⟧⁆]")))
_ALIKE_IN_ASCII = bytes.maketrans(b"i1|0", b"lllo")
# ASCII, Korean, and Chinese characters but for the simplest, some of which are bare strokes.
_THEMSELVES = re.compile("[\x00-\x7f\u3400-\u4dbf\u5000-\u9fff\uac00-\ud7a3]+")
# What Unicode's confusables leave out: small capitals, letters in boxes, and a few near misses.
_FANCY_LATIN = (range(0x250, 0x2B0), range(0x1D00, 0x1D23), range(0x1F150, 0x1F18A))
_LATIN_LETTER = re.compile(r"LATIN (LETTER SMALL CAPITAL|CAPITAL LETTER) ([A-Z])$")
_HURRIED_TWINS = str.maketrans(
    "ĸŋȷɛƐəɾƿꜰꞯπμωςϸΛпшьєЄзҳӎⲏⲓⲙⲛⲧⲩᚱᛒꮇ│", "knjeEerpfqnuwcpAnwbeE3xmhimntyRBml"
)
_UPRIGHT = re.compile("[IiLl1|]")
_BARE_STROKES = frozenset("Il1|")


def skeleton(text: str) -> str:
    """The text with no case, accents, odd spaces or the commonest borrowed letters.

    Names are stored by it, so a change to it needs a migration. That is why it cannot use
    Unicode's confusables, which grow with each version.
    """
    if text.isascii():
        return " ".join(text.lower().split())
    text = plain(text).replace("\ufdfa", "\ufffd")  # That ligature spells out as 18 letters.
    letters = normalized("NFKD", text).casefold()
    return plain(_UNSEEN.sub("", letters).translate(_LATIN_TWINS).replace("\u2800", " "))


def in_ascii_shapes(text: str) -> str:
    """The text with no accents, and each character that looks like an ASCII one replaced by it.

    Case and spacing are kept.
    """
    if text.isascii():
        return text
    # Each letter is worked out once, since even long prose is made of few.
    letters = list(set(_THEMSELVES.sub("", text)))
    shapes = _shapes_of("\n".join(letters)).split("\n") if letters else []
    table = dict(zip(map(ord, letters), shapes, strict=True))
    return text.translate(table).replace("''", '"')


def _shapes_of(text: str) -> str:
    text = straightened(text).replace("\ufdfa", "\ufffd").replace("\u2800", " ")
    letters = _without_accents(text)
    if letters.isascii():
        return letters
    # Twice, because taking a letter apart may either hide a likeness or reveal one.
    twins = ascii_twins()
    return _without_accents(text.replace("ſ", "s").translate(twins)).translate(twins)


@cache
def ascii_twins() -> dict[int, str]:
    """Of Unicode's confusables, those that pass for ASCII."""
    table = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    twins = {code: chr(twin) for code, twin in _HURRIED_TWINS.items()}
    for code in chain(*_FANCY_LATIN):
        if found := _LATIN_LETTER.search(unicodedata.name(chr(code), "")):
            twins[code] = found[2] if found[1] == "CAPITAL LETTER" else found[2].lower()
    fancy = dict(twins)
    # Each twin's name is dropped as it is read, which spares some megabytes.
    for letter, alike in json.loads(table, object_hook=_bare_twin).items():
        letter = letter.strip("\u200e")  # Right-to-left letters are listed between these marks.
        if len(letter) == 1 and not letter.isascii():
            shapes = (_UNSEEN.sub("", each).translate(fancy) for each in alike)
            if shape := next((each for each in shapes if each and each.isascii()), ""):
                twins.setdefault(ord(letter), shape)
    return twins


def _bare_twin(entry: dict[str, Any]) -> Any:
    return entry["c"] if len(entry) == 2 else entry


def _without_accents(text: str) -> str:
    # An ASCII client is sent stand-ins, which may complete a likeness.
    return _STAND_IN.sub(
        lambda found: STAND_INS[found[0]], _UNSEEN.sub("", normalized("NFKD", text))
    )


def as_seen(text: str) -> str:
    """Prose in ASCII's shapes, with single spaces. A tab stands for any wider blank."""
    if not text.isascii():
        for bracket, twins in _BRACKETS:
            text = twins.sub(bracket, text)
        text = _ORNAMENTS.sub("", _ODD_SPACE.sub(" ", in_ascii_shapes(text)))
    if "  " in text or "\t" in text:
        text = _PADDING.sub("\t", text).replace("  ", " ")
    return text


def as_read(text: str) -> str:
    """The text in lower case. Each character keeps its place."""
    return text.lower() if text.isascii() else text.lower().translate(_LATIN_TWINS)


def blurred(lower_case: str) -> str:
    """The text with ASCII's own twins merged: i, l and 1; o and 0; m and rn; w and vv."""
    merged = lower_case.encode(errors="replace").translate(_ALIKE_IN_ASCII)
    return merged.decode().replace("rn", "m").replace("vv", "w")


def outline(name: str) -> str:
    """Equal for any two names that look alike, and for a few, such as Ian and Lan, that do not."""
    return blurred(skeleton(name)) if name.isascii() else _outline_beyond_ascii(name)


@lru_cache(maxsize=4096)
def _outline_beyond_ascii(name: str) -> str:
    return blurred(skeleton(in_ascii_shapes(name)))


def passes_for(name: str, others: Iterable[str]) -> str | None:
    """The first of the other names that this one could be mistaken for."""
    wanted = outline(name)
    for other in others:
        if outline(other) == wanted and _look_alike(name, other):
            return other
    return None


def _look_alike(name: str, other: str) -> bool:
    if not _is_partly_latin(name + other) and _scripts(name) == _scripts(other):
        # Those who read a script can tell its letters apart.
        return skeleton(name) == skeleton(other)
    ours, theirs = (_UPRIGHT.findall(in_ascii_shapes(each)) for each in (name, other))
    return all(
        one.lower() == two.lower() or {one, two} <= _BARE_STROKES
        for one, two in zip(ours, theirs, strict=False)
    )


def _is_partly_latin(text: str) -> bool:
    return "LATIN" in _scripts(text)


def _scripts(text: str) -> set[str]:
    return {unicodedata.name(each, "").partition(" ")[0] for each in text if each.isalnum()}
