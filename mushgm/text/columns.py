"""Wrapping and columns, measured in screen cells so that wide letters stay in line."""

import re
from itertools import zip_longest

GAP = "  "
NARROWEST_COLUMN = 12

_WORD = re.compile(r" *[^ ]+")


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Its tables take megabytes that most servers never need.

    return max(wcswidth(text.replace("\t", " ")), 0)


def wrap(text: str, width: int, hang: int = 0) -> list[str]:
    """Break at spaces, and inside a word only when it is wider than a line."""
    lines, line, used = [], "", 0
    for word in _WORD.findall(text.rstrip()):
        if line and used + width_of(word) > width:
            lines.append(line)
            line, used, word = " " * hang, hang, word.lstrip()
        for piece in (word,) if used + width_of(word) <= width else word:
            if used > hang and used + width_of(piece) > width:
                lines.append(line)
                line, used = " " * hang, hang
            line, used = line + piece, used + width_of(piece)
    return [*lines, line]


def lay_out(rows: list[list[str]], width: int) -> list[list[str]] | None:
    """The lines of each row, or None if the columns cannot fit. Long cells wrap."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    while (excess := sum(widths) + len(GAP) * (len(widths) - 1) - width) > 0:
        widest = max(widths)
        if widest <= NARROWEST_COLUMN:
            return None
        runner_up = max([NARROWEST_COLUMN, *(each for each in widths if each < widest)])
        widths[widths.index(widest)] = max(widest - excess, runner_up)
    return [_row(row, widths) for row in rows]


def _row(row: list[str], widths: list[int]) -> list[str]:
    cells = [wrap(cell, width) for cell, width in zip(row, widths, strict=True)]
    return [
        GAP.join(
            part + " " * (width - width_of(part)) for part, width in zip(parts, widths, strict=True)
        ).rstrip()
        for parts in zip_longest(*cells, fillvalue="")
    ]
