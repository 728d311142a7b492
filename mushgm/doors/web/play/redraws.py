"""The boards that may have changed, drawn a few at a time between other work."""

import logging
from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from mushgm.core.view.drawing import Drawn
from mushgm.rules.sliced import Sliced
from mushgm.switchboard import Switchboard

from ..sse import GATHER_SECONDS, Timer

log = logging.getLogger(__name__)

Draw = Callable[[Drawn], None]


class Redraws:
    def __init__(self, clock: IReactorTime, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._due: dict[Draw, Drawn | None] = {}
        self._timer = Timer(clock, self._start)
        self._is_drawing = False

    def ask(self, draw: Draw, drawn: Drawn | None) -> None:
        """One that is already waiting keeps its place, and forgets what was drawn before."""
        self._due[draw] = drawn
        if not self._is_drawing:
            self._timer.start(GATHER_SECONDS)

    def _start(self) -> None:
        self._is_drawing = True
        self._switchboard.work(self._draw(list(self._due)))

    def _draw(self, boards: list[Draw]) -> Sliced[None]:
        for draw in boards:
            yield
            try:
                draw(self._due.pop(draw) or Drawn())
            except Exception:
                log.exception("A player's board could not be drawn.")
        self._is_drawing = False
        if self._due:
            self._timer.start(GATHER_SECONDS)
