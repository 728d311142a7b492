"""+scene/split and +scene/rejoin: taking part of the party to a second room, and back."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from mushgm.core.model.arguments import BadValue
from mushgm.core.model.command import Role, Topic
from mushgm.core.model.events import Events
from mushgm.core.model.scene import Scene
from mushgm.core.model.values import CHARACTER, CLOCK, LOBBY, LOCAL, Refusal
from mushgm.core.people import presence
from mushgm.core.plots import filing, taking
from mushgm.core.scene import homes
from mushgm.core.scene.changes import add_to_cast, amend, open_scene, overwrite
from mushgm.core.scene.matching import candidates, match, not_here, people_among, people_list
from mushgm.core.scene.roster import check_room_for_travellers, require_free_name
from mushgm.core.scene.visibility import may_enter
from mushgm.core.state.call import Call
from mushgm.core.state.world import Place
from mushgm.text.phrases import clipped, listed, quoted

from .rooms import place_to_enter
from .scenes import LONGEST_TITLE, finish, own_log

TOPIC = Topic(
    "split",
    "A split party",
    """Each part of the party has a scene of its own, with the same GMs and a log of its own. A
character plays in one at a time, and takes its wounds along. So can a foe or a clock. Players who
have not yet joined, rolled or posed are invited, and not moved. A GM goes between the rooms as
anyone does.

On another MUSH, mushgm can move nobody. Walk to the second room, and there type
+scene/split Ann, Bob. To end it, type +scene/rejoin in either room, and walk back.""",
)

MOST_PARTS = 6
MOST_NAMED = 30
Side = tuple[int, tuple[str, ...]]  # The room of a second scene, and who went or came.
_REGROUPED = "regrouped"
_TO_ROOM = re.compile(r"(.+?)( to (?:the )?)(.+)", re.IGNORECASE)


class Said(Events):
    SPLIT_OFF = "{whom} split{s} off to {room}."
    CAME = "{whom} come{s} from {room}."
    GOING_BACK = "This part of the scene is over. Play goes on in {room}."
    REJOINED = "The party in {side} is back in {room}."


@frozen
class Regrouped:
    """The scene note of a split or a reunion, which a bare +round/undo takes back."""

    author: str
    change: int  # The scene's, just afterwards. Any later one is undone first.
    sides: tuple[Side, ...]
    is_reunion: bool
    source: int | None = None  # The room that they split from.
    opened_side: bool = True


@TOPIC.command(
    Role.FIRST_GM,
    {
        "+scene/split <room>=<players>": "Take them to that room, and go with them. Name NPCs,"
        " foes and clocks too.",
        "+scene/split <players>": "Typed in the second room: bring them here from your scene.",
    },
    example="+scene/split Roof=Ann, Bob",
)
def split(call: Call) -> None:
    room, sign, names = call.args.rpartition("=")
    if not sign and call.place.realm == LOCAL and (found := _TO_ROOM.fullmatch(names)):
        names, sign, room = found.groups()
    if sign:
        main, side = call, call.in_room(_second_room(call, room))
    else:
        main, side = _scene_to_split(call, names), call
    if side.scene and not side.is_gm:
        raise Refusal(f"{side.place.room.name} has another GM's scene. Choose an empty room.")
    scene = main.the_scene()
    among, noun = _movable(scene), "player on the roster, NPC or foe"
    if len(named := people_list(main, names)) > MOST_NAMED:
        raise Refusal(f"A split takes {MOST_NAMED} at a time. Type it again for the rest.")
    people = people_among(main, named, among, noun)
    if not people:
        raise BadValue("Name who is to go.")
    for person in people:
        if sign and person in scene.record.elsewhere and person not in side.place.present:
            raise Refusal(f"{main.name(person)} is not in {main.place.room.name} to be taken.")
    is_new = side.scene is None
    _make_it_a_part(main, side)
    _take_aside(main, side, list(dict.fromkeys(people)), is_new=is_new)
    side.tell(f"To bring them back: +scene/rejoin. The others are in {main.place.room.name}.")


@TOPIC.command(
    Role.GM,
    {
        "+scene/rejoin": "Bring everyone back to the first room, and end the second scene.",
        "+scene/rejoin <room>": "Bring back only those in that room.",
    },
    example="+scene/rejoin Roof",
)
def rejoin(call: Call) -> None:
    main, *sides = homes.party(call)
    if not sides:
        raise Refusal("The party is not split. To split it: +scene/split Roof=Ann, Bob")
    if call.args:
        sides = [match(call.args, {side: side.place.room.name for side in sides}, "second room")]
    elif call is not main:
        sides = [call]
    came = tuple((side.place.number, _bring_back(main, side)) for side in sides)
    for side, (_, people) in zip(sides, came, strict=True):
        record = side.the_scene().record
        call.tell(own_log(side.place.room.name, record.id), to=record.readers & {*people, call.me})
    _remember(main, Regrouped(call.me, 0, came, is_reunion=True))


def fetch(call: Call) -> bool:
    """For +scene/back: if the one who is named has gone to another scene, move them back."""
    scene = call.the_scene()
    gone = {each.id: call.name(each.id) for each in scene.record.gone}
    meant = candidates(call.args, {person: call.name(person) for person in scene.roster} | gone)
    if not call.is_gm or len(meant) != 1 or meant[0] not in gone:
        return False
    home = call.world.scenes.home_of(scene.record, meant[0])
    for holder in homes.party(call):
        if home and holder.the_scene().id == home.id:
            _take_aside(holder, call, meant, is_new=False)
            return True
    raise not_here(call, meant[0])


def resume(call: Call) -> None:
    """A scene has been reopened, so those who left it as it ended come back."""
    for holder, people in homes.reopen(call):
        _tell_and_walk(holder, call, people)
    filing.resume(call)


def take_back(call: Call, reopen: Callable[[Call], None]) -> bool:
    """Undo the split or the reunion, if that was the last thing that happened."""
    world, last = call.world, _last_regrouping(call)
    if last is None or last.author != call.me:
        return False
    world.scenes.erase_note(call.the_scene().id, _REGROUPED, "")
    sides = {call.in_room(world.place_numbered(room)): who for room, who in last.sides}
    if last.is_reunion:
        return all(_split_again(call, side, reopen) for side in sides)
    ((side, people),) = sides.items()
    rooms = homes.party(call)
    main = next((each for each in rooms if each.place.number == last.source), rooms[0])
    if side not in rooms or side is main:
        return False
    if side is not call:
        theirs = _last_regrouping(side)
        if theirs is None or theirs.sides != last.sides:
            return False
    if last.opened_side:
        _bring_back(main, side)
    else:
        _take_aside(side, main, people, is_new=False)
    for part in (main, side):
        world.scenes.erase_note(part.the_scene().id, _REGROUPED, "")
    return True


def forget_regrouping(call: Call) -> None:
    for part in homes.party(call):
        call.world.scenes.erase_note(part.the_scene().id, _REGROUPED, "")


def _movable(scene: Scene) -> list[str]:
    return [*scene.roster, *scene.movable]


def _second_room(call: Call, typed: str) -> Place:
    call.the_scene()
    if call.place.realm != LOCAL:
        call.usage = "+scene/split Ann, Bob"
        raise BadValue("mushgm can move nobody here. Walk to the second room, and name them there.")
    place = place_to_enter(call, typed)
    if place.number == call.place.number or (place.room.id == LOBBY.id and not place.scene):
        raise BadValue("They need another room, and not the Lobby.")
    return place


def _scene_to_split(call: Call, names: str) -> Call:
    """The typist's other scene that has the first of these players."""
    world, first = call.world, next(iter(people_list(call, names)), "")
    found = []
    for place in map(world.place_numbered, world.scenes.rooms_with(call.place.realm, call.me)):
        if (scene := place.scene) and place is not call.place and call.me in scene.gms:
            held = {person: world.name(place.realm, person, scene) for person in _movable(scene)}
            if candidates(first, held):
                found.append(place)
    if not found:
        how = "Name a room too." if call.place.realm == LOCAL else "Type this in the second room."
        raise BadValue(f"You run no scene in another room that has {quoted(first)}. {how}")
    return call.in_room(max(found, key=lambda place: place.scene.id if place.scene else 0))


