"""What the game says, and to whom.

All text here is plain. No block carries markup, so a renderer escapes every character of it.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from attrs import field

from mushgm.quick_values import frozen

from .colour import Span


class Kind(StrEnum):
    POSE = "pose"  # The story: says, poses and emits.
    OOC = "ooc"  # Players' chatter.
    ROLL = "roll"
    BOOKS = "books"  # mushgm's verdicts and announcements.
    CHALLENGE = "challenge"
    PRESENCE = "presence"  # Comings and goings.
    PAGE = "page"
    NOTE = "note"  # An answer or a hint.
    REFUSAL = "refusal"


@frozen
class Event:
    """What a line says, as data, so that nothing need read the words back."""

    type: str  # Such as roll, or onfoot.hit for a system's own.
    who: tuple[str, ...] = ()  # The ids of those who did it.
    whom: tuple[str, ...] = ()  # And of those to whom it was done.
    dice: tuple[int, ...] = ()  # Every face, as rolled.
    values: Mapping[str, Any] = field(factory=dict, hash=False)
    change: int = 0  # Once stored: the change to the scene that came with it, if any did.


@frozen
class Line:
    kind: Kind
    text: str
    detail: str = ""  # The faces behind a roll.
    # None leaves wrapping to the client. A number wraps it, and indents what runs on.
    hang: int | None = None
    event: Event | None = None
    colours: tuple[Span, ...] = ()
    at: float | None = field(default=None, eq=False)  # When it was said, if it is being read back.


@frozen
class Heading:
    text: str


@frozen
class Table:
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Block = Line | Heading | Table


@frozen
class Message:
    """A block for everyone in `room`, for the actors in `to`, or with neither, for the realm."""

    block: Block
    room: str | None = None
    to: frozenset[str] | None = None
    unless: str | None = None  # One actor in the room who is told in other words.
    secret: bool = field(default=False, kw_only=True, eq=False)  # Logged for `to` alone.

    def reaches(self, actor_id: str, room_id: str) -> bool:
        if self.to is not None:
            return actor_id in self.to
        return self.room in (None, room_id) and actor_id != self.unless


BLANK = Line(Kind.NOTE, "")


def note(text: str) -> Line:
    return Line(Kind.NOTE, text)


def books(text: str) -> Line:
    return Line(Kind.BOOKS, f"[OOC] {text}")


def paragraph(text: str, hang: int = 0) -> Line:
    return Line(Kind.NOTE, text, hang=hang)


def notice_line(text: str) -> Line:
    return Line(Kind.NOTE, f"Notice: {text}", hang=2, event=Event("notice", values={"text": text}))
