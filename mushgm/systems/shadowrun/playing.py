"""Between a command and the rules of a fight: who can act, and keeping what came of it."""

from collections.abc import Collection
from functools import cache

from attrs import evolve

from mushgm.plugin import Refusal, candidates
from mushgm.rules.shadowrun import karma
from mushgm.rules.shadowrun.combat import LastTest
from mushgm.rules.shadowrun.play import Play
from mushgm.rules.shadowrun.pools import Modifier
from mushgm.rules.shadowrun.scene import Character

from .characters import character, named, require_single, scene_in, split_actor, take_part
from .kinds import Shadowrun, ShadowrunViewer

SECRET_CHANGE = "made a hidden test"
_NO_SCENE = "A fight and its wounds are kept by a scene. A GM starts one with: +sr/wounds on"


def play_seen_by(viewer: ShadowrunViewer) -> Play:
    """The fight, to look at. It has no dice."""
    scene, npcs = scene_in(viewer), viewer.characters
    here = {*viewer.roster, *viewer.gms, *npcs}
    absent = {*viewer.away, *(key for key in scene.combat.conditions if key not in here)}
    automatic = () if scene.asks_for_npcs else [n for n in npcs if viewer.runner(n) is None]
    sheet = cache(lambda person: character(viewer, person).sheet)
    return Play(scene.combat, sheet, absent=absent, automatic=automatic)


def begin(context: Shadowrun, *people: str) -> Play:
    """The fight of a scene that from now on plays Shadowrun, with these people in the scene."""
    require_scene(context)
    if not context.playing:
        context.keep(context.state, "")
    take_part(context, *people)
    return evolve(play_seen_by(context), dice=context.dice)


def require_scene(context: Shadowrun) -> None:
    if not context.in_scene:
        raise Refusal(_NO_SCENE)


def keep(context: Shadowrun, play: Play, label: str, *, secret: bool = False) -> None:
    if play.combat != context.state.combat:
        context.keep(evolve(context.state, combat=play.combat), label, secret=secret)


def fighter(
    context: Shadowrun, text: str, words: Collection[str] = (), command: str = ""
) -> tuple[Character, str]:
    """Whom a command acts for, and the rest. With no name, a GM acts for the awaited NPC."""
    name, rest = split_actor(context, text, words)
    awaited = scene_in(context).combat.waits_on
    if not name and context.is_gm and context.me not in awaited:
        if len(awaited) == 1 and awaited[0] in context.characters:
            return character(context, awaited[0]), rest
        # A GM with no sheet can only have meant somebody else.
        if likely := awaited or (() if context.sheet() else context.characters[-1:]):
            command = command or context.example.split()[0]
            names = {key: context.name(key) for key in (*likely, *reversed(context.characters))}
            targets = candidates(rest.split()[0], names) if rest.strip() else ()
            doer = next((name for key, name in names.items() if key not in targets), "<name>")
            raise Refusal(f"Say whom that is for, as in: {command} {doer}/{rest}")
    actor = named(context, name or "me")
    require_single(context, actor.key)
    return actor, rest


def on_behalf(context: Shadowrun, deed: str, person: str) -> str:
    """The label of a change, which undo shows after the name of whoever typed it."""
    is_own = person == context.me and person not in context.characters
    return deed if is_own else f"{deed} for {context.name(person)}"


def wounds_of(context: Shadowrun, person: str) -> tuple[Modifier, ...]:
    return scene_in(context).combat.health(person).modifiers


def may_play(context: Shadowrun) -> bool:
    """Whether the room has a scene that plays Shadowrun, or no rules yet."""
    try:
        return context.state is not None
    except Refusal:
        return False


def note_test(
    context: Shadowrun, roller: Character, test: LastTest | None, *, secret: bool = False
) -> None:
    """Let Karma reach this test, and no earlier one. None is a test that it cannot change."""
    if not (roller.sheet.rating("karma") and may_play(context)):
        return
    play = Play(context.state.combat, lambda _: roller.sheet)
    karma.note_test(play, roller.key, test)
    keep(context, play, SECRET_CHANGE if secret else "rolled a test", secret=secret)
