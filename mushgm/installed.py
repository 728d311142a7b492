"""Every command and every rule system. The order here is the order of the help."""

from .commands import (
    account,
    board,
    dice,
    drafts,
    links,
    logs,
    pages,
    recorder,
    rooms,
    roster,
    scenes,
    staff,
    talk,
    undo,
)
from .commands import help as manual
from .core.command import Registry
from .systems.onfoot.bout import ONFOOT
from .systems.onfoot.commands import (
    actions,
    challenges,
    difficulty,
    encounters,
    health,
    odds,
    rounds,
    sheets,
)
from .systems.onfoot.commands import corrections as mending
from .systems.shadowrun.system import SHADOWRUN
from .systems.shadowrun.topics import SHADOWRUN_TOPICS

# A new scene starts under the first, until a command of another claims it.
SYSTEMS = (ONFOOT, SHADOWRUN)


def installed() -> Registry:
    return _REGISTRY


_REGISTRY = Registry(
    SYSTEMS,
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
    ],
)
