"""The Shadowrun help topics, which carry the commands."""

from . import ambush, attacks, jumps, looks, npcs, odds, rolls, sheets, turns, weapons, wounds

SHADOWRUN_TOPICS = (
    rolls.TOPIC,
    rolls.MODIFIERS,
    sheets.TOPIC,
    weapons.TOPIC,
    npcs.TOPIC,
    jumps.TOPIC,  # That of falls and moves, with +sr/jump added.
    looks.TOPIC,  # That of stealth, with +sr/spot added.
    ambush.TOPIC,
    turns.TOPIC,
    attacks.TOPIC,
    wounds.TOPIC,
    odds.TOPIC,
)
