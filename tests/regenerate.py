"""Rewrite the files that are made from the command table: `python -m tests.regenerate`."""

from pathlib import Path

from mushgm.commands.help import paragraphs
from mushgm.core.model.command import Doors, Role
from mushgm.doors.bridge.replies import DIALECTS
from mushgm.installed import installed
from tests.running import mushgm

PROJECT = Path(__file__).parents[1]
REFERENCE = PROJECT / "docs" / "commands.md"

INTRODUCTION = """\
# Commands

This page is generated from the command table, as `+help` is.

- Commands, switches, stats and names ignore case. Extra spaces, curly quotes and long dashes do not matter.
- A stat is its abbreviation or its full name. A player or a challenge is its name, or any start of one of its words that can mean only one. `me` is you.
- A refused command rolls no dice and changes nothing.
- *GM* marks a command for the scene's GMs. *First GM* also works where there is no scene, and starts one.
- *Own port* marks what works only on mushgm's telnet port. *Not on hosts* marks what a [host MUSH](bridge.md) has its own form of.
"""
ROLES = {Role.ANYONE: "", Role.GM: "GM", Role.FIRST_GM: "First GM", Role.STAFF: "Staff"}
DOORS = {Doors.ALL: "", Doors.NOT_HOSTS: "Not on hosts", Doors.OWN_PORT: "Own port"}


def escaped(text):
    return "".join(f"\\{mark}" if mark in "\\<*_|`[" else mark for mark in text)


def rows(command):
    if command.twin_of:
        return
    twins = (each for each in installed().every_command.commands if each.twin_of == command.name)
    aliases = [*command.aliases, *(name for each in twins for name in each.names)]
    marks = ", ".join(filter(None, (ROLES[command.role], DOORS[command.doors])))
    for index, (form, meaning) in enumerate(command.forms.items()):
        notes = [escaped(meaning)]
        if index == 0 and aliases:
            notes.append("Also " + " ".join(f"`{alias}`" for alias in aliases))
        if index == len(command.forms) - 1 and command.example != command.name:
            notes.append(f"Example: `{command.example}`")
        yield f"| `{form}` | {'<br>'.join(notes)} | {marks} |"


def reference():
    parts = [INTRODUCTION.rstrip()]
    for topic in installed().every_command.topics:
        parts += [f"## {topic.title}", *map(escaped, paragraphs(topic))]
        if topic.commands:
            table = [row for command in topic.commands for row in rows(command)]
            parts.append("\n".join(["| Type | What it does | For |", "|---|---|---|", *table]))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    for kind in DIALECTS:
        softcode = mushgm("softcode", kind, check=True).stdout
        (PROJECT / "conf" / f"{kind}.txt").write_text(softcode, encoding="utf-8")
