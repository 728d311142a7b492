"""Hiding. Rolls go to the hider and the GMs, and no label of a change names them."""

from attrs import evolve

from mushgm.plugin import BadValue, Refusal, Role, Topic, assignment, listed, some_of
from mushgm.rules.shadowrun.combat import LastTest
from mushgm.rules.shadowrun.modifiers import GROUP_OF
from mushgm.rules.shadowrun.ranges import RANGE_CLASSES, Band
from mushgm.rules.shadowrun.scene import Character, Reveal
from mushgm.rules.shadowrun.stealth import book_sneak, house_sneak

from .characters import group, split_actor
from .events import Said, rolled
from .kinds import Shadowrun
from .playing import SECRET_CHANGE, note_test, wounds_of
from .reading import Options, read_options
from .refusals import explained
from .wording import report, sneak_text

TOPIC = Topic(
    "stealth",
    "Shadowrun: stealth",
    f"""A hider rolls Stealth once a scene. The TN to spot them is the range band's, plus their
successes, plus modifiers. One success is a hint, two the kind of thing, three a clear look.

The range classes are {listed(RANGE_CLASSES)}. Thick woods suit shotgun, a corridor heavypistol,
and open ground sniper. A GM sees who hides, and who has seen them, in +round/brief.""",
)

_SNEAK_WORDS = ("athletics", "book", *GROUP_OF)
# Poor light and air can make a hider clumsy. The other words would punish her for hiding well.
_HINDER_A_HIDER = ("light", "air")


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
    name, rest = split_actor(context, context.args, _SNEAK_WORDS)
    hiders, options = group(context, name or "me"), _sneak_options(rest)
    for hider in hiders:
        if context.state.hiding(hider).reveal:
            revealed = f"{hider.name} has been revealed, so Stealth counts for nothing."
            raise Refusal(f"{revealed} {_afresh(hider)}")
    for hider in hiders:
        _sneak(context, hider, options)


def _sneak(context: Shadowrun, hider: Character, options: Options) -> None:
    if held := context.state.hiding(hider).sneak:
        roll = f"Stealth {len(held.stealth.totals)}{sneak_text(held)}"
        context.tell(report(f"{hider.name} is already sneaking. {roll}", _afresh(hider)))
        return
    if "book" in options.words:
        sneak = book_sneak(hider.sheet, context.dice)
    else:
        modifiers = options.modifiers + wounds_of(context, hider.key)
        athletics = "athletics" in options.words
        sneak = house_sneak(hider.sheet, context.dice, modifiers, athletics=athletics)
    # With no dice there is nothing to hold, and the hider may only have forgotten the sheet.
    if size := len(sneak.stealth.totals):
        # A hider is not put on the roster, where everyone would see that something was rolled.
        context.keep(context.state.with_sneak(hider, sneak), SECRET_CHANGE, secret=True)
        test = None if sneak.book else LastTest(sneak.stealth, secret=True)
        note_test(context, hider, test, secret=True)
    fate = "held for the scene" if size else "so nothing is held"
    context.emit(
        Said.SNEAK,
        who=hider.key,
        to=(*context.gms, hider.key),
        size=size,
        score=sneak.score,
        result=f"{sneak_text(sneak)}, {fate}",
        **rolled(*((hider.key, roll) for roll in (sneak.stealth, sneak.athletics) if roll)),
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
    hiders = group(context, name, with_sheet=False)
    for hider in hiders:
        scene = scene.revealing(hider, Reveal.ALL if extent else Reveal.ALARM)
        context.emit(Said.REVEALED_TO_ALL if extent else Said.REVEALED, whom=hider.key)
    context.keep(scene, f"revealed {some_of((hider.name for hider in hiders), 'and')}")


@TOPIC.command(
    Role.GM,
    {"+sr/clear <who>": "Forget their Stealth roll, any reveal, and who has spotted them."},
    example="+sr/clear Ash",
)
def clear(context: Shadowrun) -> None:
    scene = context.state
    meant = group(context, context.args, with_sheet=False)
    hiders = [hider for hider in meant if hider.key in scene.hiders]
    if not hiders:
        name = meant[0].name
        raise Refusal(f"There is nothing to clear for {name}. +round/brief shows who hides.")
    for hider in hiders:
        context.keep(context.state.clearing(hider), "cleared a hidden test", secret=True)
        context.emit(Said.CLEARED, whom=hider.key, to=(*context.gms, hider.key))


def _sneak_options(text: str) -> Options:
    options = read_options(text, _SNEAK_WORDS)
    if "book" in options.words and options != Options(["book"]):
        raise BadValue("By the book, Stealth is an open test. It takes no other word or number.")
    words = [word for word in options.words if word in GROUP_OF]
    if misplaced := [word for word in words if GROUP_OF[word] not in _HINDER_A_HIDER]:
        raise BadValue(f"The GM adds {listed(misplaced)} to the watcher's TN, not to yours.")
    return options


def _afresh(hider: Character) -> str:
    return f"The GM can allow a new roll with: +sr/clear {hider.name}"
