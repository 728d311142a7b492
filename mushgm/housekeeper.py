"""What a server does by itself as the minutes pass, in slices between players' commands."""

import logging
import sqlite3
from contextlib import suppress
from itertools import count

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

from mushgm.config import daily_backups, data_folder
from mushgm.core.admin import repair, upkeep
from mushgm.rules.sliced import Sliced
from mushgm.settings import Settings
from mushgm.store.backups import Backups
from mushgm.store.database import FILE_NAME
from mushgm.store.problems import DataProblem
from mushgm.switchboard import Switchboard

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_ROUNDS = 60
_ROUNDS_BETWEEN_EXPIRIES = 60
_SECONDS_AFTER_A_FAILED_BACKUP = 3600


class Housekeeper:
    def __init__(self, settings: Settings, switchboard: Switchboard) -> None:
        self._settings = settings
        self._switchboard = switchboard
        self._world = switchboard.game.world
        self._backup_failed_at = float("-inf")

    def start(self) -> None:
        if Backups(self._world.database).was_restored():
            log.warning("%s", repair.RESTORED)
        self._world.on_damage = lambda scene: log.error("%s", repair.damage_report([scene]))
        rounds = count()
        work = self._switchboard.work
        LoopingCall(lambda: work(self._round(next(rounds)))).start(_SECONDS_BETWEEN_ROUNDS)
        backing_up = LoopingCall(lambda: Deferred.fromCoroutine(self._back_up()))
        backing_up.start(_SECONDS_BETWEEN_ROUNDS, now=False)  # Not while everyone reconnects.

    async def _back_up(self) -> None:
        backups, now = daily_backups(self._settings), self._world.clock()
        if 0 <= now - self._backup_failed_at < _SECONDS_AFTER_A_FAILED_BACKUP:
            return
        try:
            if backups.is_due(now):
                data = data_folder(self._settings) / FILE_NAME
                log.info("Backed up to %s", await deferToThread(backups.make, data, now))
            self._world.backup_trouble = ""
        except (DataProblem, OSError) as problem:
            self._backup_failed_at = now
            self._world.backup_trouble = f"The daily backup failed. {problem}"
            log.error("%s", self._world.backup_trouble)

    def _round(self, number: int) -> Sliced[None]:
        world, days = self._world, self._settings.keep_talk_days
        with suppress(sqlite3.Error):  # The next round tries again.
            yield from world.check_scenes()
            yield from upkeep.drop_old_histories(world)
            if number:  # After a restart, a guest's browser has a minute to come back.
                for reply in self._switchboard.game.tidy_after_guests():
                    self._switchboard.deliver(reply)
                    yield
            if days and number % _ROUNDS_BETWEEN_EXPIRIES == 0:
                yield from upkeep.expire_talk(world, days)
