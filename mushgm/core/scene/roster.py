"""Who is playing in a scene, who is away, and its figures: allies, other NPCs and foes."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from mushgm.core.model.arguments import BadValue
from mushgm.core.model.scene import Character, Scene, Traveller
from mushgm.core.model.travellers import ARRIVED
from mushgm.core.model.values import CHARACTER, CLOCK, Refusal
from mushgm.core.state.call import Call
from mushgm.core.state.world import World
from mushgm.settings import exceeds
from mushgm.text.messages import Kind
from mushgm.text.names import FOE, name_key, name_problem, tidy_name

from . import homes
from .changes import add_to_cast, amend, change, change_common, set_elsewhere
from .matching import comparable, nearby, not_here

MOST_CHARACTERS = 100
SHEET_CHANGE = "changed a sheet"  # Of a secret change, as the room may not know of the character.


class InThePlot(Refusal):
    """The command needs these from the scene's plot. `Game` fetches them, and runs it again."""

    def __init__(self, keys: Sequence[str]) -> None:
        super().__init__("Someone in that is kept by this scene's plot, and could not be fetched.")
        self.keys = keys


def require_from_plot(call: Call, keys: Iterable[str]) -> None:
    world, record = call.world, call.the_scene().record
    if record.plot is None:
        return
    wanted = []
    for held in filter(None, (world.plots.held(record.plot, key) for key in keys)):
        last = record if held.scene == record.id else world.scenes.record(held.scene or 0)
        home = last and world.scenes.home_of(last, held.id, record)
        # One who has split off to another room of the party is refused in other words.
        is_split_off = home and home.ended is None and held.id in record.gone_ids
        if not (is_split_off or (home and home.id == record.id)):
            wanted.append(held.key)
    if wanted:
        raise InThePlot(wanted)


def plays_elsewhere(world: World, scene: Scene, person: str) -> bool:
    """Whether another room of the party has them, or another scene of the plot has seated them."""
    record = scene.record
    if person in scene.roster or person in scene.gms:
        return False
    if record.gone and person in record.gone_ids:
        return True
    held = world.plots.held(record.plot, person) if record.plot else None
    last = world.scenes.record(held.scene) if held and held.scene else None
    home = last and world.scenes.home_of(last, person, record)
    there = world.place_numbered(home.room).scene if home and home.ended is None else None
    return there is not None and person in there.roster


def check_room_for(call: Call, people: Iterable[str]) -> None:
    scene, limit = call.the_scene(), call.world.limits.roster
    if newcomers := set(people).difference(scene.roster):
        require_from_plot(call, sorted(p for p in newcomers if not p.startswith(CHARACTER)))
        if gone := newcomers & scene.record.gone_ids:
            raise not_here(call, min(gone))
        if foe := next((each for each in newcomers if each.startswith(FOE)), None):
            raise Refusal(f"{call.name(foe)} is a foe, and cannot join the party.")
        _check_roster(scene, len(newcomers), limit)


def check_room_for_travellers(source: Call, target: Call, people: Iterable[str]) -> None:
    """Those who are coming back have had their places kept."""
    was, scene = source.the_scene(), target.the_scene()
    new = set(people) - scene.record.gone_ids
    seated = new.intersection(was.roster).difference(scene.roster)
    if seated:
        _check_roster(scene, len(seated), target.world.limits.roster)
    _check_characters(scene, sum(each.id in new for each in was.common.characters))


def check_room_for_figure(call: Call, figure: Traveller) -> None:
    _check_characters(call.the_scene(), bool(figure.character))
    if figure.seated:
        _check_roster(call.the_scene(), 1, call.world.limits.roster)


def _check_roster(scene: Scene, more: int, limit: int) -> None:
    if exceeds(len(scene.party) + more, limit):
        raise Refusal(f"A roster holds at most {limit} players. +scene/drop makes room.")


def _check_characters(scene: Scene, more: int) -> None:
    held = len(scene.common.characters) + sum(bool(each.name) for each in scene.record.gone)
    if more and held + more > MOST_CHARACTERS:
        raise Refusal(f"A scene holds {MOST_CHARACTERS} NPCs. +npc/remove makes room.")


def take_part(call: Call) -> None:
    """The typist has taken part by their own act. `visibility.has_taken_part` asks after it."""
    scene, person = call.scene, call.actor.id
    if scene and person and person not in scene.record.took_part:
        amend(call, took_part=scene.record.took_part | {person})


def is_own_act(call: Call) -> bool:
    """Whether this command posed, rolled for others to see, or played. Stepping out is none."""
    scene, alone = call.the_scene(), frozenset((call.actor.id,))
    if call.change and (call.is_gm or (call.me in scene.roster and call.me not in scene.away)):
        return True
    return any(
        line.kind in (Kind.POSE, Kind.ROLL) and readers != alone for line, readers in call.logged
    )


def seat(call: Call, people: Sequence[str], label: str) -> None:
    """Put them on the roster, or bring them back if they are away."""
    check_room_for(call, people)
    common = call.the_scene().common
    roster = tuple(dict.fromkeys((*common.roster, *people)))
    change_common(call, label, roster=roster, away=_less(common.away, people))
    add_to_cast(call, people)
    newcomers = [person for person in people if person not in common.roster]
    # They may be in another room, which the scene then has to learn.
    moved = [(call.place.realm, person) for person in newcomers if person not in call.place.present]
    call.afterwards(lambda: call.world.whereabouts.moved.update(moved))
    if stale := set(newcomers).intersection(call.the_scene().record.elsewhere):
        set_elsewhere(call, (p for p in call.the_scene().record.elsewhere if p not in stale))


