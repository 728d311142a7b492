"""A scene, and what a rule system must supply to be played in one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import frozen

from mushgm.store.scenes import SceneRecord

from .board import Board
from .values import Actor

if TYPE_CHECKING:
    from .call import Call
    from .viewing import SceneReader

State = TypeVar("State")


@frozen(kw_only=True, eq=False)
class System(Generic[State]):
    """A rule system. Its state is a frozen value whose class makes a blank one when called."""

    name: str  # Stored with each snapshot.
    title: str
    state_type: type[State]
    is_blank: Callable[[State], bool]  # Only a roster so far, so any system may still take over.
    roster: Callable[[State], Sequence[str]]
    seat: Callable[[State, str], State]
    unseat: Callable[[State, str], State]
    board: Callable[["SceneReader", State], Board]
    check_files: Callable[[Path], Sequence[str]] = lambda _: ()
    beat: Callable[[State], int] = lambda _: 0  # Changes when everyone is due to pose again.
    # Given the state before a command's change, says what follows from it.
    review: Callable[["Call", State], None] = lambda _call, _before: None
    # Given the scene before an undo, shows the room what has come back.
    after_undo: Callable[["Call", "Scene"], None] = lambda _call, _before: None


@frozen
class Scene:
    record: SceneRecord
    change: int  # The number of the snapshot that holds the rest.
    title: str
    system: System[Any]
    state: Any

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def name(self) -> str:
        return self.title or f"Scene {self.record.id}"

    @property
    def gms(self) -> tuple[str, ...]:
        return self.record.gms

    @property
    def roster(self) -> Sequence[str]:
        return self.system.roster(self.state)

    def admits(self, actor: Actor) -> bool:
        admitted = self.record.admitted
        return admitted is None or actor.staff or actor.id in (*admitted, *self.gms, *self.roster)
