"""Telling when a player's text could pass for one of mushgm's own lines."""

import re
import unicodedata

from .encoding import fit
from .typed import plain

_LATIN_TWINS = str.maketrans(
    "авекмнорстухѕіјһԁԛԝӏαβεηικμνορτυχζøłđħıɡ",
    "abekmhopctyxsijhdqwlabehikmnoptyxzoldhig",
)
# Accents on Latin, Greek and Cyrillic letters, and whatever takes up no room.
_UNSEEN = re.compile(
    "[\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\ufe00-\ufe0f"
    "\ufeff\U000e0000-\U000e01ef]"
)

# These are sought anywhere in a line, since padding can push them to the start of a screen row.
_ROLL_OR_CHALLENGE = re.compile(
    r"""
      rolls\ ?-?[\d+\-\ ]{0,40}d[\df%][^:]{0,200}:\ ?-?\d
    | challenge\ ?:\ ?[^()]{1,130}\(
    | "target\ number\ is\ \d+"
    | \bvs\ tn\ \d | \ =\ (\d+\ success|fumble|highest\ \d) | \bdice:\ [(+\-\d]
    | \bnet\ [+-]?\d+: | \ m\.\ base\ damage | \ =\ [\d.]+\ m\ long | \btn\ \d[^(]{0,20}\(\w+\ \d
    | \ rolls\ (an\ opposed|.{1,200}\ in\ an\ open)\ test | \((noticed\ \d+|chance):
    | \ cannot\ act\ against\ .{0,200}\w$ | \ is\ completely\ surprised$ | ^nobody\ is\ surprised$
    | \ looks\ for\ .{1,60}\ at\ [\d.]+\ m(\ \(|$) | \ moves:\ \w+\ at\ \d | \bterrain:\ \w+\ ranges
    | \ is\ revealed(\ to\ all)?:\ (no\ roll|stealth) | \ may\ roll\ stealth\ again
    """,
    re.VERBOSE,
)
_TAG_OR_PAGE = re.compile(
    r"[\[<(]\ ?(ooc|private|gm\ only|late|staff)\b | challenge\ ?: | from\ afar, | .{1,30}\ pages:",
    re.VERBOSE,
)
# The heart of each sentence that follows mushgm's own [OOC] tag.
_ANNOUNCEMENT = re.compile(
    r"""
      \b(succeeds|fails)\ against\b | \b(assists|fails\ to\ (assist|hinder))\ .{0,80}: | \d\ hp\b
    | \b(hinders|spoils)\ .{0,80}[:!] | \bmorale\b.{0,20}\d | \bround\ \d+\ (begins|is)\b
    | \b(is|are)\ (hit|safe|down|overcome|away|back|up\ again|now\ a\ gm|no\ longer\ a\ gm)\W*$
    | \b(is|are)\ (hit|safe)\. | \bpasses(\ for\ .{1,30})?\.$ | \bto\ defend\. | \bactions?\ back\b
    | \b(joins?|leaves?|starts|ends|publishes|unpublishes|takes\ over|reopens)\ (the|a)\ scene\b
    | \b(to|from)\ the\ scene\.$ | \bundoes\b.{0,20}\d | \bcounts\ .{1,60}\ roll\ of\ -?\d
    | \bthe\ encounter\ is\b | \b(gives?\ way|ends?\ unsolved)\b | \btn\ is\ \d+\ lower\b
    | \b(removes|renames|changes)\ the\ (challenge|title)\b | \b(locks|unlocks)\ the\ room\b
    | \bnext\ attack\b | \bdefences\ are\b | \bactions\ are\ closed\b | \bsets\ the\ threat\b
    | \bmodifiers\ for\ this\ scene\b | \bif\ it\ is\ not\ met\b | \bhas\ no\ sheet\b
    | \brevokes\ the\ scene | \bholds:\ \d
    | \bresizes\ the\b | \bout\ of\ the\ room\.$ | \battack\ is\ on\b
    """,
    re.VERBOSE,
)


def skeleton(text: str) -> str:
    """The text as a hurried eye reads it: no case, accents, odd spaces or borrowed letters."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", plain(text)).casefold()
    return plain(_UNSEEN.sub("", letters).translate(_LATIN_TWINS).replace("\u2800", " "))


def looks_official(line: str, *, after_tag: bool = False) -> bool:
    """Whether a line could pass for ours, or would with an [OOC] tag before it."""
    # An ASCII client is sent stand-ins, which may complete the likeness.
    readings = {skeleton(line), skeleton(fit(line, "ascii"))}
    return any(_reads_as_ours(seen, after_tag) for seen in readings)


def _reads_as_ours(seen: str, after_tag: bool) -> bool:
    if _ROLL_OR_CHALLENGE.search(seen) or _TAG_OR_PAGE.match(seen):
        return True
    tagged = seen if after_tag else seen.partition("[ooc]")[2]
    return bool(_ANNOUNCEMENT.search(tagged))


def marked(line: str, author: str) -> str:
    mark = f"({author} writes)"
    # A long line may be padded so that its end starts a screen row of its own.
    return f"{mark} {line} {mark}" if len(line) > 60 else f"{mark} {line}"


def attributed(prose: str, author: str) -> str:
    """Prose in which each line that looks like ours is marked with who wrote it."""
    lines = prose.split("\n")
    return "\n".join(marked(line, author) if looks_official(line) else line for line in lines)
