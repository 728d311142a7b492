"""+plot: a story that runs over many scenes, and keeps the books between them."""

import json
import re
from collections.abc import Iterator

from attrs import evolve

from mushgm.core.model.arguments import BadValue, on_or_off
from mushgm.core.model.command import Role, Topic
from mushgm.core.model.values import CLOCK, LOCAL, Refusal
from mushgm.core.plots import ending, holding, taking
from mushgm.core.plots.finding import find, plots_of, require_gm, require_open
from mushgm.core.plots.standing import standing
from mushgm.core.scene.changes import amend
from mushgm.core.scene.matching import anyone, match, people_list, person_among
from mushgm.core.scene.notifications import notify
from mushgm.core.state.call import Call
from mushgm.store.plots import LAST_SCENE, Held, Plot, Share
from mushgm.text.lookalikes import looks_official
from mushgm.text.messages import Table
from mushgm.text.names import name_key, name_problem, tidy_name
from mushgm.text.phrases import listed, quoted
from mushgm.text.typed import unquoted

from .plot_page import plot_page, share_text

TOPIC = Topic(
    "plots",
    "Plots",
    """A plot keeps the books from one scene to the next: wounds, lasting conditions, NPCs, foes
who survived, and clocks. Its GMs put a scene in it with +scene/set plot=Odessa. Players then arrive
as they left, and +npc Sayla or +challenge Dozle brings one back. Each is in one of its scenes at a
time, and loading an encounter heals nobody.

For a recap: +scene/set recap=<text>. For a scene that has ended, give its number, as in
+scene/set 12/recap=<text> or +scene/set 12/plot=Odessa.""",
)

MOST_OPEN = 20  # That one player has started.
MOST_STARTED = 200
MOST_GMS = 10
MOST_SHARES = 100
_SHARED = re.compile(r"saved drafts|\S+ encounters")  # Names of players' data.
_BEFORE = re.compile(r"(.+?)(?: ?= ?| before )#?([0-9]{1,9})", re.IGNORECASE)


@TOPIC.command(
    Role.ANYONE,
    {
        "+plot": "Where this scene's plot stands, or else list your plots.",
        "+plot <name>": "Its cast, and its latest scenes with their recaps.",
        "+plot <name> before <number>": "Its scenes before that one.",
    },
    example="+plot Odessa",
)
def show(call: Call) -> None:
    if earlier := _BEFORE.fullmatch(call.args):
        call.tell(*plot_page(call, find(call, earlier[1]), int(earlier[2])))
    elif call.args:
        call.tell(*plot_page(call, find(call, call.args), LAST_SCENE))
    elif plot := _the_one(call):
        call.tell(*plot_page(call, plot, LAST_SCENE))
    else:
        list_plots(call)


@TOPIC.command(Role.ANYONE, {"+plot/list": "List your plots."}, aliases=("+plots",))
def list_plots(call: Call) -> None:
    plots = plots_of(call.world, call.actor)[: 2 * MOST_OPEN]
    if not plots:
        call.tell("You have a part in no plot. To make one: +plot/start Odessa")
        return
    rows = tuple(
        (plot.name, f"#{plot.id}", listed(map(call.name, plot.gms)), _state(plot)) for plot in plots
    )
    call.tell(Table(("Plot", "Number", "GM", "State"), rows), f"To see one: +plot {plots[0].name}")


@TOPIC.command(
    Role.ANYONE,
    {"+plot/start <name>": "Make a plot, as its GM, or open again one that you ended."},
    example="+plot/start Odessa",
)
def start(call: Call) -> None:
    world, actor, name = call.world, call.actor, _name(call.args)
    if actor.guest:
        raise Refusal("A guest cannot keep a plot, as nothing of theirs lasts. Log in first.")
    old = _own_namesake(call, name)
    if old and old.ended is None:
        raise Refusal(f"You already have a plot called {old.name}. +plot {old.name} shows it.")
    started = list(
        filter(None, map(world.plots.get, world.plots.started_by(actor.realm, actor.id)))
    )
    if sum(each.ended is None for each in started) >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} open plots, the limit. +plot/end makes room.")
    if old:
        _keep(call, evolve(old, ended=None))
        call.tell(f"{old.name} is open again, as you left it.")
        return
    if len(started) >= MOST_STARTED:
        raise Refusal(f"You have started {MOST_STARTED} plots, the limit. Open an old one again.")
    world.plots.create(actor.realm, name, name_key(name), actor.id, call.now)
    call.tell(
        f"{name} is a plot, and you are its GM. To put a scene in it: +scene/set plot={name}",
        f"To share it with another GM: +plot/gm {name}=<player>",
    )