def _make_it_a_part(main: Call, side: Call) -> None:
    """Open the second scene, or take in one that the GM has already started there."""
    scene, rooms = main.the_scene(), homes.party(main)
    if side in rooms:
        return
    if len(rooms) >= MOST_PARTS:
        raise Refusal(f"A party can be in {MOST_PARTS} rooms. +scene/rejoin makes room.")
    first, plot = scene.record.split_from or scene.id, taking.plot_of(main)
    if side.scene:
        if homes.party(side) != [side]:
            raise Refusal(
                f"{side.place.room.name} has part of another party. Choose an empty room."
            )
        if side.scene.record.plot not in (None, scene.record.plot):
            raise Refusal(f"The scene in {side.place.room.name} is in another plot than this one.")
        if plot and not side.scene.record.plot:
            filing.file_under_way(side, plot)
        amend(side, split_from=first)
        return
    title = scene.title and clipped(f"{scene.title}: {side.place.room.name}", LONGEST_TITLE)
    open_scene(side, title, quietly=True)
    admitted = None if scene.record.admitted is None else tuple(side.place.present)
    amend(side, gms=scene.gms, admitted=admitted, split_from=first)
    add_to_cast(side, scene.gms)
    if plot:
        filing.enter(side, plot)
    chosen = scene.common.chosen_rules
    second = side.the_scene().with_common(compact=scene.common.compact, chosen_rules=chosen)
    if chosen and scene.system:
        second = evolve(second, system=scene.system, state=second.blank_state(scene.system))
    overwrite(side, second)


