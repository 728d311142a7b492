"""The Shadowrun help topics, which carry the commands."""

from . import (
    ambush,
    attacks,
    jumps,
    looks,
    npcs,
    odds,
    rolls,
    turns,
    weapons,
    wounds,
)

# Several modules may add commands to one topic, and each must be imported for that.
_MODULES = (weapons, npcs, jumps, looks, ambush, turns, attacks, wounds, odds)

SHADOWRUN_TOPICS = (
    rolls.TOPIC,
    rolls.MODIFIERS,
    *{module.TOPIC.name: module.TOPIC for module in _MODULES}.values(),
)
