"""Hiding and looking. Rolls go to the hider and the GMs, and no label of a change names them."""

import re
from decimal import Decimal

from attrs import evolve, frozen

from mushgm.plugin import BadValue, Refusal, Role, Topic, assignment, listed
from mushgm.rules.shadowrun.modifiers import GROUP_OF
from mushgm.rules.shadowrun.pools import Pool, Roll
from mushgm.rules.shadowrun.ranges import RANGE_CLASSES, Band
from mushgm.rules.shadowrun.scene import Character, NoRoll, Reveal
from mushgm.rules.shadowrun.stealth import book_sneak, house_sneak

from .characters import acting, ids_of, named
from .events import Said
from .kinds import Shadowrun
from .reading import Options, read_metres, read_options
from .refusals import explained
from .wording import dice_text, metres_text, report, sneak_text, successes_text, target_text

TOPIC = Topic(
    "stealth",
    "Shadowrun: stealth",
    f"""A hider rolls Stealth once a scene. The TN to spot them is the range band's, plus their
successes, plus modifiers. One success is a hint, two the kind of thing, three a clear look.

The range classes are {listed(RANGE_CLASSES)}. Thick woods suit shotgun, a corridor heavypistol,
and open ground sniper. A GM sees who hides, and who has seen them, in +round/brief.""",
)

_SECRET_CHANGE = "made a hidden test"
_SNEAK_WORDS = ("athletics", "book", *GROUP_OF)
# Poor light and air can make a hider clumsy. The other words would punish her for hiding well.
_HINDER_A_HIDER = ("light", "air")
_HIDER_AND_DISTANCE = re.compile(r"(.+) at (.+)", re.IGNORECASE)
_NO_ROLL = {NoRoll.TOO_FAR: "Past extreme range", NoRoll.IN_PLAIN_SIGHT: "Revealed to all"}


@frozen
class Look:
    watcher: Character
    hider: Character
    metres: Decimal
    plan: Pool | NoRoll
    terrain: str | None  # None if it plays no part.

    @property
    def where(self) -> str:
        ranges = f" ({self.terrain} ranges)" if self.terrain else ""
        return f"{metres_text(self.metres)}{ranges}"


def plan_look(context: Shadowrun, text: str) -> Look:
    scene = context.state
    left, _, right = text.partition("=")
    found = _HIDER_AND_DISTANCE.fullmatch(right)
    if found is None:
        raise BadValue('A spot needs a watcher, "=", a hider, "at" and a distance.')
    watcher, hider = named(context, left), named(context, found[1])
    if watcher == hider:
        raise BadValue(f"{hider.name} cannot be both the watcher and the hider.")
    metres, rest = read_metres(found[2])
    plan = scene.plan_spot(watcher, hider, metres, read_options(rest, GROUP_OF).modifiers)
    sneak = scene.hiding(hider).counting
    return Look(watcher, hider, metres, plan, None if sneak and sneak.book else scene.terrain)


def no_roll_text(reason: NoRoll) -> str:
    return f"{_NO_ROLL[reason]}, so no roll = {successes_text(reason.value)}"


@TOPIC.command(
    Role.FIRST_GM,
    {"+sr/terrain <class>": "Choose the range class that fits the place."},
    example="+sr/terrain shotgun",
)
def set_terrain(context: Shadowrun) -> None:
    words = read_options(context.args, RANGE_CLASSES, numbers=False).words
    if len(words) != 1:
        raise BadValue("Give one range class.")
    context.start_scene()
    context.keep(evolve(context.state, terrain=words[0]), "set the terrain")
    limits = zip(Band, RANGE_CLASSES[words[0]], strict=True)
    bands = ", ".join(f"{band.name.lower()} {limit}" for band, limit in limits)
    context.emit(Said.TERRAIN, terrain=words[0], bands=bands)


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/sneak": "Roll Stealth, once for the scene. Only you and the GMs see it.",
        "+sr/sneak <modifiers> athletics": "The same with modifiers, help from Athletics, or both.",
        "+sr/sneak book": "The same by the published rule.",
    },
    example="+sr/sneak athletics +1",
)
@explained
def sneak(context: Shadowrun) -> None:
    if not context.in_scene:
        raise Refusal("Stealth is held for a scene. A GM starts one with: +sr/terrain shotgun")
    scene = context.state
    hider, rest = acting(context, context.args, _SNEAK_WORDS)
    options = _sneak_options(rest)
    hiding = scene.hiding(hider)
    afresh = f"The GM can allow a new roll with: +sr/clear {hider.name}"
    if hiding.reveal:
        raise Refusal(f"{hider.name} has been revealed, so Stealth counts for nothing. {afresh}")
    if hiding.sneak:
        held = f"{hider.name} is already sneaking. {sneak_text(hiding.sneak)}"
        context.tell(report(held, afresh))
        return
    if "book" in options.words:
        rolled = book_sneak(hider.sheet, context.dice)
    else:
        athletics = "athletics" in options.words
        rolled = house_sneak(hider.sheet, context.dice, options.modifiers, athletics=athletics)
    # With no dice there is nothing to hold, and the hider may only have forgotten the sheet.
    if rolled.stealth.totals:
        # A hider is not put on the roster, where everyone would see that something was rolled.
        context.keep(scene.with_sneak(hider, rolled), _SECRET_CHANGE, secret=True)
    fate = "held for the scene" if rolled.stealth.totals else "so nothing is held"
    context.emit(
        Said.SNEAK,
        who=ids_of(hider),
        dice=rolled.stealth.totals + (rolled.athletics.totals if rolled.athletics else ()),
        to=(*context.gms, *_player_of(hider)),
        name=hider.name,
        result=f"{sneak_text(rolled).removeprefix('Stealth ')}, {fate}",
    )


