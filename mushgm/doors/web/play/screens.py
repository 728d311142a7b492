"""What the play page shows: signing in, its frame, a player's lines and their board."""

from itertools import chain

from attrs import evolve

from mushgm.core.model.values import LOCAL, Actor
from mushgm.core.model.view import Button, Field, View
from mushgm.core.scene.player_data import Draft, stored_draft
from mushgm.core.scene.roster import plays_elsewhere
from mushgm.core.scene.visibility import SceneReader, may_read
from mushgm.core.state.world import Place, World
from mushgm.core.view.drawing import Drawn, view_of
from mushgm.reuse import reused
from mushgm.sessions.audience import Passage
from mushgm.settings import Settings
from mushgm.store.sign_ins import Holder
from mushgm.text.mush_codes import with_codes

from ..charts import Charts
from ..rendering import macros, render
from . import controls, home

_MOST_STEPS = 4  # So that a phone keeps its log in view. The cards have the rest.
_MOST_NAMES = 50
_QUICK_ROLL = Button("Roll 2d6", "+roll 2d6")
_ANY_ROLL = Button("Roll dice", "+roll {dice}", (Field("dice", "Dice", default="2d6"),))
_FREE_ROLL = evolve(_ANY_ROLL, command="+roll/free {dice}")  # It must not be taken for an action.
_START = Button(
    "Start a scene", "+scene/start {title}", (Field("title", "Title", optional=True),), main=True
)
_GO = Button("Go to a room", "+room {name}", (Field("name", "Its name. A new name makes one."),))
_LINK = Button("Link and log", "+scene/link")
_REOPEN = Button("Reopen the last scene", "+round/undo")
_USE_DRAFT = Button("Use it in this scene", "+draft")
_HELP = Button("Help", "+help")


def player_key(holder: Holder) -> str:
    return f"{holder.realm}:{holder.person}"


def sign_in(settings: Settings, *, link: str = "", link_name: str = "", problem: str = "") -> str:
    return render(
        "sign-in.html", settings=settings, link=link, link_name=link_name, problem=problem
    )


def frame(settings: Settings, holder: Holder, name: str) -> str:
    may_talk = holder.realm == LOCAL
    return render(
        "play.html", settings=settings, player=player_key(holder), name=name, may_talk=may_talk
    )


def blocks(heard: Passage, at: float) -> str:
    return render("blocks.html", blocks=heard.blocks, secrets=heard.secrets, at=at)


def board(world: World, place: Place, actor: Actor, charts: Charts, drawn: Drawn) -> str:
    """The three parts that change: the bar at the top, the board, and the next steps."""
    played = macros("played.html")
    everyday = [
        _FREE_ROLL if place.scene else _ANY_ROLL,
        *([_GO, _HELP] if place.realm == LOCAL else []),
    ]
    others = (each for each in place.present.values() if each.id != actor.id)
    pageable = {each.name for each in others if place.realm == LOCAL}
    if place.scene is None:
        rooms = home.other_rooms(world, place, actor)
        ways_in = [(each, "") for room in rooms.things[:2] for each in room.buttons if each.main]
        here = [each.name for each in place.present.values()][:_MOST_NAMES]
        folds = home.sections(world, place, actor)
        steps = [*ways_in, (_QUICK_ROLL, ""), (evolve(_START, main=not ways_in), "")]
        parts = (
            played.where(place.room.name),
            played.board(played.without_a_scene(here, pageable), rooms, folds),
            played.next(steps, [*_about_the_last_scene(world, place, actor), *everyday]),
        )
        return "".join(parts)
    scene = place.scene
    viewer = None if plays_elsewhere(world, scene, actor.id) else actor.id
    view = view_of(SceneReader(world, place, scene, viewer), drawn)
    folds = [section for section in view.board.sections if not section.on_text_board]
    actions = [button for button in view.board.buttons if not button.main]
    if view.for_gm and not scene.fault:
        folds += controls.gm_sections(world, place, scene, actor)
        actions[-1:-1] = controls.gm_actions(world, place, scene)  # Before the one that ends it.
    steps = _next_steps(view)
    actions[:0] = (each for each, about in steps[_MOST_STEPS:] if not about)
    looks_on = not view.for_gm and actor.id not in scene.roster
    own_row = next((each.thing for each in view.party if each.thing.id == actor.id), None)
    draft = stored_draft(world, place.realm, actor.id) if view.for_gm else None
    actions += [*[_LINK] * may_read(scene.record, actor), *everyday]
    drawing, me = view.board, actor.id
    facts = view.ended, drawing.round_name, drawing.round, drawing.phase
    heading = view.title, view.gms, reused(macros("parts.html").phase, scene.id, *facts)
    draft_buttons = _draft_buttons(draft, scene.id) if draft else ()
    body = macros("board.html").body(view, charts.of(view), me, pageable, draft, draft_buttons)
    awaited = [] if drawing.prompt else [m.thing.name for m in view.party if m.thing.awaited]
    parts = (
        reused(played.where, me, place.room.name, *heading, own_row.meters if own_row else ()),
        played.board(body, home.other_rooms(world, place, actor) if looks_on else None, folds),
        reused(played.next, scene.id, steps[:_MOST_STEPS], actions, drawing.prompt, awaited),
    )
    return "".join(parts)


def _draft_buttons(draft: Draft, scene: int) -> list[Button]:
    text = Field("text", "Your draft", default=with_codes(draft.prose), long=True, edits=True)
    return [
        Button("Send it", "+draft/send") if draft.scene == scene else _USE_DRAFT,
        Button("Edit", "+draft/replace {text}", (text,)),
        Button("Throw it away", "+draft/clear", asks="Throw your draft away?"),
    ]


def _next_steps(view: View) -> list[tuple[Button, str]]:
    """Each main button, with the name of the thing that it is on.

    If they are too many, every NPC's first comes before any NPC's second.
    """
    things = [thing for section in view.board.sections for thing in section.things]
    things += (member.thing for member in view.party)
    mains = [[(each, thing.name) for each in thing.buttons if each.main] for thing in things]
    own = [(button, "") for button in view.board.buttons if button.main]
    steps = [*chain.from_iterable(mains), *own]
    if len(steps) <= _MOST_STEPS:
        return steps
    firsts = [each[0] for each in mains if each]
    return [*firsts[: max(1, _MOST_STEPS - len(own))], *own]


def _about_the_last_scene(world: World, place: Place, actor: Actor) -> list[Button]:
    latest = world.scenes.latest_in(place.number)
    record = world.scenes.record(latest) if latest else None
    if record is None or not may_read(record, actor):
        return []
    return [_LINK, _REOPEN] if actor.id in record.gms else [_LINK]
