"""The web port, and what is at each address on it."""

from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred, maybeDeferred

from mushgm.core.viewing import SceneReader
from mushgm.export.html import TEMPLATES
from mushgm.settings import Settings
from mushgm.switchboard import Switchboard

from . import pages
from .api import Api, Bridges
from .connection import Listener
from .downloads import Downloads
from .exchange import HTML, TEXT, Exchange, QuietSite, Refused
from .live import Live

# Beyond the open pages, so that the API and the health check work when those are at their limit.
SPARE_CONNECTIONS = 100

_WELCOME = "This is mushgm. For a link to your scene's board, type +scene/link in the game.\n"
_STATIC = Path(__file__).with_name("static")
_FILES = {
    "board.css": ("text/css", [TEMPLATES / "log.css", _STATIC / "board.css"]),
    "board.js": ("text/javascript", [_STATIC / "board.js"]),
    "icon.svg": ("image/svg+xml", [_STATIC / "icon.svg"]),
}


class WebDoor:
    def __init__(
        self, reactor: Any, settings: Settings, switchboard: Switchboard, bridges: Bridges = tuple
    ) -> None:
        self._reactor = reactor
        self._settings = settings
        self._switchboard = switchboard
        self._world = switchboard.game.world
        self._api = Api(reactor, switchboard, bridges)
        self._live = Live(reactor, switchboard)
        self._downloads = Downloads(settings.limits.web_exports)
        viewers = settings.limits.web_viewers
        most = viewers and viewers + SPARE_CONNECTIONS
        self.listener = Listener(QuietSite(self._route, switchboard.work, reactor), reactor, most)

    def open(self) -> str:
        """Listen, or raise Twisted's `CannotListenError`. Return the address."""
        settings = self._settings
        self._port = self._reactor.listenTCP(
            settings.web_port, self.listener, backlog=511, interface=settings.web_host
        )
        bound = self._port.getHost()
        self._switchboard.doors.append(self._live.hear)
        # No browser can go to "every address", but one on this machine can go to loopback.
        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound.host, bound.host)
        self._world.web_url = settings.public_url.rstrip("/") or _url(reachable, bound.port)
        return _url(bound.host, bound.port)

    def close(self) -> Deferred[None]:
        """Hang up on everyone. Open pages come back by themselves."""
        self.listener.cut_all()
        return maybeDeferred(self._port.stopListening)

    def _route(self, exchange: Exchange) -> None:
        path = exchange.path
        if path[:1] == ["api"]:
            self._api.serve(exchange, path[1:])
            return
        exchange.allow("GET", "HEAD")
        match path:
            case [""]:
                exchange.answer(TEXT, _WELCOME)
            case ["scene", key]:
                view = self._view(key)
                exchange.answer(HTML, pages.page(view, self._live.pictures.of(view), key))
            case ["scene", key, "events" | "log"] if exchange.method == "HEAD":
                self._view(key)
                exchange.finish()
            case ["scene", key, "events"]:
                self._live.watch(exchange, key, self._view(key), _last_seen(exchange))
            case ["scene", key, "log"]:
                self._downloads.serve(exchange, self._view(key))
            case ["static", name] if name in _FILES:
                exchange.answer(*_static(name))
            case ["health"]:
                self._world.scenes.record(0)  # Any read shows that the data is within reach.
                exchange.answer(TEXT, "ok\n")
            case _:
                raise _not_found()

    def _view(self, key: str) -> SceneReader:
        view = pages.view_through(self._world, key)
        if view is None:
            raise _not_found()
        return view


def _not_found() -> Refused:
    # The header lets a page tell a revoked link from a proxy that has lost its server.
    return Refused(HTTPStatus.NOT_FOUND, Mushgm_Gone="1")


def _last_seen(exchange: Exchange) -> int:
    after = exchange.query("after") or "0"
    if not (after.isascii() and after.isdigit() and len(after) <= 15):
        raise Refused(HTTPStatus.BAD_REQUEST, "after must be the id of an event.")
    return int(after)


@cache
def _static(name: str) -> tuple[str, str]:
    media_type, parts = _FILES[name]
    return f"{media_type}; charset=utf-8", "\n".join(part.read_text("utf-8") for part in parts)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
