"""A scene as one viewer may see it. The text board, the page and GMCP all draw this."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum

from attrs import field, frozen

from mushgm.rules.sliced import Sliced


class Awaited(StrEnum):
    """What the table is waiting for someone to do."""

    ROLL = "roll"
    DEFEND = "defend"
    ACT = "act"


class Tone(StrEnum):
    """A hint for colour. The words must make sense without it."""

    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    SECRET = "secret"


class Link(StrEnum):
    HERE = ""
    ELSEWHERE = "elsewhere"
    DEAD = "link-dead"


@frozen
class Detail:
    """One fact. On the text board, its label heads a column."""

    label: str
    text: str = field(converter=str)  # Or a 0 would be taken for nothing.


@frozen
class Meter:
    """A fact that a page can draw as a gauge."""

    label: str
    value: int
    most: int
    words: str = ""  # In place of "2/3".
    tone: Tone = Tone.PLAIN

    @property
    def text(self) -> str:
        return self.words or f"{self.value}/{self.most}"


@frozen
class Tag:
    text: str
    tone: Tone = Tone.PLAIN


@frozen
class Field:
    """A blank in a button's command. One with no `default` must be filled in, unless `optional`."""

    name: str
    label: str
    choices: Sequence[str] = ()
    default: str = ""
    optional: bool = False
    number: bool = False
    long: bool = False  # Prose, perhaps of several paragraphs.
    edits: bool = False  # Its `default` is the present value. Unchanged, `word={name}` is left out.
    taken: Sequence[str] = ()  # It names something new, so a page refuses these.


@frozen
class Button:
    """A command that is open to this viewer now. Each field fills the `{name}` in it."""

    label: str
    command: str
    fields: Sequence[Field] = ()
    main: bool = False  # The likely next step.
    asks: str = ""  # A page asks this first: it ends something, or costs others their action.


@frozen
class Thing:
    """A character, a foe or anything else that takes a row of the board."""

    id: str
    name: str = ""  # The core names a member of the party.
    details: Sequence[Detail | Meter] = ()
    tags: Sequence[Tag] = ()
    buttons: Sequence[Button] = ()
    small_print: str = ""  # For a page, which has the room.
    awaited: Awaited | None = None
    out: bool = False  # Down, beaten or otherwise out of the action.
    data: Mapping[str, object] = field(factory=dict)  # For GMCP, in place of its meters.

    @property
    def meters(self) -> list[Meter]:
        return [each for each in self.details if isinstance(each, Meter)]


@frozen
class Section:
    id: str  # A lower-case plural, such as challenges. It is the title too.
    noun: str  # What one of them is called, such as Challenge.
    things: Sequence[Thing]
    on_text_board: bool = True


@frozen
class Note:
    """A line of the GM's brief, and those that belong under it."""

    text: str
    under: Sequence[str] = ()


@frozen
class Grid:
    """Chances from 0 to 1, with a label for each column and row."""

    corner: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[float]]]
    present: tuple[int, int] | None = None  # The row and column of how things stand.
    note: str = ""


@frozen
class Chart:
    """A grid that is slow to work out. A page does so again only once `question` has changed.

    Its `headline` is a quicker sentence, which is worked out again whenever `moment` has changed.
    """

    title: str
    question: object
    work: Callable[[], Sliced[Grid]] = field(eq=False)
    moment: object = None
    headline: Callable[[], Sliced[str]] | None = field(default=None, eq=False)


@frozen(kw_only=True)
class Board:
    """A rule system's part of the view."""

    round: int | None = None
    phase: str = ""
    meters: Sequence[Meter] = ()
    notes: Sequence[str] = ()
    sections: Sequence[Section] = ()
    party: Sequence[Thing] = ()  # By the ids of those on the roster.
    buttons: Sequence[Button] = ()
    prompt: str = ""  # What this viewer owes, to tell them when they come back or are late.
    lists_onlookers: bool = False
    brief: Sequence[Note] = ()  # The core shows these two to GMs only.
    chart: Chart | None = None
    round_name: str = "round"  # What these rules call one.


@frozen
class Member:
    """Someone on the roster: the system's row for them, and what the core knows."""

    thing: Thing
    link: Link = Link.HERE
    away: bool = False
    where: str = ""  # The room that they are known to be in, if it is another.
    run_by: str = ""  # Who runs a character that has no player.
    posed_at: float | None = None
    owes_pose: bool = False

    @property
    def tags(self) -> list[Tag]:
        place = f"in {self.where}" if self.where else self.link.value
        marks = ("away" * self.away, place, self.run_by and f"run by {self.run_by}")
        return [*self.thing.tags, *(Tag(mark) for mark in marks if mark)]


@frozen(kw_only=True)
class View:
    scene: int
    title: str
    system: str
    gms: Sequence[str]
    ended: bool
    for_gm: bool
    hears_poses: bool
    party: Sequence[Member]
    onlookers: Sequence[str]
    notice: str = ""  # What a GM has pinned.
    board: Board  # With the core's own notes, sections and buttons added.
