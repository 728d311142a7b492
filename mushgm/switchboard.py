"""Joins the doors to one Game: every reply goes to every door, and slow work runs in slices."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import Cooperator, TaskStopped
from twisted.python.failure import Failure

from mushgm.core.engine.game import Game
from mushgm.core.model.values import Actor, HostStats, Recorder, Reply, Room
from mushgm.disk_gate import WhenSaved, at_once
from mushgm.rules.sliced import Sliced
from mushgm.text.messages import Kind, Line, Message

log = logging.getLogger(__name__)

T = TypeVar("T")
Door = Callable[[Reply], None]

JOBS_FOR_EACH_PLAYER = 3
SECONDS_IN_A_TURN = 0.0005
_TOO_MANY_JOBS = "mushgm is still working out your last answers. Ask again when they have come."


def _turn_of_jobs() -> Callable[[], bool]:
    """Says when it is over. A much shorter one would starve the disk's thread: see `server.py`."""
    until = monotonic() + SECONDS_IN_A_TURN
    return lambda: monotonic() >= until


class Switchboard:
    def __init__(self, game: Game, clock: IReactorTime, when_saved: WhenSaved = at_once) -> None:
        self.game = game
        self.when_saved = when_saved  # A door writes to its sockets only through this.
        self.doors: list[Door] = []
        self._cooperator = Cooperator(
            terminationPredicateFactory=_turn_of_jobs,
            scheduler=lambda take_slice: clock.callLater(0, take_slice),
        )
        self._waiting: dict[tuple[str, str], deque[Callable[[], None]]] = {}

    def run(
        self,
        actor: Actor,
        room: Room,
        line: str,
        *,
        present: Sequence[Actor] | None = None,
        stats: HostStats | None = None,
        record: Recorder | None = None,
        answered: Door | None = None,
    ) -> Reply:
        """Run a line and deliver its reply. A job's answer follows, and goes to `answered` too."""
        reply = self.game.run(actor, room, line, present=present, stats=stats, record=record)
        self.deliver(reply)
        if reply.job:
            self._queue(actor, room, reply.job, record, answered)
        return reply

    def tick(self) -> None:
        for reply in self.game.tick():
            self.deliver(reply)

    def deliver(self, reply: Reply) -> None:
        for each in reply.in_order() if reply.earlier or reply.later else (reply,):
            self._hand_to_doors(each)

    def _hand_to_doors(self, reply: Reply) -> None:
        for door in self.doors:
            try:
                door(reply)
            except Exception:
                log.exception("A door failed to deliver a reply.")

    def work(self, job: Sliced[T]) -> Deferred[T]:
        """Run a job in slices, with the sockets served in between. It can be cancelled."""
        results: list[T] = []

        def slices() -> Sliced[None]:
            results.append((yield from job))

        def cancel(_: object) -> None:
            task.stop()
            job.close()

        def fail(failure: Failure) -> None:
            if not failure.check(TaskStopped):  # which `done` reports as CancelledError
                done.errback(failure)

        done: Deferred[T] = Deferred(cancel)
        task = self._cooperator.cooperate(slices())
        task.whenDone().addCallbacks(lambda _: done.callback(results[0]), fail)
        return done

    def _queue(
        self,
        actor: Actor,
        room: Room,
        job: Sliced[Reply],
        record: Recorder | None,
        answered: Door | None,
    ) -> None:
        """One job at a time for each player, so that nobody can take the server for themselves."""
        key = (actor.realm, actor.id)
        waiting = self._waiting.setdefault(key, deque())

        def answer(reply: Reply) -> None:
            if record:
                self.game.record_answer(reply, record)
            self.deliver(reply)
            if answered:
                answered(reply)

        def start_next(_: object) -> None:
            waiting.popleft()
            if waiting:
                waiting[0]()
            else:
                del self._waiting[key]

        def start() -> None:
            done = self.work(job).addCallback(answer)
            done.addErrback(lambda failure: log.error("A job failed.", exc_info=failure.value))
            done.addCallback(start_next)

        if len(waiting) >= JOBS_FOR_EACH_PLAYER:
            busy = Message(Line(Kind.REFUSAL, _TOO_MANY_JOBS), to=frozenset((actor.id,)))
            answer(Reply(actor.realm, room.id, (busy,), refused=True))
            return
        waiting.append(start)
        if len(waiting) == 1:
            start()
