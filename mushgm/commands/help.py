"""+help, drawn from the command table."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from mushgm.core.engine import habits
from mushgm.core.engine.suggestions import is_open_to, is_slip, suggestion
from mushgm.core.engine.system_context import SystemContext
from mushgm.core.model.command import Command, Role, Topic
from mushgm.core.model.system import System
from mushgm.core.model.values import Refusal
from mushgm.core.state.call import Call
from mushgm.core.state.command_names import offers, offers_topic
from mushgm.text.messages import BLANK, Block, Heading, Table, paragraph
from mushgm.text.phrases import quoted

from .characters import npc_example
from .help_search import search
from .scenes import setting_help

TOPIC = Topic(
    "help",
    "Help",
    """Commands, stats and names ignore case. A name may be cut short, as long as it can mean only
one thing. A command that is refused rolls no dice and changes nothing.""",
)

STEPS = 5
_MOST_FOUND = 6
# These make up the number, for rules that name fewer steps of their own.
_PLAYER_STEPS = {
    "+roll 2d6+4": "Roll dice.",
    "+round": "See the board.",
    "+scene/join": "Join the scene.",
    "+scene/away": "Step out for a while.",
    "+recall": "Read what you missed.",
}
_GM_STEPS = {
    "+scene/start <title>": "Start a scene, as its GM.",
    "+scene/add all": "Add everyone here.",
    "+round/brief": "See what has happened, before you write.",
    "+round/undo": "Take back a mistake.",
    "+scene/end": "End the scene.",
}
_FOR_PLAYERS = ("player", "players", "play", "start", "basics", "newbie", "commands", "topics")
_FOR_GMS = ("gm", "gms", "gming", "game master", "dm", "st", "storyteller")
_ROLE_MARKS = {Role.ANYONE: "", Role.GM: "GM: ", Role.FIRST_GM: "GM: ", Role.STAFF: "Staff: "}


@TOPIC.command(
    Role.ANYONE,
    {
        "+help": "First steps, and the topics.",
        "+help <command, topic or word>": "Read about it, or search for it.",
    },
    example="+help +roll",
    aliases=("help",),
)
def show_help(call: Call) -> None:
    wanted = call.args[:200].lower().replace(" /", "/").replace("/ ", "/")
    topics = {topic.name: topic for topic in _topics(call)}
    titled = (each for each in topics.values() if " " in wanted and wanted in each.title.lower())
    if topic := topics.get(wanted) or next(titled, None):
        call.tell(*_topic_page(call, topic))
    elif topic := _summary_of(call, wanted):
        call.tell(*_text_of(topic))
    elif not wanted or wanted in _FOR_PLAYERS:
        call.tell(*_first_page(call))
    elif wanted in _FOR_GMS:
        call.tell(*_gms_page(call))
    elif commands := _commands_called(call, wanted.split()[0]):
        call.tell(*_command_page(call, commands))
    elif blocks := [*_search_page(call, wanted), *_settings(_rules(call), wanted)]:
        call.tell(*blocks)
    else:
        guess = next((name for name in topics if is_slip(wanted, name)), None)
        guess = guess or habits.nearest_to(call, wanted) or suggestion(call, wanted)
        advice = f"Did you mean: +help {guess.split()[0]}" if guess else "+help lists the topics."
        raise Refusal(f"There is no help on {quoted(wanted)}. {advice}")


def paragraphs(topic: Topic) -> list[str]:
    return [" ".join(part.split()) for part in topic.text.split("\n\n")]


def _host_names(call: Call) -> Mapping[str, str]:
    return call.world.host_names.get(call.actor.realm, {})


def _topics(call: Call) -> list[Topic]:
    """All that the typist's door has."""
    table, names = call.table, _host_names(call)
    return [
        topic
        for topic in table.topics
        if topic.doors.admit(call.actor.realm) and offers_topic(names, topic, table)
    ]


def _rules(call: Call) -> list[System[Any, Any]]:
    topics = _topics(call)
    return [s for s in habits.rules_in_use(call) if any(t is s.topics[0] for t in topics)]


def _topics_to_offer(call: Call, rules: list[System[Any, Any]]) -> list[Topic]:
    table = call.table
    return [
        topic
        for topic in _topics(call)
        if table.owner_of_topic(topic) in (None, *rules)
        and (call.actor.staff or not _is_mostly(topic, Role.STAFF))
    ]


def _is_mostly(topic: Topic, *roles: Role) -> bool:
    return 2 * sum(command.role in roles for command in topic.commands) > len(topic.commands)


def _is_for_gms(topic: Topic) -> bool:
    return _is_mostly(topic, Role.GM, Role.FIRST_GM)


def _steps(call: Call, own: Mapping[str, str], spare: Mapping[str, str]) -> Table:
    named = {step.split()[0] for step in own}
    steps = {**own, **{step: use for step, use in spare.items() if step.split()[0] not in named}}
    rows = [row for row in steps.items() if offers(_host_names(call), row[0])]
    return Table(("", ""), tuple(rows[:STEPS]))


