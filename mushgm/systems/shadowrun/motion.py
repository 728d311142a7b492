"""+sr/fall and +sr/move."""

import re
from decimal import Decimal

from mushgm.plugin import BadValue, Role, Topic
from mushgm.rules.shadowrun import attacks, falling, karma, movement
from mushgm.rules.shadowrun.combat import Route
from mushgm.rules.shadowrun.falling import MAX_SURFACE, SURFACES, Fall, Landing
from mushgm.rules.shadowrun.pools import Modifier
from mushgm.rules.shadowrun.ranges import RANGE_CLASSES, band_at
from mushgm.rules.shadowrun.scene import Character

from .characters import acting, require_single, scene_in, take_part
from .events import Said, rolled
from .kinds import Shadowrun
from .narration import conclude
from .playing import begin, keep, may_play, on_behalf, wounds_of
from .reading import Options, read_metres, read_options
from .refusals import explained
from .wording import base_damage_text, boxes_text, metres_text, net_text, rated_text, values_text

TOPIC = Topic(
    "falling",
    "Shadowrun: falls, jumps and moves",
    f"""A fall rolls a die for each metre against your Body and Athletics, and every two net
successes move the damage one level from Moderate. A surface moves both your TN and that level:
{values_text(SURFACES)}, or surface and a number from -2 to 2. The word noathletics drops that
pool, and a signed number changes only its TN.

A jump is (Athletics successes + Quickness + Strength - Body) / 2 metres long, or half that high.

A move's actions are complex (halfway), melee (at the end), or one or two of start, mid and end.
The word simple is start and end. Your next shots take their distances from the move.""",
)

_FALL_WORDS = (*SURFACES, "noathletics", "book")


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
        wounds=wounds_of(context, victim.key),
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
    keeps_wounds = scene_in(context).combat.keeps_wounds
    if keeps_wounds:
        require_single(context, victim.key)
    take_part(context, victim.key)
    landing = falling.land(plan, context.dice)
    rolls = [rated_text("Body", landing.body, may_fumble=landing.fumbled)]
    if plan.force.size:
        rolls.insert(0, rated_text("Fall", landing.force, may_fumble=False))
    if landing.athletics.totals:
        rolls.append(rated_text("Athletics", landing.athletics, may_fumble=landing.fumbled))
    context.emit(
        Said.FALL,
        who=victim.key,
        details=(*rolls, _outcome_text(victim, landing, bool(keeps_wounds))),
        metres=f"{plan.metres.normalize():f}",
        damage=base_damage_text(plan),
        net=landing.net,
        boxes=landing.level.boxes,
        **rolled(("", landing.force), (victim.key, landing.body), (victim.key, landing.athletics)),
    )
    if keeps_wounds or (victim.sheet.rating("karma") and may_play(context)):
        play = begin(context)
        karma.take_fall(play, victim.key, landing)
        conclude(context, play, on_behalf(context, "rolled a fall", victim.key))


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
    words = read_options(rest, (*movement.ACTIONS, "simple", *RANGE_CLASSES), numbers=False).words
    classes = [word for word in words if word in RANGE_CLASSES]
    if len(classes) > 1:
        raise BadValue("Give one range class at most.")
    actions = [word for word in words if word in movement.ACTIONS]
    if "simple" in words and not movement.SIMPLE_ACTIONS.keys() & actions:
        actions += ["start", "end"]
    steps = movement.move(start, end, actions)
    context.emit(
        Said.MOVE,
        who=mover.key,
        steps=", ".join(_step_text(step, classes[0] if classes else None) for step in steps),
        metres={step.action: float(step.metres) for step in steps},
    )
    if may_play(context) and (scene_in(context).combat.fight or mover.sheet.weapons):
        _keep_route(context, mover, abs(end - start), steps)


def _keep_route(
    context: Shadowrun, mover: Character, length: Decimal, steps: tuple[movement.Step, ...]
) -> None:
    play = begin(context, mover.key)
    route = Route(str(length), tuple(str(step.metres) for step in steps if step.action != "melee"))
    play.change(routes=play.combat.routes | {mover.key: route})
    keep(context, play, on_behalf(context, "moved", mover.key))
    rates = attacks.metres_a_pass(play, mover.key) if play.combat.fight else None
    if rates and length > rates[1]:
        context.tell(
            f"That is {metres_text(length)}, and {mover.name} can run {rates[1]} m in a pass.",
            to=(context.me, *context.gms),
        )


def _outcome_text(victim: Character, landing: Landing, keeps_wounds: bool) -> str:
    wound = boxes_text(landing.level, landing.fall.track)
    # Clients' triggers and saved transcripts know this line from scenes that keep no wounds.
    if landing.net > 0 and not keeps_wounds:
        return f"Net {landing.net:+}: {wound}"
    return f"{net_text(landing.net, 'the fall', victim.name)}. {wound[0].upper()}{wound[1:]}"


def _surface(options: Options) -> Modifier | None:
    named = [Modifier(word, SURFACES[word]) for word in options.words if word in SURFACES]
    surfaces = named + [Modifier(*numbered) for numbered in options.values.items()]
    if len(surfaces) > 1:
        raise BadValue("Give one surface at most.")
    return surfaces[0] if surfaces and surfaces[0].value else None


def _step_text(step: movement.Step, range_class: str | None) -> str:
    text = f"{step.action} at {metres_text(step.metres)}"
    if range_class is None or step.action == "melee":
        return text
    band = band_at(range_class, step.metres)
    return f"{text} ({band.name.lower()}, TN {band.value})" if band else f"{text} (out of range)"
