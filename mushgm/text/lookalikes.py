"""Telling when a player's text could pass for one of mushgm's own lines."""

import re

from .encoding import STAND_INS
from .likeness import skeleton
from .typed import plain

# An ASCII client is sent stand-ins and no marks, either of which may complete a likeness.
_STAND_INS = str.maketrans({letter: ascii_.lower() for letter, ascii_ in STAND_INS.items()})
# No part of our lines is in these scripts, so a run of them need not be read letter by letter.
_EAST_ASIAN = re.compile("[\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff\uac00-\ud7a3]+")
_MARKS = re.compile(r"[^\w\x00-\x7f]+")

# These are sought anywhere in a line, since padding can push them to the start of a screen row.
# Each choice starts with a plain character, which makes the search several times faster.
_ROLL_OR_CHALLENGE = re.compile(
    r"""
      rolls\ ?[\d+\-\ ]{0,40}d[\df%][^:]{0,200}:\ ?-?\d
    | challenge\ ?:\ ?[^()]{1,130}\(
    | "target\ number\ is\ \d+"
    | dice:(?<!\wdice:)\ [(+\-\d] | net(?<!\wnet)\ [+-]?\d+: | tn\ \d[^(]{0,20}\(\w+\ \d
    | terrain:\ \w+\ ranges | \((noticed\ \d+|chance): | nobody(?<=^nobody)\ is\ surprised$
    | \ (?:
          vs\ tn\ \d | =\ (\d+\ success|fumble|highest\ \d|[\d.]+\ m\ long) | m\.\ base\ damage
        | rolls\ (an\ opposed|.{1,200}\ in\ an\ open)\ test | moves:\ \w+\ at\ \d
        | cannot\ act\ against\ .{0,200}\w$ | is\ completely\ surprised$
        | looks\ for\ .{1,60}\ at\ [\d.]+\ m(\ \(|$) | may\ roll\ stealth\ again
        | has\ (dis|re)?connected\.$ | is\ revealed(\ to\ all)?:\ (no\ roll|stealth)
    )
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
    \d\ hp\b | (?<!\w)(?=[a-z])(?:
      (succeeds|fails)\ against\b | (assists|fails\ to\ (assist|hinder))\ .{0,80}:
    | (hinders|spoils)\ .{0,80}[:!] | morale\b.{0,20}\d | round\ \d+\ (begins|is)\b
    | (is|are)\ (hit|safe|down|overcome|away|back|up\ again|now\ a\ gm|no\ longer\ a\ gm)\W*$
    | (is|are)\ (hit|safe)\. | passes(\ for\ .{1,30})?\.$ | to\ defend\. | actions?\ back\b
    | (joins?|leaves?|starts|ends|publishes|unpublishes|takes\ over)\ (the|a)\ scene\b
    | (reopens|restores)\ the\ scene\b
    | (to|from)\ the\ scene\.$ | undoes\b.{0,20}\d | counts\ .{1,60}\ roll\ of\ -?\d
    | the\ encounter\ is\b | gives?\ way\b | ends?\ unsolved\b | tn\ is\ \d+\ lower\b
    | (removes|renames|changes)\ the\ (challenge|title)\b | (locks|unlocks)\ the\ room\b
    | next\ attack\b | defences\ are\b | actions\ are\ closed\b | sets\ the\ threat\b
    | modifiers\ for\ this\ scene\b | if\ it\ is\ not\ met\b | has\ no\ sheet\b
    | revokes\ the\ scene | holds:\ \d | resizes\ the\b | out\ of\ the\ room\.$ | attack\ is\ on\b
    )
    """,
    re.VERBOSE,
)


def looks_official(line: str, *, after_tag: bool = False) -> bool:
    """Whether a line could pass for ours, or would with an [OOC] tag before it."""
    seen = skeleton(line if line.isascii() else _EAST_ASIAN.sub("字", line))
    if not seen.isascii():
        seen = plain(_MARKS.sub("", seen.translate(_STAND_INS)))
    if _ROLL_OR_CHALLENGE.search(seen) or _TAG_OR_PAGE.match(seen):
        return True
    tagged = seen if after_tag else seen.partition("[ooc]")[2]
    return bool(tagged and _ANNOUNCEMENT.search(tagged))


def marked(line: str, author: str) -> str:
    mark = f"({author} writes)"
    # A long line may be padded so that its end starts a screen row of its own.
    return f"{mark} {line} {mark}" if len(line) > 60 else f"{mark} {line}"


def attributed(prose: str, author: str) -> str:
    """Prose in which each line that looks like ours is marked with who wrote it."""
    lines = prose.split("\n")
    return "\n".join(marked(line, author) if looks_official(line) else line for line in lines)
