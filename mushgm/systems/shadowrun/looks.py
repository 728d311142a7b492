"""+sr/spot, which only the GMs see, and +sr/noticed, which passes on how it went."""

import re

from attrs import frozen

from mushgm.plugin import BadValue, Refusal, Role, comma_list, listed
from mushgm.rules.shadowrun.modifiers import GROUP_OF
from mushgm.rules.shadowrun.pools import Pool, Roll
from mushgm.rules.shadowrun.ranges import Band
from mushgm.rules.shadowrun.scene import Character, NoRoll
from mushgm.rules.shadowrun.stealth import CLEAR_LOOK

from . import stealth
from .characters import group
from .events import Said, rolled
from .kinds import Shadowrun
from .playing import SECRET_CHANGE, wounds_of
from .reading import read_options, read_range
from .refusals import explained
from .wording import dice_text, range_text, rated_text, successes_text, target_text

TOPIC = stealth.TOPIC

MOST_LOOKS = 100

_HIDER_AND_DISTANCE = re.compile(r"(.+) at (.+)", re.IGNORECASE)
_NO_ROLL = {NoRoll.TOO_FAR: "Past extreme range", NoRoll.IN_PLAIN_SIGHT: "Revealed to all"}
_DEGREES = ("nothing", "a hint that something is there", "enough to tell what kind of thing it is")


@frozen
class Look:
    watcher: Character
    hider: Character
    plan: Pool | NoRoll


@frozen
class Looks:
    looks: list[Look]
    where: str
    tell: bool


def plan_looks(context: Shadowrun, text: str) -> Looks:
    scene = context.state
    left, _, right = text.partition("=")
    found = _HIDER_AND_DISTANCE.fullmatch(right)
    if found is None:
        raise BadValue('A spot needs a watcher, "=", a hider, "at" and a distance.')
    watchers, hiders = _side(context, left, with_sheet=True), _side(context, found[1])
    if both := [each for each in watchers if any(each.key == h.key for h in hiders)]:
        raise BadValue(f"{both[0].name} cannot be both the watcher and the hider.")
    if len(watchers) * len(hiders) > MOST_LOOKS:
        raise BadValue(f"One spot makes at most {MOST_LOOKS} tests.")
    awake = [each for each in watchers if scene.combat.health(each.key).conscious]
    if not awake:
        raise Refusal(f"{watchers[0].name} is unconscious.")
    distance, rest = read_range(found[2])
    options = read_options(rest, (*GROUP_OF, "tell"))
    looks: list[Look] = []
    for watcher in awake:
        modifiers = options.modifiers + wounds_of(context, watcher.key)
        looks += (
            Look(watcher, h, scene.plan_spot(watcher, h, distance, modifiers)) for h in hiders
        )
    by_the_book = all((sneak := scene.hiding(each).counting) and sneak.book for each in hiders)
    has_ranges = scene.terrain and not (by_the_book or isinstance(distance, Band))
    where = range_text(distance) + (f" ({scene.terrain} ranges)" if has_ranges else "")
    return Looks(looks, where, "tell" in options.words)


def no_roll_text(reason: NoRoll) -> str:
    return f"{_NO_ROLL[reason]}, so no roll = {successes_text(reason.value)}"


@TOPIC.command(
    Role.GM,
    {
        "+sr/spot <watchers>=<hiders> at <metres> <modifiers>": "Roll perception. Only GMs see it,"
        " unless you add tell."
    },
    example="+sr/spot Guard=Ash at 50 cover camo",
)
@explained
def spot(context: Shadowrun) -> None:
    plan, scene = plan_looks(context, context.args), context.state
    results = []
    for look in plan.looks:
        scene, result = scene.spot(look.watcher, look.hider, look.plan, context.dice)
        results.append((look, result))
    context.keep(scene, SECRET_CHANGE, secret=True)
    watchers = list(dict.fromkeys(look.watcher.key for look in plan.looks))
    hiders = list(dict.fromkeys(look.hider.key for look in plan.looks))
    context.emit(
        Said.SPOT if len(watchers) == 1 else Said.GROUP_SPOT,
        who=watchers,
        whom=hiders,
        details=_rows(results, several_hiders=len(hiders) > 1),
        to=context.gms,
        where=plan.where,
        **rolled(*((look.watcher.key, each) for look, each in results if isinstance(each, Roll))),
    )
    for watcher in watchers if plan.tell else ():
        seen = {
            look.hider.key: each.successes if isinstance(each, Roll) else each.value
            for look, each in results
            if look.watcher.key == watcher
        }
        _tell(context, watcher, seen)


@TOPIC.command(
    Role.GM,
    {
        "+sr/noticed <watchers>": "Tell them how well they have seen, without the TN or the dice.",
        "+sr/noticed <watchers>=<hiders>": "The same, of these hiders alone.",
    },
    example="+sr/noticed Ash=Guard",
)
def pass_on(context: Shadowrun) -> None:
    left, _, right = context.args.partition("=")
    hidings = context.state.hiders
    hiders = [each.key for each in _side(context, right)] if right.strip() else list(hidings)
    for watcher in _side(context, left):
        best = {hider: hidings[hider].spotted_by for hider in hiders if hider in hidings}
        seen = {hider: by[watcher.key] for hider, by in best.items() if watcher.key in by}
        if not seen:
            raise Refusal(f"{watcher.name} has made no such test. One is rolled with +sr/spot.")
        _tell(context, watcher.key, seen)


def _tell(context: Shadowrun, watcher: str, seen: dict[str, int]) -> None:
    """Only a clear look gives a name, and nothing tells how many hiders there are."""
    best = max(seen.values())
    clear = [context.name(hider) for hider, successes in seen.items() if successes >= CLEAR_LOOK]
    what = f"a clear look at {listed(clear)}" if clear else _DEGREES[best]
    context.emit(
        Said.NOTICED,
        whom=watcher,
        to=(*context.gms, watcher),
        successes=best,
        degree=f"{successes_text(best)}, {what}",
    )


def _side(context: Shadowrun, text: str, *, with_sheet: bool = False) -> list[Character]:
    names = comma_list(text) or [""]
    if len(names) > MOST_LOOKS:
        raise BadValue(f"One spot makes at most {MOST_LOOKS} tests.")
    side = (each for name in names for each in group(context, name, with_sheet=with_sheet))
    return list({each.key: each for each in side}.values())


def _rows(results: list[tuple[Look, Roll | NoRoll]], *, several_hiders: bool) -> list[str]:
    targets = {result.target if isinstance(result, Roll) else None for _, result in results}
    shared = targets.pop() if len(targets) == 1 else None
    rows = [target_text(shared)] if shared else []
    for look, result in results:
        pair = look.watcher.name + (f" for {look.hider.name}" if several_hiders else "")
        if isinstance(result, NoRoll):
            text = no_roll_text(result)
        elif shared:
            text = f"Intelligence {len(result.totals)}: {dice_text(result)}"
        else:
            text = rated_text("Intelligence", result)
        rows.append(f"{pair}, {text}" if len(results) > 1 else text)
    return rows