def _take_aside(main: Call, side: Call, people: Sequence[str], *, is_new: bool) -> None:
    _require_both_ends(main, side)
    scene, there = main.the_scene(), side.the_scene()
    check_room_for_travellers(main, side, people)
    for person in people:
        if problem := _clash(main, side, person):
            raise Refusal(problem)
        if person in scene.foes and there.system is not scene.system and not there.is_blank:
            raise Refusal(f"{side.place.room.name} plays other rules than {main.name(person)}.")
    homes.move(main, side, people)
    _tell_and_walk(main, side, people)
    went = ((side.place.number, tuple(people)),)
    for part in (main, side):
        _remember(part, Regrouped(main.me, 0, went, False, main.place.number, is_new))


def _tell_and_walk(source: Call, target: Call, people: Sequence[str]) -> None:
    homes.announce(source, Said.SPLIT_OFF, people, target.place.room.name)
    homes.announce(target, Said.CAME, people, source.place.room.name)
    presence.take_along(source, target, [*people, source.me])


def _bring_back(main: Call, side: Call) -> tuple[str, ...]:
    """Those who were borrowed come back, and with them whoever has joined the party since."""
    _require_both_ends(main, side)
    scene, there, room = main.the_scene(), side.the_scene(), main.place.room.name
    borrowed = homes.borrowed(main.world, there.record, scene.record)
    new = [p for p in there.roster if p not in borrowed and p not in there.record.elsewhere]
    walkers = [person for person in new if _was_in(scene, person)]
    newcomers = [p for p in new if p not in walkers and _is_welcome(main, side, p)]
    check_room_for_travellers(side, main, newcomers)
    homes.move(side, main, [*borrowed, *newcomers], at_end=True)
    finish(side, Said.GOING_BACK, room=room)
    side.messages = [message for message in side.messages if message.to is None]
    main.emit(Said.REJOINED, side=side.place.room.name, room=room)
    if unchanged := [person for person in walkers if person in scene.roster]:
        names = listed(map(main.name, unchanged))
        main.tell(f"Not split off, and so still as they were in {room}: {names}.")
    if left := [side.name(p) for p in new if p not in walkers and p not in newcomers]:
        main.tell(f"Left behind, by the lock or by a name that is taken: {listed(left)}.")
    people = (*borrowed, *newcomers, *walkers)
    welcome = [p for p in people if p in main.the_scene().record.readers]
    presence.take_along(side, main, [*welcome, *there.gms])
    return people


def _was_in(scene: Scene, person: str) -> bool:
    """A player who only walked to the second room has their own state in the first."""
    system = scene.system
    is_remembered = system is not None and system.without(scene.state, person) != scene.state
    return is_remembered or person in scene.party or person in scene.record.gone_ids


def _is_welcome(main: Call, side: Call, person: str) -> bool:
    if person.startswith(CHARACTER):
        return not _clash(side, main, person)
    return may_enter(main.the_scene(), person)


def _clash(source: Call, target: Call, person: str) -> str:
    """Why someone cannot be moved into that scene, if they cannot."""
    there, name = target.the_scene(), source.name(person)
    is_back = person in homes.borrowed(source.world, source.the_scene().record, there.record)
    if not person.startswith(CHARACTER):
        # What they did in a room that they only walked into must not replace the real thing.
        is_theirs = person in there.record.gone_ids or there.record.split_from is None
        if is_theirs and not is_back and _was_in(there, person):
            room = source.place.room.name
            return f"{name} only walked into {room}, and so has nothing to take from there."
        return ""
    problem = f"{target.place.room.name} has a {name} of its own. First rename or remove one."
    if not is_back and (person in there.movable or person in there.record.gone_ids):
        return problem
    try:
        if not person.startswith(CLOCK):
            require_free_name(target, name, but=person)
    except Refusal:
        return problem
    return ""


def _split_again(main: Call, side: Call, reopen: Callable[[Call], None]) -> bool:
    if side.scene is not None:
        return False
    try:
        reopen(side)
    except Refusal:
        room = side.place.room.name
        raise Refusal(f"The scene in {room} cannot be reopened. +scene/split makes one.") from None
    resume(side)
    return True


def _require_both_ends(*ends: Call) -> None:
    for end in ends:
        if not end.is_gm:
            raise Refusal(f"Only a GM of the scene in {end.place.room.name} can do that.")
        if fault := end.the_scene().fault:
            raise Refusal(f"In {end.place.room.name}: {fault}")


def _remember(call: Call, note: Regrouped) -> None:
    scene = call.the_scene()
    call.world.scenes.keep_note(scene.id, _REGROUPED, "", evolve(note, change=scene.change))


def _last_regrouping(call: Call) -> Regrouped | None:
    scene = call.the_scene()
    last = call.world.scenes.note(scene.id, _REGROUPED, "", Regrouped)
    return last if last and last.change == scene.change else None