@TOPIC.command(
    Role.ANYONE,
    {"+plot/gm <plot>=<players>": "As its GM or staff, make co-GMs. They can read its logs."},
    example="+plot/gm Odessa=Hal",
)
def add_gms(call: Call) -> None:
    plot, names = _plot_and_rest(call, staff_too=True)
    people = dict.fromkeys(anyone(call, name) for name in people_list(call, names))
    for person in people:
        name = call.name(person)
        if call.scene and call.scene.common.character(person):
            raise Refusal(f"{name} is an NPC, and only a player can be a GM.")
        if person in plot.gms:
            raise Refusal(f"{name} is already a GM of {plot.name}.")
        if _is_a_guest(call, person):
            raise Refusal(f"{name} is a guest, and the next guest would have the plot too.")
        call.world.plots.add_gm(plot.id, person)
    if len(plot.gms) + len(people) > MOST_GMS:
        raise Refusal(f"A plot has at most {MOST_GMS} GMs. +plot/ungm makes room.")
    gms = _tell_its_scenes(call, plot)
    call.tell(f"{plot.name} is run by {listed(map(call.name, gms))}.")
    news = f"{call.actor.name} has made you a GM of the plot {plot.name}. See: +plot #{plot.id}"
    notify(call, (each for each in people if each != call.actor.id), news)


@TOPIC.command(
    Role.ANYONE,
    {"+plot/ungm <plot>=<player>": "As its GM or staff, take away someone's GM rights."},
    example="+plot/ungm Odessa=Hal",
)
def remove_gm(call: Call) -> None:
    plot, name = _plot_and_rest(call, staff_too=True)
    person = person_among(call, name, plot.gms, f"GM of {plot.name}")
    if len(plot.gms) == 1:
        raise Refusal("A plot needs a GM. Name another first, with +plot/gm, or use +plot/end.")
    call.world.plots.remove_gm(plot.id, person)
    if person == plot.starter != call.actor.id and call.actor.id in plot.gms:
        _keep(call, evolve(plot, starter=call.actor.id))
    call.tell(f"{plot.name} is run by {listed(map(call.name, _tell_its_scenes(call, plot)))}.")
    news = f"{call.actor.name} has taken you off the GMs of the plot {plot.name}."
    notify(call, {person} - {call.actor.id}, news)


@TOPIC.command(
    Role.ANYONE,
    {"+plot/share <plot>=<name>": "Give its GMs one of your encounters or saved drafts."},
    example="+plot/share Odessa=heist",
)
def share(call: Call) -> None:
    plot, typed = _plot_and_rest(call)
    plots, mine = call.world.plots, list(_shareable(call))
    if not mine:
        raise Refusal("You have no encounter or saved draft. See +help preparing, or +help drafts.")
    name = match(typed, {name_key(e.name): e.name for e in mine}, "encounter or draft of yours")
    new = [each for each in mine if name_key(each.name) == name]
    old = plots.shares(require_open(plot).id)
    for each in old:
        if any(each.data == n.data and each.person != n.person for n in new) and (
            name_key(each.name) == name
        ):
            raise Refusal(f"{plot.name} already has {share_text(call, each)}. Rename yours.")
    if len({*old, *new}) > MOST_SHARES:
        raise Refusal(f"A plot's GMs can share {MOST_SHARES} things. +plot/drop makes room.")
    for each in new:
        plots.share(plot.id, each)
    call.tell(f"The GMs of {plot.name} can now load {new[0].name}, as you change it too.")


