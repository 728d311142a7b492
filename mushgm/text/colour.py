"""Colour as data: spans over plain text, which each reader draws in its own way.

A span's style is a few of the words in `LETTERS`, such as "red bold". There are no backgrounds and
there is no black, so no text can be hidden.
"""

from collections.abc import Iterator, Mapping

from attrs import frozen

Span = tuple[int, int, str]  # Start, end and style. None overlaps another, or crosses a line break.

# Each word of a style, and what a MUSH's ansi() calls it.
LETTERS = {
    "grey": "hx",
    "red": "r",
    "green": "g",
    "yellow": "y",
    "blue": "b",
    "magenta": "m",
    "cyan": "c",
    "white": "w",
    "bold": "h",
    "underline": "u",
}


@frozen
class Prose:
    """A player's words, and their colours."""

    text: str
    colours: tuple[Span, ...] = ()

    def between(self, before: str, after: str = "") -> "Prose":
        shift = len(before)
        colours = tuple((start + shift, end + shift, style) for start, end, style in self.colours)
        return Prose(before + self.text + after, colours)

    def part(self, first: int, last: int) -> "Prose":
        colours = tuple(
            (max(start, first) - first, min(end, last) - first, style)
            for start, end, style in self.colours
            if max(start, first) < min(end, last)
        )
        return Prose(self.text[first:last], colours)

    def last(self, length: int) -> "Prose":
        return self.part(len(self.text) - length, len(self.text))

    def then(self, other: "Prose") -> "Prose":
        joined = other.between(self.text)
        return Prose(joined.text, self.colours + joined.colours)

    def with_lines_between(self, ends: Mapping[int, tuple[str, str]]) -> "Prose":
        """With plain text added before and after the lines that have these numbers, from 0."""
        if not ends:
            return self
        lines, colours, waiting = self.text.split("\n"), [], list(reversed(self.colours))
        line_end, shift = -1, 0
        for number, line in enumerate(lines):
            before, after = ends.get(number, ("", ""))
            line_end, shift = line_end + 1 + len(line), shift + len(before)
            while waiting and waiting[-1][0] < line_end:
                start, end, style = waiting.pop()
                colours.append((start + shift, end + shift, style))
            lines[number], shift = before + line + after, shift + len(after)
        return Prose("\n".join(lines), tuple(colours))


def runs(text: str, colours: tuple[Span, ...]) -> Iterator[tuple[str, str]]:
    """The whole text in pieces, each with its style, which is "" where it is plain."""
    done = 0
    for start, end, style in colours:
        if done < start:
            yield text[done:start], ""
        yield text[start:end], style
        done = end
    if done < len(text):
        yield text[done:], ""