def _first_page(call: Call) -> list[Block]:
    rules = _rules(call)
    topics = [t.name for t in _topics_to_offer(call, rules[:1]) if not _is_for_gms(t)]
    others = ", ".join(system.topics[0].name for system in rules[1:])
    return [
        Heading("To play"),
        _steps(call, rules[0].player_steps if rules else {}, _PLAYER_STEPS),
        Heading("To run a scene"),
        _steps(call, rules[0].gm_steps if rules else {}, _GM_STEPS),
        BLANK,
        paragraph("For more, type +help and a command, a topic or any word. GMs: +help gm", 2),
        paragraph(f"Topics: {', '.join(topics)}.", 2),
        *([paragraph(f"Other rules: {others}.", 2)] if others else ()),
    ]


def _gms_page(call: Call) -> list[Block]:
    rules = _rules(call)[:1]
    topics = [
        topic
        for topic in _topics_to_offer(call, rules)
        if any(command.role in (Role.GM, Role.FIRST_GM) for command in topic.commands)
    ]
    return [
        Heading("To run a scene"),
        _steps(call, rules[0].gm_steps if rules else {}, _GM_STEPS),
        Heading("Topics for GMs"),
        _titles(topics),
    ]


def _text_of(topic: Topic) -> list[Block]:
    return [Heading(topic.title), paragraph("\n\n".join(paragraphs(topic)))]


def _summary_of(call: Call, name: str) -> Topic | None:
    """The rules of a system that shares its topics with another, and so is asked for by name."""
    systems = (each for each in call.table.systems if each.name == name)
    return next((t for system in systems for t in system.topics if t.name == "rules"), None)


def _topic_page(call: Call, topic: Topic) -> list[Block]:
    system = call.table.owner_of_topic(topic)
    if system and topic.text_for:
        text = topic.text_for(SystemContext(system, call))
        blocks = _text_of(evolve(topic, text=text))
    else:
        blocks = _text_of(topic)
    if commands := _usable(call, (each for each in topic.commands if not each.twin_of)):
        blocks += BLANK, _forms(commands), *_in_these_rules(call, commands)
    if system and topic is system.topics[0] and not system.topics[1:]:
        blocks += _settings([system])
    if system and topic is system.topics[0] and system.topics[1:]:
        names = ", ".join(each.name for each in system.topics[1:] if each in _topics(call))
        blocks.append(paragraph(f"More topics of {system.title}: {names}.", 2))
    return blocks


def _usable(call: Call, commands: Iterable[Command]) -> list[Command]:
    return [each for each in commands if call.table.has(each) and is_open_to(call, each)]


def _commands_called(call: Call, word: str) -> list[Command]:
    """A family's name brings its switches too."""
    table = call.table
    meant = habits.same_as(call, word, bare=True) or word
    for name in (word, f"+{word}", f"@{word}", meant.lower()):
        names = {command.name for command in table.named(name)} | {name}
        if found := _usable(call, (c for c in table.commands if {c.name, c.family} & names)):
            return found
    return []


def _command_page(call: Call, commands: list[Command]) -> list[Block]:
    first = commands[0]
    topics = [t.name for t in call.table.topics if any(c in t.commands for c in commands)]
    examples = [c.example for c in commands if c.example != c.name]
    example = [paragraph(f"Example: {examples[0]}", 2)] if examples else []
    title = first.name if all(c.name == first.name for c in commands) else first.family
    see_also = ", ".join(f"+help {name}" for name in topics)
    body = [_forms(commands), *(_in_these_rules(call, commands) or example)]
    return [Heading(title), *body, *[paragraph(f"See also: {see_also}", 2)] * bool(topics)]


def _in_these_rules(call: Call, commands: list[Command]) -> list[Block]:
    """What the scene's rules add to the core's commands."""
    names = {command.name for command in commands}
    if "+npc" in names:
        return [paragraph(f"Example: {npc_example(call)}", 2)]
    return _settings(_rules(call)[:1]) if names == {"+scene/set"} else []


def _settings(rules: list[System[Any, Any]], only: str = "") -> list[Block]:
    rows = tuple(
        setting_help(name, system)
        for system in rules
        for name in system.settings
        if only in ("", name)
    )
    return [BLANK, Table(("", ""), tuple((form, f"GM: {use}") for form, use in rows))] * bool(rows)


def _search_page(call: Call, wanted: str) -> list[Block]:
    rules, table = _rules(call), call.table
    topics, commands = search(wanted, _topics_to_offer(call, rules))
    topics.sort(key=lambda topic: table.owner_of_topic(topic) in rules[1:])
    if not topics:
        others = search(wanted, _topics(call)).topics[:_MOST_FOUND]
        return [paragraph("That is outside this scene's rules:"), _titles(others)] if others else []
    if len(topics) == 1:
        return _topic_page(call, topics[0])
    commands = _usable(call, commands)
    few: list[Block] = [BLANK, _forms(commands)] if 0 < len(commands) <= _MOST_FOUND else []
    heading = Heading(f"Help on {quoted(wanted)}")
    return [heading, _titles(topics[:_MOST_FOUND]), *few]


def _titles(topics: list[Topic]) -> Table:
    return Table(("", ""), tuple((f"+help {topic.name}", topic.title) for topic in topics))


def _forms(commands: list[Command]) -> Table:
    rows = tuple(
        (form, _ROLE_MARKS[command.role] + meaning)
        for command in commands
        for form, meaning in command.forms.items()
    )
    return Table(("", ""), rows)
