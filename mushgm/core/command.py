"""How a command is declared. One declaration feeds dispatch, rights, help and softcode."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from enum import Enum
from pathlib import Path
from typing import Any

from attrs import field, frozen

from mushgm.text.phrases import listed, quoted
from mushgm.text.typed import plain

from .call import Call, Handler
from .scene import System
from .values import LOCAL, Refusal

_COMMAND = re.compile(r"([+@]?)\s*([a-z]+)(?:(\s*)/\s*([a-z]*))?\s*", re.ASCII | re.IGNORECASE)
_OTHER_GAMES_WORDS = {"+attack": "+roll vs <challenge>", "+sheet": "+pstats", "+stats": "+pstats"}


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
    run: Handler

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    def takes(self, *, arguments: bool) -> bool:
        return any((" " in form) == arguments for form in self.forms)


@frozen
class Topic:
    """A page of help, and the commands that it lists."""

    name: str
    title: str
    text: str  # Paragraphs, parted by blank lines.
    doors: Doors = Doors.ALL
    commands: list[Command] = field(factory=list)

    def command(
        self,
        role: Role,
        forms: Mapping[str, str],
        *,
        example: str = "",
        aliases: tuple[str, ...] = (),
        doors: Doors | None = None,
    ) -> Callable[[Handler], Handler]:
        """Declare a command, named by its first form.

        A name may be declared twice, bare and with arguments, when the two differ in role.
        """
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
                )
            )
            return run

        return declare


class Registry:
    def __init__(self, systems: Iterable[System[Any]], topics: Iterable[Topic]) -> None:
        self.systems = tuple(systems)
        self.topics = tuple(topics)
        self.commands = tuple(command for topic in self.topics for command in topic.commands)
        self._by_name: dict[str, list[Command]] = {}
        self._by_shape: dict[tuple[str, bool], Command] = {}
        for command in self.commands:
            for name in map(str.lower, (command.name, *command.aliases)):
                self._by_name.setdefault(name, []).append(command)
                for arguments in (False, True):
                    if command.takes(arguments=arguments):
                        if (name, arguments) in self._by_shape:
                            raise ValueError(f"{name} is declared twice")
                        self._by_shape[name, arguments] = command

    def file_problems(self, data_folder: Path) -> list[str]:
        """What is wrong with the files that staff have written for each system."""
        return [problem for system in self.systems for problem in system.check_files(data_folder)]

    def named(self, name: str) -> list[Command]:
        return self._by_name.get(name, [])

    def host_families(self) -> list[str]:
        """The commands, without their switches, that make sense on a host MUSH."""
        return list(dict.fromkeys(c.family for c in self.commands if c.doors is Doors.ALL))

    def nearest(self, name: str, realm: str) -> str | None:
        if name in _OTHER_GAMES_WORDS:
            return _OTHER_GAMES_WORDS[name]
        known = [key for key, named in self._by_name.items() if named[0].doors.admit(realm)]
        family, _, switch = name.partition("/")
        starts = [each for each in known if switch and each.startswith(name)]
        same_switch = [each for each in known if each.endswith(f"/{switch or family[1:]}")]
        close = get_close_matches(name, known, n=1, cutoff=0.8)
        guesses = starts + close + same_switch + get_close_matches(name, known, n=1)
        return self._by_name[guesses[0]][0].name if guesses else None

    def dispatch(self, call: Call, line: str) -> None:
        name, call.raw = self._split(line)
        command = self._by_shape.get((name, bool(call.raw)))
        if command is None:
            raise self._misfit(name, call.raw, call.actor.realm)
        if command.role is not Role.ANYONE or command.doors is Doors.OWN_PORT:
            _check_rights(call, command)
        call.usage = command.example
        command.run(call)

    def _split(self, line: str) -> tuple[str, str]:
        word, _, rest = line.partition(" ")
        if word[0] == "+" and word in self._by_name and rest[:1].isalnum():
            return word, rest  # Nearly every command, typed tidily.
        for shorthand in (line[:2], line[0]):
            if not shorthand[0].isalpha() and shorthand in self._by_name:
                return shorthand, line[len(shorthand) :]
        line = plain(line) if line[0] == "＋" else line  # As a Japanese keyboard types it.
        found = _COMMAND.match(line)
        if found is None:
            return line.split()[0][:40], ""
        sigil, word, gap, switch = found.groups()
        family = sigil + word.lower()
        if switch is not None and sigil == "+":
            name = f"{family}/{switch.lower()}"
            if not gap or name in self._by_name:
                return name, line[found.end() :]
        rest = line[found.end(2) :]
        # "I'd" and "p.s." are prose typed by mistake, not the commands "i" and "p".
        if not sigil and rest and not rest[0].isspace():
            return line.split()[0][:40], ""
        return family, rest.lstrip()

    def _misfit(self, name: str, arguments: str, realm: str) -> Refusal:
        if declared := self.named(name):
            command = declared[0]
            if arguments and (meant := self.named(f"{name}/{arguments.split()[0].lower()}")):
                return Refusal(f"That needs a slash. Example: {meant[0].example}")
            if arguments:
                return Refusal(f"{command.name} takes nothing after it. Example: {command.example}")
            return Refusal(f"Usage: {next(iter(command.forms))}. Example: {command.example}")
        guess = self.nearest(name[:40], realm)
        advice = f"Did you mean {guess}? " if guess else ""
        return Refusal(f"Huh? There is no command {quoted(name)}. {advice}+help lists them.")


def _check_rights(call: Call, command: Command) -> None:
    if command.doors is Doors.OWN_PORT and call.actor.realm != LOCAL:
        raise Refusal(f"{command.name} works only on mushgm's own port.")
    if command.role is Role.STAFF and not call.actor.staff:
        raise Refusal(f"{command.name} is for staff.")
    if command.role is Role.GM or (command.role is Role.FIRST_GM and call.scene):
        require_gm(call)


def require_gm(call: Call) -> None:
    scene = call.the_scene()
    if not call.is_gm:
        takeover = " As staff, you can take over with: +scene/gm me" if call.actor.staff else ""
        gms = listed(map(call.name, scene.gms), "or")
        raise Refusal(f"Only the scene's GM can do that. Ask {gms}.{takeover}")
