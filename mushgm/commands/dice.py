"""+roll, in the open and in private."""

import re
from itertools import islice

from attrs import evolve

from mushgm.core.engine.system_context import contexts
from mushgm.core.model.arguments import number
from mushgm.core.model.command import Role, Topic
from mushgm.core.model.events import line_of
from mushgm.core.model.roll_request import Manner, RollRequest, expression_of, read_roll
from mushgm.core.model.values import CHARACTER, Refusal
from mushgm.core.people.plain_rolls import roll_freely
from mushgm.core.scene.matching import anyone, nearby
from mushgm.core.scene.visibility import LINES_SEARCHED, recent_rolls
from mushgm.core.state.call import Call, Said
from mushgm.rules.dice.faults import MAX_EXPLODING_DICE, MAX_REPEATS
from mushgm.store.journal import Entry
from mushgm.text.messages import Heading, note
from mushgm.text.phrases import quoted, span
from mushgm.text.typed_roll import several_rolls

TOPIC = Topic(
    "dice",
    "Dice",
    """A roll is dice and numbers, such as 2d6+4, d20 or (2d6+1d4)*2. Words after it are a note.

After dice, kh3 keeps the highest three, kl1 the lowest one, and dl1 or dh1 drops one. A ! rolls
each top face again and adds it. r1 rerolls ones, and ro1 does so once. min2 and max5 bound a face.
>=7 counts the dice that reach 7, and f1 then takes one off for each 1.

d20 adv keeps the higher of two, and dis the lower. 4dF is Fate dice. 1d6[fire] has a label. 3#2d6
makes the same roll three times, and d20+2, d8+2 makes two rolls.

The faces come from the operating system's randomness, and nobody can set them.""",
)

MOST_LISTED = 50
MOST_ROLLS = 5
_LISTED_BY_DEFAULT = 10
_NO_NOTE = re.compile(r"[-+]? ?d?[0-9]\S{0,30}(?: [-+] ?[0-9]{1,9})?(?<![a-z])", re.IGNORECASE)


@TOPIC.command(
    Role.ANYONE,
    {
        "+roll <dice>": "Roll for the room to see.",
        "+roll": "Roll 2d6.",
        "+roll <stat>": "Roll the game's dice with your stat. Add +1 for a bonus.",
        "+roll <roll> vs <TN>": "Roll with a verdict. It is no action in a scene.",
        "+roll <roll> vs <challenge>": "Take your action for the round, with a stat or the dice.",
        "+roll <stat> vs <player>": "Open a contest, which their next roll of a stat settles.",
        "+roll vs <challenge>": "Take your action with your best allowed stat.",
        "+roll <roll> <note>": "Say the note out of character, then roll. It may name your foe.",
        "+roll <roll>=<note>": "The same, for a note that could be taken for more of the roll.",
    },
    example="+roll 2d6+4",
)
def roll_in_the_open(call: Call) -> None:
    _roll(call, Manner.OPEN)


@TOPIC.command(
    Role.ANYONE,
    {
        "+roll/free <roll>": "Roll without it ever counting in a scene.",
        "+roll/free": "The same, 2d6.",
    },
    example="+roll/free 2d6+2",
)
def roll_free(call: Call) -> None:
    _roll(call, Manner.FREE)


@TOPIC.command(
    Role.ANYONE,
    {"+roll/private <roll>": "Roll for your own eyes.", "+roll/private": "The same, 2d6."},
    example="+roll/private d100",
)
def roll_privately(call: Call) -> None:
    _roll(call, Manner.PRIVATE)


@TOPIC.command(
    Role.ANYONE,
    {"+roll/gm <roll>": "Roll for you and the scene's GMs.", "+roll/gm": "The same, 2d6."},
    example="+roll/gm 2d6+1 vs 9",
)
def roll_for_the_gms(call: Call) -> None:
    if call.scene is None:
        raise Refusal("There is no scene here, so no GM to show. For yourself: +roll/private 2d6")
    _roll(call, Manner.GM)


