"""Why a rule will not go on. Each is raised before any die is rolled."""

import attrs


class Refusal(Exception):
    pass


@attrs.frozen
class PoolTooLarge(Refusal):
    size: int


@attrs.frozen
class ImpossibleFall(Refusal):
    pass


@attrs.frozen
class MissingAttribute(Refusal):
    character: str
    attribute: str


@attrs.frozen
class RatingOutOfRange(Refusal):
    name: str


@attrs.frozen
class SheetFull(Refusal):
    pass


@attrs.frozen
class TooManyNpcs(Refusal):
    pass


@attrs.frozen
class SameGroup(Refusal):
    first: str
    second: str


@attrs.frozen
class NoTerrain(Refusal):
    pass


@attrs.frozen
class ImpossibleActions(Refusal):
    pass
