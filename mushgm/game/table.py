"""Every command and every rule system. The order here is the order of the help."""

from .command import CommandTable
from .commands import (
    account,
    actions,
    board,
    challenges,
    dice,
    difficulty,
    drafts,
    encounters,
    health,
    links,
    logs,
    manual,
    mending,
    odds,
    pages,
    recorder,
    rooms,
    roster,
    rounds,
    scenes,
    sheets,
    staff,
    talk,
    undo,
)
from .onfoot.bout import ONFOOT
from .shadowrun.system import SHADOWRUN
from .shadowrun.topics import SHADOWRUN_TOPICS

# A new scene starts under the first, until a command of another claims it.
SYSTEMS = (ONFOOT, SHADOWRUN)

COMMANDS = CommandTable(
    [
        dice.TOPIC,
        sheets.TOPIC,
        actions.TOPIC,
        board.TOPIC,
        health.TOPIC,
        difficulty.TOPIC,
        scenes.TOPIC,
        roster.TOPIC,
        challenges.TOPIC,
        encounters.TOPIC,
        odds.TOPIC,
        rounds.TOPIC,
        mending.TOPIC,
        undo.TOPIC,
        drafts.TOPIC,
        logs.TOPIC,
        links.TOPIC,
        recorder.TOPIC,
        *SHADOWRUN_TOPICS,
        talk.TOPIC,
        pages.TOPIC,
        rooms.TOPIC,
        account.TOPIC,
        staff.TOPIC,
        manual.TOPIC,
    ]
)