@TOPIC.command(
    Role.ANYONE,
    {
        "+roll/last": "The room's true recent rolls, with their faces.",
        "+roll/last <name or count>": "One character's, or that many.",
    },
    example="+roll/last Ann",
)
def list_rolls(call: Call) -> None:
    if call.args and not call.args.lstrip("+-").isdigit():
        rolls = _rolls_of(call, call.args)
    else:
        count = number(call.args, "The count", 1, MOST_LISTED) if call.args else _LISTED_BY_DEFAULT
        rolls = recent_rolls(call.world, call.place, call.actor, count)
    if not rolls:
        call.tell("There are no recent rolls to show.")
        return
    call.tell(Heading(f"True rolls in {call.place.room.name}"))
    for entry in rolls:
        faces = f" Dice: {entry.detail}" if entry.detail else ""
        by = Said.ROLLED_BY.text(who=call.name(entry.author))
        if entry.author not in _rollers(entry) and call.name(entry.author) not in entry.text:
            faces += f" {by}"
        call.tell(note(f"{span(call.now - entry.at):>3} ago: {entry.text}{faces}"))


def _rolls_of(call: Call, typed: str) -> list[Entry]:
    rolls = recent_rolls(call.world, call.place, call.actor, LINES_SEARCHED)
    # A character may be a secret, so a player can name only those whose rolls they have seen.
    characters = [
        person
        for entry in rolls
        if entry.event and CHARACTER in entry.event
        for person in _rollers(entry)
        if person.startswith(CHARACTER)
    ]
    if call.scene and call.is_gm:
        characters += [character.id for character in call.scene.common.characters]
    person = anyone(call, typed, dict.fromkeys((*nearby(call), *characters)))
    theirs = (entry for entry in reversed(rolls) if person in _rollers(entry))
    return list(islice(theirs, _LISTED_BY_DEFAULT))[::-1]


def _rollers(entry: Entry) -> tuple[str, ...]:
    event = line_of(entry).event
    return event.who if event else ()


def _roll(call: Call, manner: Manner) -> None:
    request = read_roll(call.raw, manner=manner)
    if rolls := several_rolls(call.raw):
        _roll_each(call, [read_roll(each, manner=manner) for each in rolls], request.after_equals)
        return
    if request.target and not request.may_count:
        raise call.mistake("That roll never counts in a scene, so only a TN can follow vs.")
    if not _is_taken_by_a_system(call, request):
        if request.target:
            expression_of(request)  # A fault in the dice comes first.
            raise call.mistake("Only a TN can follow vs here.")
        roll_freely(call, request)
    if request.after_equals and _NO_NOTE.fullmatch(request.after_equals):
        call.tell(
            f"What follows = is a note, so {quoted(request.after_equals)} was no part of that"
            " roll. A bonus follows +, and a TN follows vs."
        )


def _roll_each(call: Call, requests: list[RollRequest], note: str) -> None:
    """All are checked before a die is drawn. None counts, since only one could be an action."""
    if len(requests) > MOST_ROLLS:
        raise call.mistake(f"One line has at most {MOST_ROLLS} rolls.")
    expressions = [expression_of(request) for request in requests]
    if any(request.target for request in requests):
        raise call.mistake("Several rolls never count in a scene, so only a TN can follow vs.")
    dice = sum(each.repeats * pool.count for each in expressions for pool in each.pools)
    if dice > MAX_EXPLODING_DICE or sum(each.repeats for each in expressions) > MAX_REPEATS:
        raise call.mistake("That is too many dice for one line. Make the rolls one at a time.")
    for request in (evolve(requests[0], after_equals=note), *requests[1:]):
        roll_freely(call, request)
    if call.scene and requests[0].may_count:
        call.tell("Several rolls on one line never count in a scene.")


def _is_taken_by_a_system(call: Call, request: RollRequest) -> bool:
    # Words after the dice may be a system's, as in `2d6 TAR` or `2d6+2 at Bob`.
    # So may any roll by someone whom a rival awaits.
    notes = call.place.passing_notes.items()
    is_awaited = any(held and person == call.me for (_, person), held in notes)
    says_more = (request.tail or is_awaited) and not (call.scene and call.scene.system)
    is_plain = request.is_notation and not (request.target or says_more)
    if call.scene or not is_plain:
        for context in contexts(call):
            if is_plain and not context.playing:
                break
            if context.system.on_roll(context, request):
                return True
    if not request.is_notation:
        call.require_usual_rules()
    return False
