"""Why a rule will not go on. Each is raised before any die is rolled."""

import attrs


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
class TooManyNpcs(Refused):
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
