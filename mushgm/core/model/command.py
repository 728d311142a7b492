"""How a command is declared. One declaration feeds dispatch, rights, help and softcode."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, TypeVar

from attrs import field, frozen

from .values import LOCAL

# A system's handler is given a Context, and one of the core's own a Call.
Handler = TypeVar("Handler", bound=Callable[[Any], None])
# Offered each line that follows its command, as `raw`, with the text so far and whether the line
# would otherwise run as a command. True takes the line as more of a paste.
Continuation = Callable[[Any, str, bool], bool]


class Role(Enum):
    ANYONE = "anyone"
    GM = "GM"
    FIRST_GM = "GM, or anyone where there is no scene"
    STAFF = "staff"


class Doors(Enum):
    ALL = "all"
    NOT_HOSTS = "not hosts"  # A host MUSH has its own.
    OWN_PORT = "own port"

    def admit(self, realm: str) -> bool:
        return self is Doors.ALL or realm == LOCAL


@frozen(kw_only=True)
class Command:
    name: str
    forms: Mapping[str, str]  # What to type, and what it does.
    example: str
    role: Role
    doors: Doors
    aliases: tuple[str, ...]
    run: Callable[[Any], None]
    continued: Continuation | None = None
    twin_of: str = ""  # The command that does the same, and has the entry in help for both.

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def shapes(self) -> set[bool]:
        """True if it may have arguments, and False if it may be bare."""
        return {" " in form for form in self.forms}


@frozen
class Topic:
    """A page of help, and the commands that it lists."""

    name: str
    title: str
    text: str  # Paragraphs, parted by blank lines.
    doors: Doors = Doors.ALL
    commands: list[Command] = field(factory=list)
    text_for: Callable[[Any], str] | None = None  # Given a Viewer, if the text depends on the room.

    def command(
        self,
        role: Role,
        forms: Mapping[str, str],
        *,
        example: str = "",
        aliases: tuple[str, ...] = (),
        doors: Doors | None = None,
        continued: Continuation | None = None,
        twin_of: str = "",
    ) -> Callable[[Handler], Handler]:
        """Declare a command, named by its first form.

        A name may be declared twice, bare and with arguments, when the two differ in role.
        """
        if not forms:
            raise ValueError(f"a command in the topic {self.name} has no forms, and so no help")
        first = next(iter(forms))
        if "<" in first and not example:
            raise ValueError(f"{first} needs an example")

        def declare(run: Handler) -> Handler:
            self.commands.append(
                Command(
                    name=first.split()[0],
                    forms=forms,
                    example=example or first,
                    role=role,
                    doors=doors or self.doors,
                    aliases=aliases,
                    run=run,
                    continued=continued,
                    twin_of=twin_of,
                )
            )
            return run

        return declare
