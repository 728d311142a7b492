"""What each command family is called on a host. An empty name means that it is left out."""

import re
import shlex
from collections.abc import Iterable, Mapping

from attrs import evolve

from mushgm.installed import installed
from mushgm.systems.shadowrun.topics import SHADOWRUN_TOPICS
from mushgm.text.messages import Block, Heading, Kind, Table

Names = Mapping[str, str]

# The relay answers this family itself, so that a recorder can be stopped while mushgm is down.
RECORDER = "log"

_WORD = re.compile(r"[a-z][a-z0-9_-]{0,29}")
_MENTION = re.compile(r"(?<![\w+])\+([a-z]+)\b")
_TOPIC_LIST = re.compile(r"(\+help .{,30}one of: )([a-z, -]+)")
_PLAYERS_WORDS = (Kind.POSE, Kind.OOC, Kind.PAGE, Kind.ROLL, Kind.CHALLENGE)


class BadName(Exception):
    """The text is one line for staff."""


def usual_name(family: str) -> str:
    return "+gmhelp" if family == "help" else f"+{family}"


def choose(
    families: Iterable[str],
    *,
    prefix: str = "",
    renames: Iterable[str] = (),
    without: Iterable[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """Each rename is `family=name`. A leading + and the case of the letters do not matter.

    `aliases` gives the family behind each second name, which is left out along with it.
    """
    aliases = aliases or {}
    families = [*families, *aliases]
    start = f"+{_word(prefix)}" if prefix else ""
    names = {family: start + family if start else usual_name(family) for family in families}
    for rename in renames:
        family, equals, name = rename.partition("=")
        if not equals:
            raise BadName(f"{rename!a} does not give the new name. Write --rename roll=dice")
        names[_family(family, names)] = f"+{_word(name)}"
    for family in without:
        names[_family(family, names)] = ""
    names |= {alias: "" for alias, family in aliases.items() if not names[family]}
    for name in filter(None, names.values()):
        if len(sharing := [family for family in names if names[family] == name]) > 1:
            raise BadName(f"{' and '.join(sharing)} would both be called {name}. Rename one.")
    return names


def softcode_command(kind: str, bot: str, names: Names) -> str:
    """The shell command that makes softcode with these names."""
    words = ["mushgm", "softcode", kind, "--bot", bot]
    for family, name in names.items():
        if name != usual_name(family):
            words += ["--rename", f"{family}={name[1:]}"] if name else ["--without", family]
    return shlex.join(words)


def renamed(block: Block, names: Names) -> Block:
    """The block with the host's names in its hints, and no row or topic for a command left out."""

    def name(text: str) -> str:
        return _MENTION.sub(lambda found: names.get(found[1]) or found[0], text)

    def is_offered(row: tuple[str, ...]) -> bool:
        found = _MENTION.match(row[0])
        return not found or names.get(found[1]) != ""

    def topics(found: re.Match[str]) -> str:
        gone = _topics_left_out(names)
        return found[1] + ", ".join(topic for topic in found[2].split(", ") if topic not in gone)

    if isinstance(block, Table):
        return evolve(block, rows=tuple(tuple(map(name, r)) for r in block.rows if is_offered(r)))
    if isinstance(block, Heading) or block.kind not in _PLAYERS_WORDS:
        return evolve(block, text=name(_TOPIC_LIST.sub(topics, block.text)))
    return block


def own_line(family: str, text: str, names: Names) -> str:
    """What a host's player would have typed on mushgm's own port."""
    if family == "help":
        asked, slash, switch = text.strip().lower().removeprefix("+").partition("/")
        for other, name in names.items():
            if name == f"+{asked}" and other == RECORDER:
                return "+help recorder"
            if name == f"+{asked}" != f"+{other}":
                return f"+help +{other}{slash}{switch}"
    return f"+{family}{text}"


def _topics_left_out(names: Names) -> set[str]:
    # Some topics are all prose, so their commands cannot say whose they are.
    owners = {"recorder": {RECORDER}} | {topic.name: {"sr"} for topic in SHADOWRUN_TOPICS}
    for topic in installed().topics:
        if topic.commands:
            owners[topic.name] = {command.family.removeprefix("+") for command in topic.commands}
    return {topic for topic, its in owners.items() if all(names.get(each) == "" for each in its)}


def _word(text: str) -> str:
    word = text.strip().lower().removeprefix("+")
    if not _WORD.fullmatch(word):
        raise BadName(
            f"{text!a} cannot be in a command's name. "
            "Use a letter, then up to 29 letters, digits, - or _."
        )
    return word


def _family(text: str, names: Names) -> str:
    word = _word(text)
    for family in names:
        if word in (family, usual_name(family)[1:]):
            return family
    raise BadName(f"There is no +{word}. The commands are: {', '.join(names)}.")
