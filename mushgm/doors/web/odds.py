"""The GM's picture of the odds. It is worked out only for a scene whose GM is looking."""

import logging
from collections.abc import Callable, Mapping

from attrs import evolve, frozen

from mushgm.core.viewing import SceneReader
from mushgm.rules.onfoot.estimate import can_estimate
from mushgm.rules.onfoot.state import Fight
from mushgm.rules.onfoot.stats import Ranking
from mushgm.rules.onfoot.tuning import grid
from mushgm.switchboard import Switchboard
from mushgm.systems.onfoot.sheets import sheets_in

SHIFTS = (-2, -1, 0, 1, 2)
_SCENES_REMEMBERED = 200

log = logging.getLogger(__name__)


@frozen
class Picture:
    """The chance to win, by the change in every standing challenge's TN and successes."""

    chances: Mapping[tuple[int, int], float]
    stale: bool = False  # The fight has moved on, and a new picture is on its way.

    @property
    def tn_shifts(self) -> list[int]:
        return sorted({tn for tn, _ in self.chances})

    @property
    def successes_shifts(self) -> list[int]:
        return sorted({successes for _, successes in self.chances})


@frozen
class _Question:
    fight: Fight
    rankings: dict[str, Ranking | None]


class Pictures:
    def __init__(self, switchboard: Switchboard, on_ready: Callable[[str, str], None]) -> None:
        self._switchboard = switchboard
        self._on_ready = on_ready
        self._latest: dict[int, tuple[_Question, Picture]] = {}
        self._under_way: set[int] = set()

    def of(self, view: SceneReader) -> Picture | None:
        """The latest picture, at once. `on_ready` is told the realm and room of a newer one."""
        scene, fight = view.scene, view.scene.state
        if not (view.sees_secrets and isinstance(fight, Fight) and scene.record.ended is None):
            return None
        if not can_estimate(fight):
            return None
        sheets = sheets_in(view.world, view.place.realm)
        question = _Question(fight, {player.id: sheets(player.id) for player in fight.players})
        answered, picture = self._latest.get(scene.id, (None, Picture({})))
        if answered == question:
            return picture
        if scene.id not in self._under_way:
            self._work_out(view, question)
        return evolve(picture, stale=True)

    def _work_out(self, view: SceneReader, question: _Question) -> None:
        scene = view.scene.id

        def keep(chances: dict[tuple[int, int], float] | None) -> None:
            self._under_way.remove(scene)
            self._latest.pop(scene, None)
            self._latest[scene] = question, Picture(chances or {})
            if len(self._latest) > _SCENES_REMEMBERED:
                del self._latest[next(iter(self._latest))]
            self._on_ready(view.place.realm, view.place.room.id)

        self._under_way.add(scene)
        job = grid(question.fight, question.rankings.get, SHIFTS, SHIFTS)
        done = self._switchboard.work(job)
        done.addErrback(lambda failure: log.error("The odds failed.", exc_info=failure.value))
        done.addCallback(keep)