@TOPIC.command(
    Role.GM,
    {"+sr/spot <watcher>=<hider> at <metres> <modifiers>": "Roll perception. Only GMs see it."},
    example="+sr/spot Guard=Ash at 50 cover camo",
)
@explained
def spot(context: Shadowrun) -> None:
    look = plan_look(context, context.args)
    scene, result = context.state.spot(look.watcher, look.hider, look.plan, context.dice)
    context.keep(scene, _SECRET_CHANGE, secret=True)
    if isinstance(result, Roll):
        dice = f"Intelligence {len(result.totals)}: {dice_text(result)}"
        details = [target_text(result.target), dice]
    else:
        details = [no_roll_text(result)]
    context.emit(
        Said.SPOT,
        who=ids_of(look.watcher),
        whom=ids_of(look.hider),
        dice=result.totals if isinstance(result, Roll) else (),
        details=details,
        to=context.gms,
        name=look.watcher.name,
        hider=look.hider.name,
        where=look.where,
    )


@TOPIC.command(
    Role.GM,
    {
        "+sr/reveal <who>": "Raise the alarm. Their Stealth no longer counts.",
        "+sr/reveal <who>=all": "Put them in plain sight. Spotting them needs no roll.",
    },
    example="+sr/reveal Ash",
)
def reveal(context: Shadowrun) -> None:
    scene = context.state
    name, extent = assignment(context.args) if "=" in context.args else (context.args, "")
    if extent.lower() not in ("", "all"):
        raise BadValue('Only "all" can follow the "=".')
    hider = named(context, name)
    how = Reveal.ALL if extent else Reveal.ALARM
    context.keep(scene.revealing(hider, how), f"revealed {hider.name}")
    said = Said.REVEALED_TO_ALL if extent else Said.REVEALED
    context.emit(said, whom=ids_of(hider), name=hider.name)


@TOPIC.command(
    Role.GM,
    {"+sr/clear <who>": "Forget their Stealth roll, any reveal, and who has spotted them."},
    example="+sr/clear Ash",
)
def clear(context: Shadowrun) -> None:
    scene = context.state
    hider = named(context, context.args)
    if hider.key not in scene.hiders:
        raise Refusal(f"There is nothing to clear for {hider.name}. +round/brief shows who hides.")
    context.keep(scene.clearing(hider), "cleared a hidden test", secret=True)
    told = (*context.gms, *_player_of(hider))
    context.emit(Said.CLEARED, whom=ids_of(hider), to=told, name=hider.name)


def _sneak_options(text: str) -> Options:
    options = read_options(text, _SNEAK_WORDS)
    if "book" in options.words and options != Options(["book"]):
        raise BadValue("By the book, Stealth is an open test. It takes no other word or number.")
    words = [word for word in options.words if word in GROUP_OF]
    if misplaced := [word for word in words if GROUP_OF[word] not in _HINDER_A_HIDER]:
        raise BadValue(f"The GM adds {listed(misplaced)} to the watcher's TN, not to yours.")
    return options


def _player_of(character: Character) -> tuple[str, ...]:
    return (character.player,) if character.player else ()
