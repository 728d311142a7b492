"""The Shadowrun part of the board, and the GM's brief."""

from mushgm.plugin import Board, Note, listed
from mushgm.rules.shadowrun.scene import Hiding, Reveal, Situation

from .kinds import ShadowrunViewer
from .wording import successes_text

_REVEALS = {Reveal.ALARM: "is revealed", Reveal.ALL: "is revealed to all"}


def board(viewer: ShadowrunViewer) -> Board:
    scene = viewer.state
    terrain = [f"Terrain: {scene.terrain} ranges."] if scene.terrain else []
    brief = _brief(viewer, scene) if viewer.is_gm else []
    return Board(notes=("Shadowrun rules.", *terrain), brief=brief)


def _brief(viewer: ShadowrunViewer, scene: Situation) -> list[Note]:
    def name(key: str) -> str:
        return viewer.name(key.removeprefix("player:"))

    notes = [Note(f"NPCs: {listed(npc.name for npc in scene.npcs)}.")] if scene.npcs else []
    for hider, hiding in scene.hiders.items():
        looks = hiding.spotted_by.items()
        under = [f"Best look by {name(watcher)}: {successes_text(n)}." for watcher, n in looks]
        notes.append(Note(f"{name(hider)} {_standing(hiding)}.", under))
    return notes


def _standing(hiding: Hiding) -> str:
    if hiding.reveal:
        return _REVEALS[hiding.reveal]
    if hiding.sneak is None:
        return "has not rolled Stealth"
    score = hiding.sneak.score
    return (
        f"sneaks with {f'TN {score}, by the book' if hiding.sneak.book else successes_text(score)}"
    )
