"""Joins the doors to one Game on one database, and runs them until it is told to stop."""

import errno
import logging
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

from attrs import evolve
from twisted.internet.error import CannotListenError
from twisted.internet.task import LoopingCall

from mushgm.config import data_folder
from mushgm.core.engine.game import Game
from mushgm.disk_gate import DiskGate, WhenSaved, at_once
from mushgm.doors.telnet.door import CannotOpen, TelnetDoor
from mushgm.housekeeper import Housekeeper
from mushgm.installed import complaints, installed, registry_for, unknown_systems
from mushgm.reactor import install_reactor, make_room_for_sockets
from mushgm.sessions.sessions import Sessions
from mushgm.settings import Settings
from mushgm.store.database import FILE_NAME, Database
from mushgm.store.problems import DataProblem, explain
from mushgm.switchboard import SECONDS_IN_A_TURN, Switchboard

if TYPE_CHECKING:
    from mushgm.doors.web.api.health import Bridges

log = logging.getLogger(__name__)
reactor: Any = install_reactor()  # Which interfaces it has is known only at run time.

GOODBYE = "[Staff] The server is shutting down. Everything is saved."
_SECONDS_BETWEEN_LOOKS = 1


class CannotStart(Exception):
    """The text is one line that names the cause."""


def serve(settings: Settings, on_ready: Callable[[list[str]], None]) -> None:
    """Run until SIGTERM or Ctrl-C. `on_ready` is given each URL, once all are listening."""
    settings = evolve(settings, limits=make_room_for_sockets(reactor, settings.limits))
    for complaint in complaints(installed()):
        log.error("%s", complaint)
    folder = data_folder(settings)
    # No commit waits for the disk by itself. The gate waits for many at once.
    database = Database.open(folder, survive_power_loss=False, serving=True)
    gate = DiskGate(reactor, database)
    # A thread asks for its turn only after this long with no chance of one. Each poll of sockets
    # gives it a chance that it loses, so this must be well short of the jobs' turn between polls.
    sys.setswitchinterval(SECONDS_IN_A_TURN / 20)
    when_saved = gate.when_saved if settings.survive_power_loss else at_once
    with closing(database):
        try:
            urls = _open_doors(settings, _switchboard(settings, database, when_saved))
        except sqlite3.Error as error:
            raise explain(error, folder / FILE_NAME) from error
        installed().file_problems(folder)  # This logs any file that is faulty.
        reactor.callWhenRunning(on_ready, urls)
        reactor.run()
    if gate.failure:
        raise DataProblem(
            f"The disk failed to save {folder / FILE_NAME}: {gate.failure.strerror}. Nobody was"
            " shown what it may have lost. Check the disk, and start the server again."
        )
    log.info("Stopped.")


def _switchboard(settings: Settings, database: Database, when_saved: WhenSaved) -> Switchboard:
    registry, folder = registry_for(settings), data_folder(settings)
    game = Game(database, registry, limits=settings.limits, data_folder=folder)
    for complaint in unknown_systems(game.world.registry):
        log.error("%s", complaint)
    game.reset_presence()
    return Switchboard(game, reactor, when_saved)


def _open_doors(settings: Settings, switchboard: Switchboard) -> list[str]:
    """A door that is not in use is not imported, which saves time and memory."""
    sessions = Sessions(reactor, settings, switchboard)
    reactor.addSystemEventTrigger("before", "shutdown", sessions.close)
    reactor.addSystemEventTrigger("during", "shutdown", sessions.login.close)
    telnet = TelnetDoor(reactor, settings, sessions)
    try:
        urls = telnet.open()
    except CannotOpen as error:
        raise CannotStart(str(error)) from error
    reactor.addSystemEventTrigger("before", "shutdown", telnet.close, GOODBYE)
    world = switchboard.game.world
    _watch_for_other_writers(world.database, sessions.recheck_accounts)
    _watch_for_other_writers(world.database, world.catch_up)
    bridge = None
    if settings.web:
        urls.append(_open_web(settings, sessions, lambda: bridge.states() if bridge else ()))
    if settings.bridge:
        from mushgm.doors.bridge.door import BridgeDoor

        bridge = BridgeDoor(reactor, settings, switchboard)
        bridge.open()
        reactor.addSystemEventTrigger("before", "shutdown", bridge.close)
    Housekeeper(settings, switchboard).start()
    LoopingCall(switchboard.tick).start(_SECONDS_BETWEEN_LOOKS, now=False)
    return urls


def _open_web(settings: Settings, sessions: Sessions, bridges: "Bridges") -> str:
    from mushgm.doors.web.door import WebDoor

    web = WebDoor(reactor, sessions, bridges)
    try:
        url = web.open()
    except CannotListenError as error:
        where = f"{settings.web_host}:{settings.web_port}"
        cause = getattr(error.socketError, "strerror", error.socketError)
        is_taken = getattr(error.socketError, "errno", None) == errno.EADDRINUSE
        advice = "Choose another with --web-port" if is_taken else "Check web_host and web_port"
        raise CannotStart(f"The web side cannot listen on {where}: {cause}. {advice}.") from error
    reactor.addSystemEventTrigger("before", "shutdown", web.close)
    _watch_for_other_writers(sessions.switchboard.game.world.database, web.recheck)
    return url


def _watch_for_other_writers(database: Database, on_change: Callable[[], None]) -> None:
    """`mushgm user` is another process, so the data itself is its only way to tell us."""
    seen = None

    def look() -> None:
        nonlocal seen
        with suppress(sqlite3.Error):  # The next look tries again.
            version = database.outside_changes()
            if version != seen:
                on_change()
                seen = version

    LoopingCall(look).start(_SECONDS_BETWEEN_LOOKS)
