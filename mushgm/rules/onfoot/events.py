"""What a rule says happened, or why it would not."""

from enum import Enum, auto

from mushgm.quick_values import frozen

from .ruleset import Reach
from .state import Action, Attack, Challenge, Fight, Player, Throw
from .terms import Cost


class Why(Enum):
    ENCOUNTER_OVER = auto()
    ACTIONS_CLOSED = auto()
    ALREADY_ACTED = auto()
    NO_ACTION = auto()
    PLAYER_DOWN = auto()
    PLAYER_AWAY = auto()
    NO_SHEET = auto()
    STAT_NOT_ALLOWED = auto()
    FOE_NOT_MET = auto()
    NO_DEFENCE_OWED = auto()
    WRONG_DEFENCE = auto()
    DEFENCES_OWED = auto()
    ALREADY_ATTACKED = auto()
    NOBODY_TO_ATTACK = auto()
    NOTHING_HAPPENED = auto()
    NO_THREAT = auto()
    HEALING_FORBIDDEN = auto()
    WRONG_HEALING_STAT = auto()
    UNHURT = auto()
    ALREADY_TENDED = auto()
    NO_REROLLS = auto()
    NOTHING_TO_REROLL = auto()


class Keep(Enum):
    ONLY = auto()
    HIGHER = auto()
    LOWER = auto()


@frozen
class Threw:
    player: str
    throw: Throw


@frozen
class Judged:
    action: Action
    challenge: Challenge
    successes: int
    already_met: bool = False
    replaces: Action | None = None  # What the same dice counted as before.


@frozen
class Treated:
    """An attempt to heal."""

    action: Action
    patient: Player  # As they are after it.


@frozen
class LeftOut:
    """An attack closed the actions on these players."""

    players: tuple[str, ...]


@frozen
class ChallengeHurt:
    challenge: Challenge
    by: str  # Whose success was the last that it needed.


@frozen
class ChallengeHeld:
    challenge: Challenge
    successes: int


@frozen
class CostPaid:
    cost: Cost
    challenges: tuple[Challenge, ...]
    hurt: tuple[Player, ...] = ()
    morale: int | None = None


@frozen
class Attacked:
    reach: Reach
    keep: Keep
    throws: tuple[Throw, ...]  # Empty if the GM set the TN.
    tn: int
    targets: tuple[str, ...]  # Empty for everyone.
    opening: bool
    foe: Challenge | None = None
    rolled_by_hand: bool = False  # The GM has already rolled the TN, and said it.


@frozen
class Defended:
    player: Player
    hit: bool
    off_sheet: bool
    assumed: bool  # Rolled for a player who has no sheet.
    throw: Throw
    attack: Attack
    outcome: str = ""


@frozen
class RoundBegan:
    round: int
    after_opening: bool = False


Event = (
    Threw
    | Judged
    | Treated
    | LeftOut
    | ChallengeHurt
    | ChallengeHeld
    | CostPaid
    | Attacked
    | Defended
    | RoundBegan
)
Step = tuple[Fight, list[Event]]
