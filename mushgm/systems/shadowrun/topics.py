"""The Shadowrun help topics, which carry the commands."""

from . import ambush, motion, odds, rolls, sheets, stealth

SHADOWRUN_TOPICS = (
    rolls.TOPIC,
    rolls.MODIFIERS,
    sheets.TOPIC,
    motion.TOPIC,
    stealth.TOPIC,
    ambush.TOPIC,
    odds.TOPIC,
)
