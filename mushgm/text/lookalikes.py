"""Telling when a player's text could pass for a roll, a result, or another player's doing."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from attrs import Factory, field, frozen

from .colour import Prose
from .likeness import as_read, as_seen, blurred, passes_for
from .wording_patterns import (
    DICE,
    LONGEST_FIELD,
    LONGEST_NAME,
    NUMBER,
    SPACE,
    Form,
    forms_of,
    spelled,
)

# Honest prose comes nowhere near these. Past one, the rest of its kind are marked unexamined.
MOST_TAGS = 4
MOST_NAMES = 50
MOST_LETTERS = 3_000  # Different ones.

_OOC = "ooc"
_CORE_TAGS = (_OOC, "private", "gm only", "late", "staff")
_LONGEST_ROW = 3 * LONGEST_FIELD

_ROLLS = f"{spelled('roll')}(?:s|ed)"
# Clients' triggers match the two promised lines, so they are guarded whatever is installed.
_ROLL = re.compile(
    rf"""{_ROLLS}{DICE}(?:
        (?>(?:(?!{_ROLLS})[^:;=\n]){{0,{LONGEST_FIELD}}})[:;=]{SPACE}?-?{NUMBER}(?![a-z])
      | [\d+-]{{0,9}}\ ?[^\w\n]?\ {NUMBER}\.?$
    )""",
    re.VERBOSE | re.MULTILINE,
)
_CHALLENGE = re.compile(rf"{spelled('challenge')} ?:[^():\n]{{1,130}}\([^()\n]{{0,40}}[\d?]")
_ROLLED_BY = re.compile(rf"\({spelled('rolled by')} [^()\n]{{1,{LONGEST_NAME}}}\)")
_FACES = re.compile(rf"(?<![^\n\t]) ?{spelled('dice')}: (?!\d+ of )[(+\-\d]")

_BRACKETED = re.compile(r"[\[({<] ?([a-z0-9| ]{1,20}?) ?[\])}>]:?[ \t]?")
_MOVES = "|".join(map(spelled, ("connected", "disconnected", "reconnected", "arrived", "left")))
# What follows a name. Group 1 is matched if whoever it is need not be in the room.
_DEED = re.compile(
    rf"""\ (?: (?:{spelled("says")}|{spelled("whispers")})(?:[,:]|\ ?["']) | {spelled("writes")}\)
           | ( (?:pages|{spelled("tells you privately")})\ ?:
             | has\ (?:{_MOVES})[.!]?\ ?(?![^\n\t]) ) )""",
    re.VERBOSE,
)
_PRIVATE_POSE = re.compile(f"(?:{spelled('from afar')},?|{spelled('you sense')}:) ?")
# As a pose under +as begins: "Guard (Gwen) ".
_ACTING_FOR = re.compile(rf"(?<![^\n\t]) ?([^()\n\t]{{1,{LONGEST_NAME}}}) \(([^()\n]{{1,30}})\)")
_YOU_SAY = re.compile(rf'(?<![^\n\t]) ?{spelled("you say")}, ?"')
_DIGIT = re.compile(r"\d")
_ROW_BREAK = re.compile(r".*[\n\t()\]>}]", re.DOTALL)
_WORD_END = re.compile(r"(?<=\S)(?=[\s,:;!?]|'s\b|\.(?!\S)|$)")
_BETWEEN_NAMES = re.compile(r" and |, |\(")  # As in "Ann and Bob", or "Guard (Gwen)".
_JOINERS = frozenset({"and", "of", "the"})
# Each with a word that it cannot match without.
_ALWAYS = (
    ("roll", _ROLL),
    ("(rolled", _ROLLED_BY),
    ("challenge", _CHALLENGE),
    ("dlce:", _FACES),
    ("you say,", _YOU_SAY),
)


@frozen
class Writer:
    """Who wrote some prose, and who they might be posing as."""

    name: str
    speaker: str = field(default=Factory(lambda self: self.name, takes_self=True), kw_only=True)
    # Whether this is the name of another player in the room.
    is_here: Callable[[str], bool] = lambda name: False
    # The same for anyone in the game, since pages and arrivals come from elsewhere.
    is_known: Callable[[str], bool] = lambda name: False
    # Anyone may give words to a character without a player, but not results.
    is_character: Callable[[str], bool] = lambda name: False


class Lookalikes:
    """Finds the lines of some prose that could pass for these wordings or for the core's own."""

    def __init__(self, templates: Iterable[str] = ()) -> None:
        forms = [form for template in dict.fromkeys(templates) for form in forms_of(template)]
        self.tags = {*map(blurred, _CORE_TAGS), *(form.tag for form in forms if form.tag)}
        self.tagged = [form for form in forms if form.tag]
        self.untagged = [form for form in forms if not form.tag]

    def lines(self, text: str, writer: Writer) -> set[int]:
        """Their numbers, from 0."""
        if len(text) > MOST_LETTERS and len(set(text)) > MOST_LETTERS:
            return set(range(text.count("\n") + 1))
        search = _Search(self, text, writer)
        numbers, number, counted = set(), 0, 0
        for place in sorted(search.places()):
            number, counted = number + search.read.count("\n", counted, place), place
            numbers.add(number)
        return numbers

    def marked(self, prose: Prose, writer: Writer) -> Prose:
        """The prose, with the writer's name on each such line."""
        numbers = self.lines(prose.text, writer)
        if not numbers:
            return prose
        mark, lines = f"({writer.name} writes)", prose.text.split("\n")
        # A long line may be padded so that its end starts a screen row of its own.
        ends = {n: (f"{mark} ", f" {mark}" if len(lines[n]) > 60 else "") for n in numbers}
        return prose.with_lines_between(ends)


class _Search:
    """One piece of prose being examined. A place is an index into it, as it is seen."""

    def __init__(self, known: Lookalikes, text: str, writer: Writer) -> None:
        self.known, self.writer = known, writer
        self.seen = as_seen(text)
        self.read = as_read(self.seen)
        self.blurred = blurred(self.read)
        self._own_names = {as_seen(writer.name), as_seen(writer.speaker)}
        self._answers: dict[tuple[str, bool], bool] = {}

    def places(self) -> Iterator[int]:
        for word, pattern in _ALWAYS:
            if word in self.blurred:
                yield from (found.start() for found in pattern.finditer(self.read))
        yield from self._results()
        yield from self._tags()
        yield from self._deeds()

    def _results(self) -> Iterator[int]:
        for form in _possible(self.known.untagged, self.blurred):
            matches = form.anywhere.finditer(self.read) if form.telling else self._whole_rows(form)
            yield from (found.start() for found in matches)

    def _whole_rows(self, form: Form) -> Iterator[re.Match[str]]:
        for row in _rows_holding(form.words[0]).finditer(self.read):
            start, end = row.span(1)
            has_digit = _DIGIT.search(row[1])
            if form.needs_digit and not has_digit:
                continue
            found = self._fits(form, start, end)
            if not found and has_digit and not form.needs_digit:  # A full stop is no disguise.
                found = self._fits(form, start, start + len(row[1].rstrip(".! ")))
            if found:
                yield found

    def _fits(self, form: Form, start: int, end: int) -> re.Match[str] | None:
        found = form.from_the_start.match(self.read, start, end)
        if found and form.opens_with_name:
            name = self.seen[start : found.end(1)]
            *others, last = (each.strip(") ") for each in _BETWEEN_NAMES.split(name))
            # The rest of a list may be foes, or people who are in another room.
            is_person = any(map(self._is_person, {name, last, *others * _is_title(name)}))
            return found if is_person or (not form.opens_with_person and _is_title(name)) else None
        return found

    def _tags(self) -> Iterator[int]:
        examined = 0
        for found in _BRACKETED.finditer(self.read):
            tag = blurred(found[1])
            if tag not in self.known.tags:
                continue
            examined += 1
            start, after = found.span()
            row = self.read[after : after + _LONGEST_ROW].partition("\n")[0]
            opens_row = found[0][0] == "[" and self._starts_row(start)
            is_ours = opens_row and not self._is_chatter(tag, after)
            if is_ours or examined > MOST_TAGS or self._starts_with_other(after):
                yield start
            else:
                forms = _possible(self.known.tagged, blurred(row))
                if any(f.tag == tag and self._fits(f, after, after + len(row)) for f in forms):
                    yield start

    def _is_chatter(self, tag: str, place: int) -> bool:
        """Whether this is the writer's own out-of-character line."""
        name = as_seen(self.writer.speaker)
        rest = self.seen[place + len(name) :][:1]
        return tag == _OOC and self.seen.startswith(name, place) and not rest.isalnum()

    def _deeds(self) -> Iterator[int]:
        for found in _DEED.finditer(self.read):
            end = found.start() - self.read.endswith(")", 0, found.start())  # "Guard (Gwen) says"
            start = max(0, end - LONGEST_NAME)
            row_break = _ROW_BREAK.match(self.read, start, end)
            name = self.seen[row_break.end() if row_break else start : end]
            if (row_break or start == 0) and self._is_other(name, anywhere=bool(found[1])):
                yield end
        for found in _ACTING_FOR.finditer(self.seen) if "(" in self.seen else ():
            if _is_title(found[1]) and self._is_other(found[2]):
                yield found.start()
        if "from" in self.blurred or "sense" in self.blurred:
            for found in _PRIVATE_POSE.finditer(self.read):
                if self._starts_row(found.start(), ")") and self._starts_with_other(
                    found.end(), anywhere=True
                ):
                    yield found.start()

    def _starts_row(self, place: int, also_after: str = "") -> bool:
        return self.read[max(0, place - 2) : place].rstrip(" ")[-1:] in f"\n\t{also_after}"

    def _starts_with_other(self, place: int, *, anywhere: bool = False) -> bool:
        row = self.seen[place : place + LONGEST_NAME].partition("\n")[0]
        ends = [found.start() for found in _WORD_END.finditer(row)][:5]
        for end in reversed(ends):  # The longest first, for Mary Sue may play beside Mary.
            if row[:end] in self._own_names:
                return False
            if self._is_other(row[:end], anywhere=anywhere):
                return True
        return False

    def _is_person(self, name: str) -> bool:
        if passes_for(name, [self.writer.name]) or self._is_other(name):
            return True
        return self.writer.is_character(name)

    def _is_other(self, name: str, *, anywhere: bool = False) -> bool:
        name = name.strip(" *>-")
        if not name or name in self._own_names:
            return False
        if (name, anywhere) not in self._answers:
            if len(self._answers) >= MOST_NAMES:
                return True
            is_other = self.writer.is_here(name) or (anywhere and self.writer.is_known(name))
            self._answers[name, anywhere] = is_other
        return self._answers[name, anywhere]


def _possible(forms: list[Form], text: str) -> list[Form]:
    """The forms whose every word is in the text, which for most poses is none."""
    return [f for f in forms if f.words[0] in text and all(word in text for word in f.words)]


@cache
def _rows_holding(word: str) -> re.Pattern[str]:
    row = f"(?=[^\n\t]{{0,{_LONGEST_ROW}}}?{spelled(word)})[^\n\t]{{0,{_LONGEST_ROW}}}"
    return re.compile(f"(?<![^\n\t]) ?({row})(?![^\n\t])")


def _is_title(text: str) -> bool:
    """Whether this could be the name of a foe, and not the first half of a sentence."""
    return not any(word.islower() and word not in _JOINERS for word in text.split()[1:])


_CORE = Lookalikes()


def looks_official(text: str) -> bool:
    """Whether a name or a title holds a roll, a challenge line or one of the core's tags."""
    return bool(_CORE.lines(text, Writer("")))