def unseat(call: Call, person: str, label: str) -> None:
    change(call, unseated(call.the_scene(), person), label)


def unseated(scene: Scene, person: str) -> Scene:
    roster, away = (_less(people, [person]) for people in (scene.roster, scene.common.away))
    return scene.with_common(roster=roster, away=away)


def without_runner(scene: Scene, person: str) -> Scene:
    characters = scene.common.characters
    taken_back = (evolve(c, runner=None) if c.runner == person else c for c in characters)
    return scene.with_common(characters=tuple(taken_back))


def mark_away(call: Call, person: str, label: str) -> None:
    change_common(call, label, away=(*call.the_scene().common.away, person))


def character_named(scene: Scene, name: str) -> Character | None:
    wanted = name.casefold()
    return next((each for each in scene.common.characters if each.name.casefold() == wanted), None)


def require_free_name(call: Call, name: str, but: str = "") -> None:
    """No two figures share a name, and none takes that of a player who is here."""
    scene, key = call.the_scene(), name_key(name)
    gone = (each.id for each in scene.record.gone if not each.id.startswith(CLOCK))
    names = {person: call.name(person) for person in (*nearby(call), *gone)}
    names |= scene.foes | {each.id: each.name for each in scene.common.characters}
    for person, taken in names.items():
        if person != but and comparable(taken) == key:
            kind = "an NPC" if person.startswith(CHARACTER) else "a player"
            kind = "a foe" if person.startswith(FOE) else kind
            raise Refusal(f"{taken} is already the name of {kind} here. Choose another.")


def check_cast(call: Call, before: Scene) -> None:
    """What no change may do, under any rules: reuse a name, or reach a player who has gone."""
    scene = call.the_scene()
    for clock in scene.common.clocks if scene.record.gone else ():
        if CLOCK + clock.name in scene.record.gone_ids:
            raise not_here(call, CLOCK + clock.name)
    if (system := scene.system) is None:
        return
    had = system.foes(before.state) if system.foes and before.system is system else None
    if system.foes and system.foes(scene.state) != had:
        foes = scene.foes
        for foe in foes.keys() - before.foes.keys():
            require_free_name(call, foes[foe], but="" if foe in scene.record.gone_ids else foe)
            _require_not_borrowed(call, before, foes[foe])
    if system.carry:
        for each in scene.record.gone:
            if not each.name and system.without(scene.state, each.id) != scene.state:
                raise not_here(call, each.id)


def _require_not_borrowed(call: Call, before: Scene, name: str) -> None:
    """The scene that has lent a foe knows it by its name."""
    scene = call.the_scene()
    if scene.record.split_from and scene.system and (renamed := scene.system.renamed):
        for foe in before.foes.keys() - scene.foes.keys():
            came = call.world.scenes.stored_note(scene.id, ARRIVED, foe)
            if came and renamed(before.state, foe, name) == scene.state:
                raise Refusal(f"{call.name(foe)} came with the split. Rename it once it is back.")


def add_character(call: Call, typed: str) -> str:
    """The room knows nothing of it yet."""
    name, scene = tidy_name(typed), call.the_scene()
    if problem := name_problem(name):
        raise BadValue(problem)
    if found := character_named(scene, name):
        return found.id
    require_free_name(call, name)
    _check_characters(scene, 1)
    new = CHARACTER + name.casefold().replace(":", " ")
    while scene.common.character(new) or new in scene.record.gone_ids:  # One has been renamed.
        new += " "
    characters = (*scene.common.characters, Character(new, name))
    change(call, scene.with_common(characters=characters), SHEET_CHANGE, secret=True)
    return new


def replace_character(call: Call, character: Character, label: str, *, secret: bool) -> None:
    scene = call.the_scene()
    others = scene.common.characters
    characters = tuple(character if each.id == character.id else each for each in others)
    change(call, scene.with_common(characters=characters), label, secret=secret)


def remove_figure(call: Call, figure: str) -> None:
    scene, name = call.the_scene(), call.name(figure)
    known = scene.is_known(figure)
    others = tuple(each for each in scene.common.characters if each.id != figure)
    scene = unseated(scene, figure).with_common(characters=others)
    if scene.system:
        scene = evolve(scene, state=scene.system.without(scene.state, figure))
    if scene.record.plot:
        scene = with_offstage(call, call.the_scene(), scene, figure)
    change(call, scene, f"removed {name}" if known else SHEET_CHANGE, secret=not known)


def with_offstage(call: Call, before: Scene, after: Scene, figure: str) -> Scene:
    """One who is taken out of a plot's scene has only left it, and the plot will keep them."""
    (gone,) = homes.pack(call.world, before, [figure])
    gone = evolve(gone, in_play=False, offstage=True, was_known=before.figures[figure].known)
    return after.with_common(offstage=(*after.common.offstage, gone))


def _less(people: Sequence[str], unwanted: Sequence[str]) -> tuple[str, ...]:
    return tuple(person for person in people if person not in unwanted)
