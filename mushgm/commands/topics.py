"""The core's help topics, which carry its commands. The rule systems' go between the two lists."""

from . import (
    account,
    board,
    characters,
    clocks,
    descriptions,
    dice,
    drafts,
    links,
    logs,
    pages,
    pose_order,
    recorder,
    rooms,
    roster,
    scenes,
    slow_scenes,
    split,
    staff,
    summary,
    talk,
    undo,
)
from . import help as manual

FIRST = (dice.TOPIC, board.TOPIC, scenes.TOPIC, roster.TOPIC)
LAST = (
    undo.TOPIC,
    drafts.TOPIC,
    characters.TOPIC,
    clocks.TOPIC,
    pose_order.TOPIC,
    slow_scenes.TOPIC,
    split.TOPIC,
    summary.TOPIC,
    logs.TOPIC,
    links.TOPIC,
    recorder.TOPIC,
    talk.TOPIC,
    pages.TOPIC,
    descriptions.TOPIC,
    rooms.TOPIC,
    account.TOPIC,
    staff.TOPIC,
    manual.TOPIC,
)
