"""Parting a typed roll from the words around it: its note, and its TN or target.

Words after a roll are a note, unless they may be more of the roll. Those are refused, since a
roll that ignored them would look right and be wrong.
"""

import re

from attrs import frozen

from mushgm.rules.dice.faults import MAX_LENGTH, BadNotation
from mushgm.rules.dice.notation import parse_start
from mushgm.text.typed import plain

# An = starts a note unless it is part of >=, <=, ==6, r=1, f=1 or TN=8.
_EQUALS = re.compile(
    r"""
      (?P<rule> [<>＞＜]\ ?[=＝] | ==(?=\ ?\d) | (?<=[\d!%])(?:r[ro]?|[ef])!?=(?=\d)
             | \b(?:tn|dc)=(?=\d) )
    | [=＝]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_VERSUS = re.compile(r"(?<![^ 0-9,)\]])vs\.?(?: |$|(?=[0-9]))", re.IGNORECASE)
_AGAINST = re.compile(r"(?:v\.?|versus|against|at) ", re.IGNORECASE)
_HASH = re.compile(r"(?<=\S) ?(?:#(?! ?\d)|//(?! ?[\d(])) ?")
_HASH_AFTER_TARGET = re.compile(r" # (?!\d)")  # Guard #2 is a name.
_REPEATS = re.compile(r"\d+ ?#")
_TN_WORD = r"(?:tn|dc|target(?: number)?)"
_TN = re.compile(
    rf"(?:^|[ ,;] ?)\(?(?:(?:vs?\.?|versus|against) ?(?:{_TN_WORD} ?)?|{_TN_WORD}[:=]? ?)"
    r"([-+]?[0-9]+(?:[.,][0-9]+)?)(?![\w%/])\)?(?: ?[,.:;](?= |$))?(?P<more> \w)?",
    re.IGNORECASE,
)
_SURE_TN = re.compile(r"\b(?:tn|dc)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(
    r"(?:(?:tn|dc)[:=]? ?)?([-+]?[0-9][0-9., ]*?)(?:$|[,:;]? (?=[^\W\d]|[(\"]|- \D))", re.IGNORECASE
)
_NOTE_STARTS = re.compile(
    r"(?:[,:;.]+ | ?(?:-+|\.\.\.) | ?-+> ?| )"
    r"(?=[(\[<\"'*_@:~]{0,3}[^\W\d_]|@ [^\W\d_]|[0-9]+(?:st|nd|rd|th) |[^\x00-\xff\w]|[:;]-?[()/|])"
    r"|[,:;](?=[^\W\d_])|(?=\([^\W\d_])"
)
_MORE_OF_THE_ROLL = re.compile(
    r"""
    # Anywhere: dice, a signed number, a comparison, or a rule in words.
      (?<![\w'])(?: \d*d(?:\d+|%) | \d+(?:w\d+|df) | x\ ?\d+ | \d+\ ?x )(?![a-z]{3})
    | (?<![\w-])-\d | [+*×÷]\ ?\d | [<>]=?\ ?\d | \d\ times\b
    | \b(?: plus | minus | add | adding | subtract | times | bonus | penalty | mod | modifier
          | diff | difficulty | by )
        :?\ (?:of\ )?(?: \d | (?:one|two|three|four|five|six|ten)\W*$ )
    | \b(?: adv | dis | disadv | disadvantage | with\ advantage
          | re-?roll\w*\ (?:\d+s?|ones|once|any|all) )(?![\w'-])
    | \b(?: keep | drop | take | discard )\w*\ (?:the\ )?
        (?: \d | highest | lowest
          | (?:high|low|higher|lower|best|worst|top|one|two|three)(?!\ [a-z]) )
    # Dice Maiden's and Roll20's rules. In capitals, T800 and B2 are names.
    | (?<![\w'-])(?-i: (?: tl? | ie? | irg? | rg | k[lm]? | d[ns] | mt? | adv | dis | [bef] )\d )
    | &\{
    # At the start: a rule or a sum that did not read.
    | ^\W*(?:
          (?: k[hl]? | d[hl]? | r[ro]? | ra | e | f | mi | ma | min | (?-i:max) | s[ad]? | u | uo
            | c[sf] | x | p[hl]? ) (?: \ ?[\d<>=] | $ )
        | (?: k[hl]? | d[hl] | plus | minus | times | divided | multiplied | exploding | explode
            | explodes | twice | thrice | doubled | halved | sorted | unique | advantage )
          (?![\w'-])
        | (?: keep | drop | reroll | double | half | sort | vs | highest | lowest ) \W*$
        | (?: tn | dc | wng ) (?![a-z])
        | (?: tl? | ie | irg? | rg | km | mt | adv | dis ) \d{1,2} (?!\d)
        | (?: (?: ie? | b | c | mt? | nr | ul | p | cp[dr] | gbs? | hs[hkn] | mnm | wwc?\d* | tfie
              | ds | s | unsort )
              (?:\ |$) )+ $
        | (?-i: tl? | ie | irg? | rg | km ) \ \d
        | (?: best | worst | highest | lowest | top | and | over | under | above | below | count
            | repeat | minimum | maximum | at\ least | at\ most ) \ (?:of\ )?\d
      )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DICE_NEXT = r"(?=[(\[ ]*(?:\d+ ?# ?)?\d*d(?:\d|%|f\b))"
_NOTE_FIRST = re.compile(
    rf"(?:(?P<marked>[^\W\d_][^:\[\]#]*): ?|\((?P<label>[^\W\d_][^\d()]*)\) ?"
    rf"|(?P<bare>[^\W\d_](?:[^\W\d_]|[ '-])*?)(?:,| -)? ){_DICE_NEXT}",
    re.IGNORECASE,
)
# Whoever starts with one of these does not mean the room to see the roll.
_IN_SECRET = re.compile(
    r"(?:secret|private|hidden|blind|whisper|quiet)(?:ly)?|(?:to )?[gd]m|self", re.IGNORECASE
)
_IN_BRACKETS = re.compile(
    rf"(\[\[?) ?{_DICE_NEXT}((?:[^\[\]]|\[[^\[\]]*\])+?) ?\]\]?(?P<sum>(?= ?[*/×÷]))?",
    re.IGNORECASE,
)
_LONGEST_FIRST_NOTE = 200
_BETWEEN_ROLLS = re.compile(r" ?[,;] ?")

# A tail of nothing but these words, with one of the first kind, can only be about the dice.
_NUMBERS = re.compile(
    r"[0-9]+s?|(?:one|two|three|four|five|seven|eight|nine|ten|twelve)s?|six(?:es)?"
    r"|half|(?:halv|doubl|tripl|explod|averag)(?:e[ds]?|ing)|(?:high|low)est|count(?:ing)?|twice"
)
_AROUND_NUMBERS = frozenset(
    """a above add again all an and any are as at away beat below best better bonus by damage dice
    die drop each extra for hits it keep least less minus more most need needed needing needs of on
    only or over penalty per plus reroll result roll rolled rolls successes take than that the them
    then times to top total under up with worst""".split()  # noqa: SIM905
)


@frozen
class Parts:
    """`dice` is notation, or else all the words before the target, for a system to read.

    `tn` is as typed. `vs 3 Goblins` has both readings: a `target`, and a `tn` with a `note`.
    """

    dice: str
    note: str = ""
    tn: str = ""
    target: str | None = None


def split_note(typed: str) -> tuple[str, str]:
    """The roll, and the note after its first plain =, as it was typed."""
    for found in _EQUALS.finditer(typed) if "=" in typed or "＝" in typed else ():
        if not found["rule"]:
            return typed[: found.start()], typed[found.end() :].strip()
    return typed, ""


def parted(text: str) -> Parts:
    """The parts of a roll in plain punctuation, with no `=note`."""
    first, text = _note_first(text)
    if found := _IN_BRACKETS.match(text):
        text = (found[2] if found["sum"] is None else f"({found[2]})") + text[found.end() :]
    repeats = _REPEATS.match(text)
    mark = _HASH.search(text, repeats.end() if repeats else 0)
    versus = _VERSUS.search(text)
    if versus and mark and versus.start() < mark.start():
        mark = _HASH_AFTER_TARGET.search(text, versus.start())
    if text.startswith("#") and not text[1:2].isdigit():
        return Parts("", text[1:].strip())
    head, note = (text[: mark.start()], text[mark.end() :]) if mark else (text, "")
    parts = _parted(head)
    notes = " ".join(filter(None, (first, parts.note, note)))
    return Parts(parts.dice, notes.strip(), parts.tn, parts.target)


def several_rolls(typed: str) -> list[str]:
    """Each roll of `1d20+2, 1d8+2`, less any `=note`. A comma parts two only if dice start both.

    Empty if there is only one.
    """
    if typed.isascii() and "," not in typed and ";" not in typed:
        return []
    text, rolls, start = plain(split_note(typed)[0]), list[str](), 0
    marks = list(_BETWEEN_ROLLS.finditer(text, 0, MAX_LENGTH))
    for mark in marks if marks and _starts_with_dice(text) else ():
        if _HASH.search(text[: mark.start()].lstrip("0123456789 #")):
            break
        if _starts_with_dice(text[mark.end() :], bare_note=False):
            rolls.append(text[start : mark.start()])
            start = mark.end()
    return rolls and [*rolls, text[start:]]


def _starts_with_dice(text: str, *, bare_note: bool = True) -> bool:
    found = _NOTE_FIRST.match(text[:_LONGEST_FIRST_NOTE])
    if found and "," not in (found["marked"] or "") and (bare_note or not found["bare"]):
        text = _note_first(text)[1]
    return re.match(_DICE_NEXT, text, re.IGNORECASE) is not None


def _note_first(text: str) -> tuple[str, str]:
    """The note of `Perception: 1d20+4`, if it is surely one, and the rest."""
    found = (
        None
        if re.match(_DICE_NEXT, text, re.IGNORECASE)
        else _NOTE_FIRST.match(text[:_LONGEST_FIRST_NOTE])
    )
    if found is None:
        return "", text
    note = found["marked"] or found["label"] or found["bare"]
    leads_on = found["bare"] and note.lower().split()[-1] in _AROUND_NUMBERS - {"damage", "roll"}
    has_target = _VERSUS.search(note) or _AGAINST.match(note) or _TN.search(note)
    if leads_on or has_target or _IN_SECRET.fullmatch(note) or _may_be_more_of_the_roll(note):
        return "", text
    return note, text[found.end() :]


def _parted(text: str) -> Parts:
    versus = _VERSUS.search(text) or _AGAINST.match(text)
    try:
        end = parse_start(text)[1]
    except BadNotation:
        end = 0
    if not (versus and not text[end : versus.start()].strip(", ")):
        rest, tn = _without_tn(text[end:])
        if (end or not rest) and (note := _note(rest)) is not None:
            return Parts(text[:end], note, tn)
        if versus is None:
            return Parts(text)
    dice, target = text[: versus.start()].rstrip(", "), text[versus.end() :].strip()
    if number := _NUMBER_FIRST.match(target):
        rest = target[number.end() :].removeprefix("- ")
        if not _may_be_more_of_the_roll(rest):
            return Parts(dice, rest, number[1], target if rest else None)
    return Parts(dice, target=target)


def _may_be_more_of_the_roll(tail: str) -> bool:
    telling = [word for word in re.findall(r"\w+", tail.lower()) if word not in _AROUND_NUMBERS]
    if telling and all(map(_NUMBERS.fullmatch, telling)):
        return True
    return bool(_MORE_OF_THE_ROLL.search(tail))


def _without_tn(tail: str) -> tuple[str, str]:
    found = _TN.search(tail)
    # "against 3 guards" names no TN.
    if found is None or (found["more"] and not _SURE_TN.search(found[0])):
        return tail, ""
    rest = tail[: found.start()] + tail[found.start("more") if found["more"] else found.end() :]
    return (tail, "") if _SURE_TN.search(rest) and _TN.search(rest) else (rest, found[1])


def _note(tail: str) -> str | None:
    """The note that follows a roll, or None if the words may be more of the roll."""
    if tail in ("", "."):
        return ""
    start = _NOTE_STARTS.match(tail)
    if start is None or _may_be_more_of_the_roll(note := tail[start.end() :]):
        return None
    return note
