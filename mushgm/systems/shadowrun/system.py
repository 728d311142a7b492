"""Fade's Shadowrun house rules, as the core knows them."""

from mushgm.plugin import System
from mushgm.rules.shadowrun.scene import Character, Situation
from mushgm.rules.shadowrun.sheet import Sheet

from .board import board
from .topics import SHADOWRUN_TOPICS


def _without(scene: Situation, npc: str) -> Situation:
    return scene.without(Character(scene.sheets[npc])) if npc in scene.sheets else scene


SYSTEM = System(
    name="shadowrun",
    title="Shadowrun",
    topics=SHADOWRUN_TOPICS,
    state=Situation,
    sheet=Sheet,
    board=board,
    player_steps={"+sr 6 vs 4": "Roll six dice against TN 4.", "+sr/sheet": "See your sheet."},
    habits=dict.fromkeys(("sheet", "stats"), "+sr/sheet"),
    without=_without,
)
