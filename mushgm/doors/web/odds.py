"""The GM's picture of the odds. It is worked out only for a scene whose GM is looking."""

import logging
from collections.abc import Callable

from attrs import frozen

from mushgm.core.drawing import view_of
from mushgm.core.view import Chart, Grid
from mushgm.core.viewing import SceneReader
from mushgm.switchboard import Switchboard

_SCENES_REMEMBERED = 200

log = logging.getLogger(__name__)


@frozen
class Picture:
    title: str
    grid: Grid | None
    stale: bool = False  # The scene has moved on, and a new picture is on its way.


class Pictures:
    def __init__(self, switchboard: Switchboard, on_ready: Callable[[str, str], None]) -> None:
        self._switchboard = switchboard
        self._on_ready = on_ready
        self._latest: dict[int, tuple[Chart, Grid | None]] = {}
        self._under_way: set[int] = set()

    def of(self, reader: SceneReader) -> Picture | None:
        """The latest picture, at once. `on_ready` is told the realm and room of a newer one."""
        chart = view_of(reader).board.chart if reader.sees_secrets else None
        if chart is None:
            return None
        answered, grid = self._latest.get(reader.scene.id, (None, None))
        if answered != chart and reader.scene.id not in self._under_way:
            self._work_out(reader, chart)
        return Picture(chart.title, grid, stale=answered != chart)

    def _work_out(self, reader: SceneReader, chart: Chart) -> None:
        scene = reader.scene.id

        def keep(grid: Grid | None) -> None:
            self._under_way.remove(scene)
            self._latest.pop(scene, None)
            self._latest[scene] = chart, grid
            if len(self._latest) > _SCENES_REMEMBERED:
                del self._latest[next(iter(self._latest))]
            self._on_ready(reader.place.realm, reader.place.room.id)

        self._under_way.add(scene)
        done = self._switchboard.work(chart.work())
        done.addErrback(lambda failure: log.error("The odds failed.", exc_info=failure.value))
        done.addCallback(keep)
