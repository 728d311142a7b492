"""Why a rule will not go on. Each is raised before any die is rolled."""

import attrs

from mushgm.rules.shadowrun.damage import Track
from mushgm.rules.shadowrun.weapons import Mode, Weapon


class Refused(Exception):
    pass


@attrs.frozen
class PoolTooLarge(Refused):
    size: int


@attrs.frozen
class ImpossibleFall(Refused):
    pass


@attrs.frozen
class MissingAttribute(Refused):
    character: str
    attribute: str


@attrs.frozen
class SheetFull(Refused):
    pass


@attrs.frozen
class SameGroup(Refused):
    first: str
    second: str


@attrs.frozen
class NoTerrain(Refused):
    pass


@attrs.frozen
class ImpossibleActions(Refused):
    pass


# In the refusals of a fight, `who` and `whom` are characters' keys.


@attrs.frozen
class TooManyWeapons(Refused):
    pass


@attrs.frozen
class MissingSkill(Refused):
    character: str
    skill: str


@attrs.frozen
class NoFight(Refused):
    pass


@attrs.frozen
class FightIsOn(Refused):
    pass


@attrs.frozen
class FightTooLarge(Refused):
    pass


@attrs.frozen
class NotInFight(Refused):
    who: str


@attrs.frozen
class NotUp(Refused):
    who: str


@attrs.frozen
class OutCold(Refused):
    who: str


@attrs.frozen
class Dead(Refused):
    who: str


@attrs.frozen
class AlreadyActing(Refused):
    who: str


@attrs.frozen
class OtherDelayerFirst(Refused):
    who: str


@attrs.frozen
class NoActionLeft(Refused):
    who: str
    left: int


@attrs.frozen
class AnswerAwaited(Refused):
    who: str


@attrs.frozen
class Surprised(Refused):
    who: str
    whom: str


@attrs.frozen
class NoPoolWhenSurprised(Refused):
    who: str
    whom: str


@attrs.frozen
class PoolShort(Refused):
    who: str
    left: int


@attrs.frozen
class PoolOverSkill(Refused):
    skill: str
    most: int


@attrs.frozen
class NoRange(Refused):
    pass


@attrs.frozen
class OutOfRange(Refused):
    weapon: Weapon


@attrs.frozen
class NoSuchMode(Refused):
    weapon: Weapon
    mode: Mode


@attrs.frozen
class OneShotAPhase(Refused):
    weapon: Weapon


@attrs.frozen
class TooManyRounds(Refused):
    left: int


@attrs.frozen
class CalledOnAuto(Refused):
    pass


@attrs.frozen
class NotAttacked(Refused):
    who: str


@attrs.frozen
class NothingToCounter(Refused):
    pass


@attrs.frozen
class NothingToDodge(Refused):
    pass


@attrs.frozen
class CounterInFullDefence(Refused):
    pass


@attrs.frozen
class WoundsOff(Refused):
    pass


@attrs.frozen
class Unhurt(Refused):
    who: str
    track: Track


@attrs.frozen
class NotDying(Refused):
    who: str


@attrs.frozen
class NotProne(Refused):
    who: str


@attrs.frozen
class NothingToReroll(Refused):
    who: str


@attrs.frozen
class NoFailures(Refused):
    who: str


@attrs.frozen
class KarmaShort(Refused):
    who: str
    cost: int
    left: int
