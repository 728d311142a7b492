"""From a typed line to its handler, or to a word on what was wrong with it."""

import re
from difflib import get_close_matches

from mushgm.text.phrases import quoted
from mushgm.text.typed import plain

from .call import Call
from .command import Command, Doors, Role
from .registry import Registry
from .scenes import require_gm
from .system_context import SystemContext, contexts
from .values import LOCAL, Refusal

_COMMAND = re.compile(r"([+@]?)\s*([a-z]+)(?:(\s*)/\s*([a-z]*))?\s*", re.ASCII | re.IGNORECASE)
_OTHER_GAMES_WORDS = {"+attack": "+roll vs <challenge>", "+sheet": "+pstats", "+stats": "+pstats"}


def dispatch(call: Call, line: str) -> None:
    try:
        command = find(call, line)
    except Refusal:
        call.raw = line
        if not any(context.system.on_line(context) for context in contexts(call)):
            raise
    else:
        run(call, command)


def find(call: Call, line: str) -> Command:
    """The command that a line names. The call is given the rest of the line."""
    registry = call.world.registry
    name, call.raw = _split(registry, line)
    if command := registry.by_shape.get((name, bool(call.raw))):
        return command
    if call.scene and call.scene.fault and name.startswith("+") and not registry.named(name):
        raise Refusal(call.scene.fault)
    raise _misfit(registry, name, call.raw, call.actor.realm)


def run(call: Call, command: Command) -> None:
    if command.role is not Role.ANYONE or command.doors is Doors.OWN_PORT:
        _check_rights(call, command)
    call.usage = command.example
    system = call.world.registry.owner(command)
    command.run(SystemContext(system, call) if system else call)


def nearest(registry: Registry, name: str, realm: str) -> str | None:
    if name in _OTHER_GAMES_WORDS:
        return _OTHER_GAMES_WORDS[name]
    known = [key for key, named in registry.by_name.items() if named[0].doors.admit(realm)]
    family, _, switch = name.partition("/")
    starts = [each for each in known if switch and each.startswith(name)]
    same_switch = [each for each in known if each.endswith(f"/{switch or family[1:]}")]
    close = get_close_matches(name, known, n=1, cutoff=0.8)
    guesses = starts + close + same_switch + get_close_matches(name, known, n=1)
    return registry.by_name[guesses[0]][0].name if guesses else None


def _split(registry: Registry, line: str) -> tuple[str, str]:
    word, _, rest = line.partition(" ")
    if word[0] == "+" and word in registry.by_name and rest[:1].isalnum():
        return word, rest  # Nearly every command, typed tidily.
    for shorthand in (line[:2], line[0]):
        if not shorthand[0].isalpha() and shorthand in registry.by_name:
            return shorthand, line[len(shorthand) :]
    line = plain(line) if line[0] == "＋" else line  # As a Japanese keyboard types it.
    found = _COMMAND.match(line)
    if found is None:
        return line.split()[0][:40], ""
    sigil, word, gap, switch = found.groups()
    family = sigil + word.lower()
    if switch is not None and sigil == "+":
        name = f"{family}/{switch.lower()}"
        if not gap or name in registry.by_name:
            return name, line[found.end() :]
    rest = line[found.end(2) :]
    # "I'd" and "p.s." are prose typed by mistake, not the commands "i" and "p".
    if not sigil and rest and not rest[0].isspace():
        return line.split()[0][:40], ""
    return family, rest.lstrip()


def _misfit(registry: Registry, name: str, arguments: str, realm: str) -> Refusal:
    if declared := registry.named(name):
        command = declared[0]
        if arguments and (meant := registry.named(f"{name}/{arguments.split()[0].lower()}")):
            return Refusal(f"That needs a slash. Example: {meant[0].example}")
        if arguments:
            return Refusal(f"{command.name} takes nothing after it. Example: {command.example}")
        return Refusal(f"Usage: {next(iter(command.forms))}. Example: {command.example}")
    guess = nearest(registry, name[:40], realm)
    advice = f"Did you mean {guess}? " if guess else ""
    return Refusal(f"Huh? There is no command {quoted(name)}. {advice}+help lists them.")


def _check_rights(call: Call, command: Command) -> None:
    if command.doors is Doors.OWN_PORT and call.actor.realm != LOCAL:
        raise Refusal(f"{command.name} works only on mushgm's own port.")
    if command.role is Role.STAFF and not call.actor.staff:
        raise Refusal(f"{command.name} is for staff.")
    if command.role is Role.GM or (command.role is Role.FIRST_GM and call.scene):
        require_gm(call)
