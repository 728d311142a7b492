"""+roll, in the open and in private."""

import re
from collections.abc import Callable

from mushgm.core.arguments import number, split_note
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic
from mushgm.core.matching import anyone
from mushgm.core.speech import chatter
from mushgm.core.values import Refusal
from mushgm.core.viewing import LINES_SEARCHED, recent_rolls
from mushgm.rules.dice.rolling import roll
from mushgm.rules.onfoot.state import Throw
from mushgm.systems.onfoot import counting
from mushgm.systems.onfoot.bout import Bout, ranking_in_force
from mushgm.systems.onfoot.roll_request import RollRequest, read_roll
from mushgm.text.dice import show_faces
from mushgm.text.messages import Heading, Kind, Line, books, note
from mushgm.text.phrases import span

TOPIC = Topic(
    "dice",
    "Dice",
    """A roll is a sum of dice and numbers, such as 2d6+4, d20 or 2d6+1d4-1.

After dice, kh3 keeps the highest three, kl1 the lowest one, and dl1 or dh1 drops one. A ! rolls
each top face again and adds it. >=7 counts the dice that reach 7. 4dF is Fate dice. 3#2d6 makes
the same roll three times.

The faces come from the operating system's randomness, and nobody can set them.""",
)

MOST_LISTED = 50
_LISTED_BY_DEFAULT = 10


@TOPIC.command(
    Role.ANYONE,
    {
        "+roll <dice>": "Roll for the room to see.",
        "+roll": "Roll 2d6.",
        "+roll <stat>": "Roll 2d6 plus your modifier. TAR+1 adds a bonus.",
        "+roll <roll> vs <TN>": "Roll with a verdict. It is no action in a scene.",
        "+roll <roll> vs <challenge>": "Take your action for the round, with a stat or 2d6+n.",
        "+roll vs <challenge>": "Take your action with your best allowed stat.",
        "+roll <roll>=<note>": "Say the note out of character, then roll.",
    },
    example="+roll 2d6+4",
)
def roll_in_the_open(call: Call) -> None:
    typed, remark = split_note(call.raw)
    request = read_roll(typed)
    if call.scene is None and not request.challenge:
        _roll_freely(call, request, remark, call.show)
        return
    with Bout(call) as bout:
        if not counting.count_if_meant(bout, request, remark):
            counting.after_free_roll(call, _roll_freely(call, request, remark, call.show), remark)


@TOPIC.command(
    Role.ANYONE,
    {
        "+roll/free <roll>": "Roll without it ever counting in a scene.",
        "+roll/free": "The same, 2d6.",
    },
    example="+roll/free 2d6+2",
)
def roll_free(call: Call) -> None:
    _roll_uncounted(call, call.show)


@TOPIC.command(
    Role.ANYONE,
    {"+roll/private <roll>": "Roll for your own eyes.", "+roll/private": "The same, 2d6."},
    example="+roll/private d100",
)
def roll_privately(call: Call) -> None:
    _roll_uncounted(call, _confider(call, "[Private]", ()))


@TOPIC.command(
    Role.ANYONE,
    {"+roll/gm <roll>": "Roll for you and the scene's GMs.", "+roll/gm": "The same, 2d6."},
    example="+roll/gm INT vs 9",
)
def roll_for_the_gms(call: Call) -> None:
    if call.scene is None:
        raise Refusal("There is no scene here, so no GM to show. For yourself: +roll/private 2d6")
    _roll_uncounted(call, _confider(call, "[GM only]", call.scene.gms))


@TOPIC.command(
    Role.ANYONE,
    {
        "+roll/last": "The room's true recent rolls, with their faces.",
        "+roll/last <name or count>": "One player's, or that many.",
    },
    example="+roll/last Ann",
)
def list_rolls(call: Call) -> None:
    count, roller = _LISTED_BY_DEFAULT, ""
    if call.args.lstrip("+-").isdigit():
        count = number(call.args, "The count", 1, MOST_LISTED)
    elif call.args:
        roller = anyone(call, call.args)
    rolls = recent_rolls(call.world, call.place, call.actor, LINES_SEARCHED if roller else count)
    if roller:
        # A defence rolled for someone is theirs, though the GM typed the command.
        own = re.compile(rf"{re.escape(call.name(roller))} [a-z]+s\b")
        rolls = [e for e in rolls if own.match(e.text) or (e.private and e.author == roller)]
    if not rolls:
        call.tell("There are no recent rolls to show.")
        return
    call.tell(Heading(f"True rolls in {call.place.room.name}"))
    for entry in rolls[-count:]:
        faces = f" Dice: {entry.detail}" if entry.detail else ""
        call.tell(note(f"{span(call.now - entry.at):>3} ago: {entry.text}{faces}"))


def _confider(call: Call, tag: str, gms: tuple[str, ...]) -> Callable[[Line], None]:
    def confide(line: Line) -> None:
        call.confide(Line(line.kind, f"{tag} {line.text}", line.detail), (call.actor.id, *gms))

    return confide


def _roll_uncounted(call: Call, show: Callable[[Line], None]) -> None:
    typed, remark = split_note(call.raw)
    request = read_roll(typed)
    if request.challenge:
        raise call.mistake("That roll never counts in a scene, so only a TN can follow vs.")
    _roll_freely(call, request, remark, show)


def _roll_freely(
    call: Call, request: RollRequest, remark: str, show: Callable[[Line], None]
) -> Throw | None:
    """Returns the throw if it was one that a GM could count."""
    expression = request.dice(ranking_in_force(call, call.actor.id) if request.stat else None)
    name = call.actor.name
    if remark:
        show(chatter(call, remark, may_pose=False))
    for _ in range(expression.repeats):
        rolled = roll(expression, call.world.dice)
        text = f"{name} rolls {expression.text}: {rolled.total}."
        show(Line(Kind.ROLL, text, show_faces(expression, rolled)))
        if request.tn is not None:
            verb = "succeeds" if rolled.total >= request.tn else "fails"
            show(books(f"{name} {verb} against TN {request.tn}."))
    if call.scene is None or (modifier := expression.two_d6_modifier) is None:
        return None
    return Throw((rolled.faces[0], rolled.faces[1]), modifier, request.stat)
