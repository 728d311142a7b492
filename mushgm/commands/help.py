"""+help, drawn from the command table."""

from collections.abc import Iterable
from difflib import get_close_matches

from mushgm.core.call import Call
from mushgm.core.command import Command, Role, Topic
from mushgm.core.dispatch import nearest
from mushgm.core.renaming import offers, offers_topic
from mushgm.core.values import Refusal
from mushgm.text.messages import BLANK, Block, Heading, Table, paragraph
from mushgm.text.phrases import quoted

TOPIC = Topic(
    "help",
    "Help",
    """Commands, stats and names ignore case. A name may be cut short, as long as it can mean only
one thing. A command that is refused rolls no dice and changes nothing.""",
)

_FIRST_STEPS = (
    ("+roll 2d6+4", "Roll dice."),
    ("+pstats/set TAR=55 PIL=40 INT=70 SKL=85", "Make your sheet."),
    ("+roll vs <challenge>", "Take your action."),
    ("+defend", "Defend against an attack."),
    ("+round", "See the board."),
    ("+challenge Door (SKL 7)", "Start a scene, as its GM."),
)
_ROLE_MARKS = {Role.ANYONE: "", Role.GM: "GM: ", Role.FIRST_GM: "GM: ", Role.STAFF: "Staff: "}


@TOPIC.command(
    Role.ANYONE,
    {"+help": "First steps, and the topics.", "+help <command or topic>": "Read about it."},
    example="+help +roll",
    aliases=("help",),
)
def show_help(call: Call) -> None:
    table = call.world.registry
    names = call.world.host_names.get(call.actor.realm, {})
    topics = {
        topic.name: topic
        for topic in table.topics
        if topic.doors.admit(call.actor.realm) and offers_topic(names, topic, table)
    }
    wanted = call.args.lower().replace(" /", "/").replace("/ ", "/")
    if not wanted:
        steps = tuple(step for step in _FIRST_STEPS if offers(names, step[0]))
        call.tell(Heading("mushgm"), Table(("", ""), steps))
        call.tell(
            paragraph(f"For more, type +help and a command, or one of: {', '.join(topics)}.", 2)
        )
    elif topic := topics.get(wanted):
        call.tell(Heading(topic.title), paragraph("\n\n".join(paragraphs(topic))))
        if commands := _usable(call, topic.commands):
            call.tell(BLANK, _forms(commands))
    elif commands := _commands_called(call, wanted.split()[0]):
        call.tell(*_command_page(call, commands))
    else:
        command = wanted[:40] if wanted[0] in "+@" else f"+{wanted[:40]}"
        guess = next(iter(get_close_matches(wanted, topics, n=1)), None)
        guess = guess or nearest(table, command, call.actor.realm)
        advice = f"Did you mean: +help {guess}" if guess else "+help lists the topics."
        raise Refusal(f"There is no help on {quoted(wanted)}. {advice}")


def paragraphs(topic: Topic) -> list[str]:
    return [" ".join(part.split()) for part in topic.text.split("\n\n")]


def _usable(call: Call, commands: Iterable[Command]) -> list[Command]:
    names = call.world.host_names.get(call.actor.realm, {})
    return [c for c in commands if c.doors.admit(call.actor.realm) and offers(names, c.name)]


def _commands_called(call: Call, word: str) -> list[Command]:
    """A family's name brings its switches too."""
    table = call.world.registry
    for name in (word, f"+{word}", f"@{word}"):
        names = {command.name for command in table.named(name)} | {name}
        if found := _usable(call, (c for c in table.commands if {c.name, c.family} & names)):
            return found
    return []


def _command_page(call: Call, commands: list[Command]) -> list[Block]:
    first = commands[0]
    topics = [t.name for t in call.world.registry.topics if any(c in t.commands for c in commands)]
    examples = [c.example for c in commands if c.example != c.name]
    example = [paragraph(f"Example: {examples[0]}", 2)] if examples else []
    title = first.name if all(c.name == first.name for c in commands) else first.family
    see_also = ", ".join(f"+help {name}" for name in topics)
    return [Heading(title), _forms(commands), *example, paragraph(f"See also: {see_also}", 2)]


def _forms(commands: list[Command]) -> Table:
    rows = tuple(
        (form, _ROLE_MARKS[command.role] + meaning)
        for command in commands
        for form, meaning in command.forms.items()
    )
    return Table(("", ""), rows)