@TOPIC.command(
    Role.ANYONE,
    {"+plot/rest <plot>=<names or all>": "Heal them between scenes. All leaves out foes."},
    example="+plot/rest Odessa=Ann, Bob",
)
def rest(call: Call) -> None:
    plot, names = _plot_and_rest(call)
    world = call.world
    cast = [each for each in world.plots.cast(plot.id) if not each.id.startswith(CLOCK)]
    if names.lower() in ("all", "everyone"):
        chosen = [each for each in cast if not each.name or holding.traveller_in(each).seated]
        with world.scenes.read_once():
            busy = [each for each in chosen if _is_playing(call, each)]
    else:
        known = {each: each.name or call.name(each.id) for each in cast}
        typed = people_list(call, names)
        chosen, busy = [match(each, known, f"one in {plot.name}") for each in typed], []
    rested = []
    with world.scenes.read_once():
        for held in dict.fromkeys(each for each in chosen if each not in busy):
            traveller = holding.overnight(world, taking.withdraw(call, plot, held), rested=True)
            words = standing(world, call.place, traveller, for_gm=True)
            world.plots.put(plot.id, holding.row_for(traveller, None, words, held.makers))
            rested.append(f"{held.name or call.name(held.id)}{words and f' ({words})'}")
    if not (rested or busy):
        raise Refusal(f"{plot.name} holds nobody to rest yet.")
    call.tell(*[f"Rested: {listed(rested)}."] * bool(rested))
    if busy:
        playing = listed(each.name or call.name(each.id) for each in busy)
        call.tell(f"Not rested, being in a scene: {playing}.")


@TOPIC.command(
    Role.ANYONE,
    {"+plot/drop <plot>=<names>": "Forget these of its cast, or stop sharing something."},
    example="+plot/drop Odessa=Guard, Door",
)
def drop(call: Call) -> None:
    plot, names = _plot_and_rest(call)
    plots = call.world.plots
    known: dict[Held | Share, str] = {e: e.name or call.name(e.id) for e in plots.cast(plot.id)}
    known |= {each: each.name for each in plots.shares(plot.id)}
    for each in dict.fromkeys(
        each for typed in people_list(call, names) for each in _exactly(typed, known, plot)
    ):
        if isinstance(each, Share):
            plots.unshare(plot.id, each)
            call.tell(f"{plot.name} no longer has {share_text(call, each)}.")
            continue
        taking.withdraw(call, plot, each)
        ending.drop(call.world, plot, each.key)
        call.tell(f"{plot.name} forgets {known[each]}{each.standing and f' ({each.standing})'}.")


@TOPIC.command(
    Role.ANYONE,
    {
        "+plot/set <plot>/fresh=<on or off>": "Make each encounter begin with everyone whole.",
        "+plot/set <plot>/name=<new name>": "Rename it.",
    },
    example="+plot/set Odessa/fresh=on",
)
def set_field(call: Call) -> None:
    found = re.fullmatch(r"(?:(.+?) ?[/ ] ?)?(fresh|name|title) ?[= ] ?(.+)", call.args, re.I)
    if found is None:
        raise BadValue("A plot has the fields fresh and name.")
    plot = require_gm(call, find(call, found[1]) if found[1] else _the_one_meant(call))
    if found[2].lower() == "fresh":
        fresh = on_or_off(found[3], "Fresh")
        _keep(call, evolve(plot, fresh=fresh))
        call.tell(
            f"In {plot.name}, loading an encounter heals {'everyone' if fresh else 'nobody'}."
        )
        return
    name = _name(found[3])
    if (other := _own_namesake(call, name)) and other.id != plot.id:
        raise Refusal(f"You already have a plot called {other.name}.")
    _keep(call, evolve(plot, name=name))
    call.tell(f"{plot.name} is now called {name}.")


@TOPIC.command(
    Role.ANYONE,
    {"+plot/end <plot>": "As its GM or staff, close it. Its record is kept."},
    example="+plot/end Odessa",
)
def end(call: Call) -> None:
    world, plot = call.world, require_open(find(call, call.args))
    if not call.actor.staff:
        require_gm(call, plot)
    if rooms := world.plots.rooms_under_way(plot.id):
        number = world.scenes.latest_in(rooms[0])
        raise Refusal(f"Scene {number} of {plot.name} is under way. First: +scene/end {number}")
    if world.plots.scene_count(plot.id):
        _keep(call, evolve(plot, ended=call.now))
        call.tell(f"{plot.name} is ended. If that was a slip: +plot/start {plot.name}")
    else:
        world.plots.delete(plot.id)
        call.tell(f"{plot.name} had no scenes, so it is deleted.")


