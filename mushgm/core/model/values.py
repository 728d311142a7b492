"""What goes in at a door, and what comes back."""

from collections.abc import Callable, Mapping

from attrs import field

from mushgm.quick_values import frozen
from mushgm.rules.sliced import Sliced
from mushgm.text.messages import Line, Message
from mushgm.text.names import NPC

# The realm of mushgm's own port. Each host MUSH and each API client has another.
LOCAL = "local"
MUSH = "mush:"  # What the realm of a host MUSH starts with.


@frozen
class Actor:
    """Whoever typed the line. The id is for good, and the name may change."""

    id: str
    name: str
    realm: str = field(default=LOCAL, kw_only=True)
    staff: bool = field(default=False, kw_only=True)
    guest: bool = field(default=False, kw_only=True)
    remote: bool = field(default=False, kw_only=True)  # Plays this room without leaving any other.


@frozen
class Room:
    """A room in the actor's realm."""

    id: str
    name: str


LOBBY = Room("lobby", "Lobby")
MUSHGM = Actor("", "mushgm")  # The author of what nobody typed.
GUEST = "guest"  # What the id of a guest on mushgm's own port starts with.
CHARACTER = NPC  # What the id of a character without a player starts with.
CLOCK = "npc:clock:"  # And that of a clock, for when it moves with them.


@frozen(kw_only=True)
class Prefs:
    """None leaves the choice to what the client has said about itself."""

    colour: bool | None = None
    encoding: str | None = None  # ascii, latin-1 or utf-8
    width: int | None = None
    screen_reader: bool | None = None
    dice: bool = False
    timezone: str = ""  # Empty for UTC.


@frozen
class Moved:
    actor: str
    room: Room


@frozen
class PrefsChanged:
    actor: str
    prefs: Prefs


@frozen
class Quit:
    """Close the connection that the line came from."""

    actor: str


@frozen
class Booted:
    """Close all of this player's connections."""

    actor: str


@frozen
class PasswordChange:
    """Hashing is slow, so the door does it in a thread."""

    actor: str
    old: str = field(repr=False)
    new: str = field(repr=False)


@frozen
class Registration:
    """A guest wants an account. The door makes it, as it does a new password."""

    name: str
    password: str = field(repr=False)


@frozen
class LinksRevoked:
    """Pages that are open on a scene of this room may have lost their link."""

    room: str


@frozen
class Struck:
    """A line has been struck, and whatever still shows it must stop."""

    rooms: frozenset[str]  # Where it was said, and where its scene is now.
    at: float  # When it was said.
    author: str
    text: str = field(repr=False)
    since: float  # When it was struck.


@frozen
class SceneMoved:
    """The room's scene has come from another room."""

    old_room: Room
    wants_recorder: bool  # Its poses were heard there, and are not here.


Signal = (
    SceneMoved
    | Struck
    | LinksRevoked
    | Moved
    | PrefsChanged
    | Quit
    | Booted
    | PasswordChange
    | Registration
)


@frozen
class Reply:
    """The outcome of one line. All of it is already committed."""

    realm: str
    room: str
    messages: tuple[Message, ...] = ()
    signals: tuple[Signal, ...] = ()
    scene: int | None = None  # The room's scene, even if this line ended it.
    scene_changed: bool = False
    scene_ended: bool = False
    refused: bool = False
    job: "Sliced[Reply] | None" = None  # Slow work, whose answer follows.
    # What came of it for other rooms, or for a scene that someone has left or come back to.
    earlier: "tuple[Reply, ...]" = ()
    later: "tuple[Reply, ...]" = ()

    @property
    def refusal(self) -> str:
        """Why the line was refused, or nothing if it was not."""
        blocks = (message.block for message in self.messages if self.refused)
        return "\n".join(block.text for block in blocks if isinstance(block, Line))

    def in_order(self) -> "list[Reply]":
        """With the replies that go before and after it."""
        before, after = (
            [each for reply in replies for each in reply.in_order()]
            for replies in (self.earlier, self.later)
        )
        return [*before, self, *after]


# A host's own values for pilot stats, by actor id and then by stat.
HostStats = Mapping[str, Mapping[str, str]]

# Called inside the command's transaction, so that what it writes is kept or lost with it.
Recorder = Callable[[Reply], None]


class Refusal(Exception):
    """The command is not run. The text names the cause, for the typist alone."""
