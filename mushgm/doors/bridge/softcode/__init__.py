"""The lines that a wizard pastes into a host, made from the `.mush` files here.

In those files `#` starts a comment, an indented line continues the one above with nothing between
them, and a word in angle brackets is filled in. The result holds no `;`, backslash or brace,
since MU clients give those a meaning of their own.
"""

import re
from importlib.resources import files

from mushgm.doors.bridge.names import RECORDER, Names

# Raise this whenever the softcode changes. The link then tells staff to paste it again.
VERSION = 1

STALE_SECONDS = 45  # With no hello for this long, players are told that mushgm is offline.

# These keep the relay within the 2,500 function calls that some hosts allow a command.
MOST_PRESENT = 60
MOST_RECORDERS = 25

_RELAY = "[v(MUSHGM_PASTE)]"
_DESTROY = {"tinymux": "@destroy/override", "pennmush": "@nuke"}


def install(kind: str, bot: str, names: Names) -> list[str]:
    offered = {family: name for family, name in names.items() if name}
    commands = [
        f"&CMD_{family.upper()} <relay>={_pattern(name)}:think "
        + ("u(FN_LOG,%1)" if family == RECORDER else f"u(FN_COMMAND,{family},%1)")
        for family, name in offered.items()
    ]
    return _lines(
        "install",
        attributes="\n".join([_source(kind), _source("relay"), *commands]),
        command_attributes=" ".join(f"CMD_{family.upper()}" for family in offered),
        names=" ".join(f"{family}={name}" for family, name in names.items()),
        log=offered.get(RECORDER, f"+{RECORDER}"),
        kind=kind,
        bot=bot,
        version=VERSION,
        stale_seconds=STALE_SECONDS,
        most_present=MOST_PRESENT,
        most_recorders=MOST_RECORDERS,
    )


def uninstall(kind: str) -> list[str]:
    return _lines("uninstall", destroy=_DESTROY[kind])


def _pattern(name: str) -> str:
    """Match the name and whatever follows it, unless that makes it a longer name."""
    return f"$^(?s)[+]{name.removeprefix('+')}([^a-z0-9_-].*|)$"


def _lines(script: str, **blanks: object) -> list[str]:
    blanks |= {"find": _source("find"), "relay": _RELAY}

    def fill(text: str) -> str:
        return re.sub(r"<(\w+)>", lambda blank: fill(str(blanks[blank[1]])), text)

    return fill(_source(script)).splitlines()


def _source(script: str) -> str:
    text = (files(__name__) / f"{script}.mush").read_text(encoding="ascii")
    lines = (line for line in text.splitlines() if line and not line.startswith("#"))
    return re.sub(r"\n +", "", "\n".join(lines))
