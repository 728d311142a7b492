"""A scene: its record, which undo leaves alone, and the rest, which snapshots hold."""

from collections.abc import Set
from typing import Any

from attrs import evolve, field

from mushgm.quick_values import frozen
from mushgm.store.json_values import Stored
from mushgm.store.scenes import SceneRecord
from mushgm.text.names import FOE

from .deadlines import Deadline
from .system import System, blank_of
from .values import CHARACTER, CLOCK

DAMAGED = (
    "This scene's saved state is damaged, though its log is whole. A GM can go back to its last"
    " good state with: +scene/repair"
)


@frozen
class Character:
    """A character without a player."""

    id: str
    name: str
    runner: str | None = None  # To whom it was handed. `Scene.runner_of` says who runs it now.
    sheets: dict[str, Stored] = field(factory=dict)  # By the name of a system.


@frozen
class Figure:
    """An ally, another NPC or a foe, as the core sees it. A system keeps the numbers."""

    id: str
    name: str
    known: bool  # To the room.
    runner: str | None = None


@frozen
class Clock:
    name: str
    left: int
    full: int
    hidden: bool = False
    by_hand: bool = False  # Rounds leave it alone.


@frozen
class Traveller:
    """All that goes with a player, an NPC, a foe or a clock. It can be stored as it is."""

    id: str
    in_play: bool = True  # False for one that has left, fallen or been removed.
    seated: bool = False
    away: bool = False
    character: Character | None = None
    clock: Clock | None = None
    # By the name of a system: a state that holds nobody else. Rules that a scene does not play
    # cannot touch theirs, so it is handed on as it came.
    states: dict[str, Stored] = field(factory=dict)
    rules_are_secret: bool = False
    offstage: bool = False  # It waits, whole, for a GM to bring it on or for its plot to have it.
    was_known: bool = False  # To the room, when it went offstage.


@frozen(kw_only=True)
class Common:
    """What a scene holds under any rules."""

    roster: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    characters: tuple[Character, ...] = ()
    clocks: tuple[Clock, ...] = ()
    deadline: Deadline | None = None
    notice: str = ""
    compact: bool = False
    # Only secret changes have been made under its rules, so the room must not learn what they are.
    rules_are_secret: bool = False
    chosen_rules: str = ""  # The name of the system, if a GM has chosen it.

    arrivals: int = 0  # How many of those that its record counts it already has.
    offstage: tuple[Traveller, ...] = ()  # Only a plot's scene has any.

    def character(self, person: str) -> Character | None:
        for character in self.characters if person.startswith(CHARACTER) else ():
            if character.id == person:
                return character
        return None


@frozen(slots=False)  # So that `but` can copy it.
class Scene:
    record: SceneRecord
    change: int = 0  # The number of the snapshot that holds the rest.
    title: str = ""
    common: Common = Common()
    system: System[Any, Any] | None = None  # None until some rules have been played.
    state: Any = None
    secrets: int = 0  # How many of the changes were secret.
    fault: str = ""  # Why its state cannot be read, if it cannot. Then nothing may change it.

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def name(self) -> str:
        return self.title or f"Scene {self.record.id}"

    @property
    def is_damaged(self) -> bool:
        return self.fault == DAMAGED

    @property
    def gms(self) -> tuple[str, ...]:
        return self.record.gms

    @property
    def roster(self) -> tuple[str, ...]:
        return self.common.roster

    @property
    def party(self) -> list[str]:
        """The roster, with those who have gone to another scene in their places."""
        party = list(self.roster)
        seats = ((each.seat, each.id) for each in self.record.gone if each.seat is not None)
        for seat, person in sorted(seats):
            if person not in party:
                party.insert(seat, person)
        return party

    @property
    def away(self) -> Set[str]:
        """Those who have stepped out, and those who are in another room."""
        away, elsewhere = frozenset(self.common.away), self.record.elsewhere
        return away.union(set(elsewhere).intersection(self.roster)) if elsewhere else away

    @property
    def foes(self) -> dict[str, str]:
        """Their names, by id."""
        foes = self.system and self.system.foes
        return {FOE + name: name for name in foes(self.state)} if foes else {}

    @property
    def figures(self) -> dict[str, Figure]:
        """Everyone in the scene who has no player, under any rules."""
        characters = {
            each.id: Figure(each.id, each.name, self.is_known(each.id), self.runner_of(each))
            for each in self.common.characters
        }
        known = not self.common.rules_are_secret
        return characters | {foe: Figure(foe, name, known) for foe, name in self.foes.items()}

    @property
    def movable(self) -> dict[str, Figure]:
        """What can go to another scene with its players: its figures and its clocks."""
        clocks = (Figure(CLOCK + c.name, c.name, not c.hidden) for c in self.common.clocks)
        return self.figures | {each.id: each for each in clocks}

    def is_known(self, figure: str) -> bool:
        """To the room. Any other may be a surprise, so only those who run it know of it."""
        if figure in self.roster or figure.startswith(FOE):
            return True
        return bool(self.system and self.system.has_met and self.system.has_met(self.state, figure))

    @property
    def round(self) -> int:
        return self.system.round(self.state) if self.system else 0

    @property
    def beat(self) -> int:
        return (self.system.beat or self.system.round)(self.state) if self.system else 0

    @property
    def is_blank(self) -> bool:
        """Whether any rules may still take it over."""
        return self.is_unplayed and not self.common.chosen_rules

    @property
    def is_unplayed(self) -> bool:
        """Whether nothing would be lost by a change of rules."""
        system = self.system
        if system is None:
            return not self.fault
        if system.is_blank:
            return system.is_blank(self.state)
        return bool(self.state == self.blank_state(system))

    def blank_state(self, system: System[Any, Any]) -> Any:
        return system.with_roster(blank_of(system), self.roster, self.away)

    def state_under(self, system: System[Any, Any]) -> Any:
        """Its state if it plays these rules, or else a blank one."""
        return self.state if self.system is system else self.blank_state(system)

    def with_common(self, **fields: Any) -> "Scene":
        scene = self.but(common=evolve(self.common, **fields))
        return scene if (scene.roster, scene.away) == (self.roster, self.away) else scene.refitted()

    def but(self, **fields: object) -> "Scene":
        """As `evolve`, and quicker."""
        return Scene(**vars(self) | fields)

    def refitted(self) -> "Scene":
        """With its state fitted to the roster, and to who is away."""
        if self.system is None:
            return self
        return self.but(state=self.system.with_roster(self.state, self.roster, self.away))

    @property
    def insiders(self) -> list[str]:
        """Those whom a lock lets in: the invited, its GMs, and its party in whichever room."""
        record = self.record
        gone = (each.id for each in record.gone if each.id in record.readers)
        return [*(record.admitted or ()), *self.gms, *self.roster, *gone]

    def runner_of(self, character: Character) -> str | None:
        """The GMs stand in for a player who has no part in this scene, or is outside its lock."""
        runner = character.runner
        if runner is None or runner not in self.record.readers:
            return None
        return runner if self.record.admitted is None or runner in self.insiders else None
