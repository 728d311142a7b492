"""+sr/fall, +sr/jump and +sr/move."""

import re
from decimal import Decimal

from mushgm.plugin import BadValue, Refusal, Role, Topic, counted
from mushgm.rules.shadowrun import falling, jumping, movement
from mushgm.rules.shadowrun.falling import MAX_SURFACE, SURFACES, Fall
from mushgm.rules.shadowrun.pools import Modifier
from mushgm.rules.shadowrun.ranges import RANGE_CLASSES, band_at
from mushgm.rules.shadowrun.scene import Character

from .characters import acting, ids_of, take_part
from .events import Said
from .kinds import Shadowrun
from .reading import HIGHEST_TN, Options, read_metres, read_options
from .refusals import explained
from .wording import (
    base_damage_text,
    metres_text,
    net_text,
    rated_text,
    values_text,
    wound_text,
)

TOPIC = Topic(
    "falling",
    "Shadowrun: falls, jumps and moves",
    f"""A fall rolls a die for each metre against your Body and Athletics, and every two net
successes move the damage one level from Moderate. A surface moves both your TN and that level:
{values_text(SURFACES)}, or surface and a number from -2 to 2. The word noathletics drops that
pool, and a signed number changes only its TN.

A jump is (Athletics successes + Quickness + Strength - Body) / 2 metres long, or half that high.

A move's actions are complex (halfway), melee (at the end), or one or two of start, mid and end.""",
)

_FALL_WORDS = (*SURFACES, "noathletics", "book")
_JUMP_WORDS = ("standing", "book")


def plan_fall(context: Shadowrun, text: str) -> tuple[Character, Fall]:
    victim, rest = acting(context, text)
    metres, rest = read_metres(rest, "fall", falling.MAX_FALL)
    options = read_options(rest, _FALL_WORDS, {"surface": (-MAX_SURFACE, MAX_SURFACE)})
    if "book" in options.words:
        if options != Options(["book"]):
            raise BadValue("The book's fall is Body alone, so it takes no other word or number.")
        return victim, falling.book_fall(victim.sheet, metres)
    athletics = "noathletics" not in options.words
    if options.other and not athletics:
        raise BadValue("A number changes only the Athletics TN, so noathletics takes none.")
    return victim, falling.house_fall(
        victim.sheet,
        metres,
        _surface(options),
        athletics=athletics,
        athletics_modifier=options.other,
    )


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/fall <metres> <options>": "Roll a fall and its damage.",
        "+sr/fall <metres> book": "The same by the published rule.",
    },
    example="+sr/fall 4 grass",
)
@explained
def fall(context: Shadowrun) -> None:
    victim, plan = plan_fall(context, context.args)
    take_part(context, victim)
    landing = falling.land(plan, context.dice)
    rolls = [rated_text("Body", landing.body, may_fumble=landing.fumbled)]
    if plan.force.size:
        rolls.insert(0, rated_text("Fall", landing.force, may_fumble=False))
    if landing.athletics.totals:
        rolls.append(rated_text("Athletics", landing.athletics, may_fumble=landing.fumbled))
    boxes = f", {counted(landing.level.boxes, 'box', 'boxes')}" if landing.level else ""
    context.emit(
        Said.FALL,
        who=ids_of(victim),
        dice=landing.force.totals + landing.body.totals + landing.athletics.totals,
        name=victim.name,
        metres=metres_text(plan.metres).removesuffix(" m"),
        damage=base_damage_text(plan).removeprefix("Base damage "),
        details=(
            *rolls,
            f"{net_text(landing.net)}: {wound_text(landing.level, plan.track)}{boxes}",
        ),
    )


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/jump": "Roll a running jump.",
        "+sr/jump standing": "Jump with no run-up.",
        "+sr/jump book <metres>": "Try for that length by the published rule.",
    },
    example="+sr/jump standing",
)
@explained
def jump(context: Shadowrun) -> None:
    jumper, rest = acting(context, context.args, _JUMP_WORDS)
    words, wanted = _read_jump(rest)
    take_part(context, jumper)
    leap = jumping.jump(jumper.sheet, context.dice, standing="standing" in words, wanted=wanted)
    successes = leap.athletics.successes
    manner = " from standing" if leap.quickness is None else ""
    run_up = "" if leap.quickness is None else f"Quickness {leap.quickness} + "
    spring = f"{run_up}Strength {leap.strength} - Body {leap.body}"
    if wanted is None:
        workings = f"({successes} + {spring}) / 2"
    else:
        manner += f" for {metres_text(wanted)}, by the book"
        workings = f"(1 + {successes}/10) x ({spring}) / 2 rounded down"
    context.emit(
        Said.JUMP,
        who=ids_of(jumper),
        dice=leap.athletics.totals,
        name=jumper.name,
        manner=manner,
        result=rated_text("", leap.athletics).lstrip(),
        details=(
            f"{workings} = {metres_text(leap.length)} long or {metres_text(leap.height)} high",
        ),
    )


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/move <from> to <to> <actions> <class>": "Show how far from the target each action"
        " happens. A range class adds its band and TN."
    },
    example="+sr/move 20 to 2 start end heavypistol",
)
@explained
def move(context: Shadowrun) -> None:
    mover, rest = acting(context, context.args)
    start, rest = read_metres(re.sub("(?i)^from ", "", rest))
    if not rest.lower().startswith("to"):
        raise BadValue('A move needs "to" between its two distances.')
    end, rest = read_metres(rest[2:])
    words = read_options(rest, (*movement.ACTIONS, *RANGE_CLASSES), numbers=False).words
    classes = [word for word in words if word in RANGE_CLASSES]
    if len(classes) > 1:
        raise BadValue("Give one range class at most.")
    steps = movement.move(start, end, [word for word in words if word not in classes])
    places = (_step_text(step, classes[0] if classes else None) for step in steps)
    context.emit(Said.MOVE, who=ids_of(mover), name=mover.name, steps=", ".join(places))


def _surface(options: Options) -> Modifier | None:
    named = [Modifier(word, SURFACES[word]) for word in options.words if word in SURFACES]
    surfaces = named + [Modifier(*numbered) for numbered in options.values.items()]
    if len(surfaces) > 1:
        raise BadValue("Give one surface at most.")
    return surfaces[0] if surfaces and surfaces[0].value else None


def _read_jump(text: str) -> tuple[list[str], Decimal | None]:
    wanted = None
    if figure := re.search(r"[-+.]?[0-9]", text):
        if figure[0][0] in "+-":
            raise BadValue("A jump takes no modifier.")
        wanted, rest = read_metres(text[figure.start() :], "jump", HIGHEST_TN)
        text = f"{text[: figure.start()]} {rest}"
    words = read_options(text, _JUMP_WORDS, numbers=False).words
    if "book" not in words and wanted is not None:
        raise BadValue("The dice decide how far you go. Only a jump by the book takes a length.")
    if "book" in words and not wanted:
        raise Refusal("By the book, the TN is the length wanted. Example: +sr/jump book 4")
    return words, wanted


def _step_text(step: movement.Step, range_class: str | None) -> str:
    text = f"{step.action} at {metres_text(step.metres)}"
    if range_class is None or step.action == "melee":
        return text
    band = band_at(range_class, step.metres)
    return f"{text} ({band.name.lower()}, TN {band.value})" if band else f"{text} (out of range)"
