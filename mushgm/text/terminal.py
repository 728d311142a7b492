"""Blocks as lines for a terminal or a MU client, plain or in ANSI colour."""

from collections.abc import Iterable

from attrs import frozen

from .colour import runs
from .columns import lay_out, width_of, wrap
from .encoding import fit
from .messages import Block, Heading, Kind, Line, Table
from .typed import UNSAFE

DEFAULT_WIDTH = 78
NARROWEST = 20

_BOLD = "1"
_COLOURS = {
    Kind.ROLL: _BOLD,
    Kind.BOOKS: "36",
    Kind.CHALLENGE: "33",
    Kind.PAGE: "35",
    Kind.NOTE: "32",
    Kind.REFUSAL: "31",
}
_PENS = {
    "bold": _BOLD,
    "underline": "4",
    "grey": "90",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "blue": "34",
    "magenta": "35",
    "cyan": "36",
    "white": "37",
}


@frozen(kw_only=True, cache_hash=True)
class Style:
    """One kind of reader. Readers with equal styles are sent the same text."""

    width: int = DEFAULT_WIDTH
    colour: bool = False
    screen_reader: bool = False
    dice: bool = False
    encoding: str = "utf-8"


PLAIN = Style()


def render(blocks: Iterable[Block], style: Style = PLAIN) -> list[str]:
    """Lines without line ends. The only control codes in them are tabs and our own colours."""
    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Line):
            lines += _line(block, style)
        elif isinstance(block, Heading):
            lines += _heading(block, style)
        else:
            lines += _table(block, style)
    return lines


def _safe(text: str, style: Style) -> str:
    if text.isascii() and text.isprintable():
        return text
    # Fitted before layout, because a stand-in may be narrower than its letter.
    return fit(UNSAFE.sub("", text), style.encoding)


def _painted(lines: list[str], colour: str | None, style: Style) -> list[str]:
    if colour and style.colour:
        return [f"\x1b[{colour}m{line}\x1b[0m" if line else "" for line in lines]
    return lines


def _in_writers_colours(line: Line, style: Style) -> list[str]:
    rows = [""]
    for piece, pen in runs(line.text, line.colours):
        codes = ";".join(_PENS[word] for word in pen.split() if word in _PENS)
        parts = [_safe(part, style) for part in piece.split("\n")]
        first, *others = _painted(parts, codes or _COLOURS.get(line.kind), style)
        rows[-1] += first
        rows += others
    return rows


def _line(line: Line, style: Style) -> list[str]:
    if line.colours and style.colour:
        return _in_writers_colours(line, style)
    lines = [_safe(part, style) for part in line.text.split("\n")]
    if line.hang is not None and not style.screen_reader:
        width = max(style.width, NARROWEST)
        lines = [row for part in lines for row in wrap(part, width, line.hang)]
    # Wrapped notes are whole pages of help, which read better uncoloured.
    plain = line.kind is Kind.NOTE and line.hang is not None
    lines = _painted(lines, None if plain else _COLOURS.get(line.kind), style)
    if style.dice and line.detail:
        lines.append(f"  Dice: {_safe(line.detail, style)}")
    return lines


def _heading(heading: Heading, style: Style) -> list[str]:
    text = _safe(heading.text, style)
    if style.screen_reader:
        return [text]
    width = max(style.width, NARROWEST)
    *lines, last = wrap(f"-- {text}", width, 3)
    rule = "-" * (min(width, DEFAULT_WIDTH) - width_of(last) - 1)
    return _painted([*lines, f"{last} {rule}".rstrip()], _BOLD, style)


def _table(table: Table, style: Style) -> list[str]:
    head = [_safe(cell, style) for cell in table.head]
    rows = [[_safe(" ".join(cell.split()), style) for cell in row] for row in table.rows]
    width = max(style.width, NARROWEST)
    if style.screen_reader:
        return [_as_sentence(head, row) for row in rows]
    if laid_out := lay_out([head, *rows] if any(head) else rows, width):
        lines = [line for row in laid_out[any(head) :] for line in row]
        return [*_painted(laid_out[0], _BOLD, style), *lines] if any(head) else lines
    return [line for row in rows for line in wrap(_as_sentence(head, row), width, 2)]


def _as_sentence(head: list[str], row: list[str]) -> str:
    subject, *cells = row
    facts = [f"{label} {cell}".strip() for label, cell in zip(head[1:], cells, strict=True) if cell]
    return f"{subject}: {'; '.join(facts)}" if subject and facts else subject + "; ".join(facts)