def _the_one(call: Call) -> Plot | None:
    """The plot of the scene here, if the typist has a part in it, or else their only open one."""
    mine = plots_of(call.world, call.actor)
    here = [each for each in mine if call.scene and each.id == call.scene.record.plot]
    found = here or [each for each in mine if each.ended is None]
    return found[0] if len(found) == 1 else None


def _the_one_meant(call: Call) -> Plot:
    if (plot := _the_one(call)) is None:
        raise BadValue("Name the plot too.")
    return plot


def _plot_and_rest(call: Call, *, staff_too: bool = False) -> tuple[Plot, str]:
    """The plot's name may be left out, if only one can be meant."""
    typed, sign, rest = (each.strip() for each in call.args.partition("="))
    if sign and not (typed and rest):
        raise BadValue('Something is needed on each side of an "=".')
    plot = find(call, typed) if sign else _the_one_meant(call)
    if not sign and name_key(typed).startswith(name_key(plot.name)):
        rest = typed[len(plot.name) :].strip(" :,")
        if not rest:
            raise BadValue('That needs an "=" and a name after the plot\'s.')
    return plot if staff_too and call.actor.staff else require_gm(call, plot), rest or typed


def _exactly(typed: str, known: dict[Held | Share, str], plot: Plot) -> list[Held | Share]:
    """What is forgotten is lost, so a few letters will not do."""
    if found := [each for each, name in known.items() if name_key(name) == name_key(typed)]:
        return found[:1]
    name = known[match(typed, known, f"one in {plot.name}")]
    raise Refusal(f"Nothing is dropped, as that needs the whole name. Is {quoted(typed)} {name}?")


def _is_playing(call: Call, held: Held) -> bool:
    home = holding.holder(call.world, held)
    return home is not None and taking.is_busy(call, held, home)


def _is_a_guest(call: Call, person: str) -> bool:
    here = call.place.present.get(person)
    visitor = call.world.online.get(person) if call.actor.realm == LOCAL else None
    return bool((here and here.guest) or (visitor and visitor.actor.guest))


def _name(typed: str) -> str:
    name = tidy_name(unquoted(typed))
    if problem := name_problem(name):
        raise BadValue(problem)
    if name.lower() in taking.NO_PLOT or _BEFORE.fullmatch(name) or name[0] == "#":
        raise BadValue(f"{quoted(name)} would be misread as a plot's name. Choose another.")
    if looks_official(name):
        raise BadValue("A name cannot look like a roll, a verdict or a challenge line.")
    return name


def _own_namesake(call: Call, name: str) -> Plot | None:
    """One that they were only named to must not take the name from them."""
    world, me = call.world, call.actor.id
    plots = filter(None, map(world.plots.get, world.plots.named(call.actor.realm, name_key(name))))
    mine = [each for each in plots if me in each.gms and (each.starter == me or each.ended)]
    return max(mine, key=lambda each: each.starter == me, default=None)


def _keep(call: Call, plot: Plot) -> None:
    call.world.plots.update(plot, name_key(plot.name))


def _state(plot: Plot) -> str:
    return "open" if plot.ended is None else "ended"


def _tell_its_scenes(call: Call, plot: Plot) -> tuple[str, ...]:
    """Those under way are held in memory, with the plot's GMs as they were."""
    world = call.world
    gms = (world.plots.get(plot.id) or plot).gms
    for place in map(world.place_numbered, world.plots.rooms_under_way(plot.id)):
        amend(call.in_room(place), plot_gms=frozenset(gms))
    return gms


def _shareable(call: Call) -> Iterator[Share]:
    people, actor = call.world.people, call.actor
    for data in filter(_SHARED.fullmatch, people.kinds_kept(actor.realm, actor.id)):
        stored = people.stored(actor.realm, actor.id, data)
        if stored and isinstance(entries := json.loads(stored.text), dict):
            yield from (Share(actor.id, data, name) for name in entries)
