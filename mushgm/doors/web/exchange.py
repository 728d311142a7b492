"""One request and its answer. Nothing here logs an address, because a link is a secret."""

import logging
import sqlite3
from collections.abc import Callable, Mapping
from http import HTTPStatus
from io import BytesIO
from typing import Any

from twisted.internet.interfaces import IReactorTime
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Request, Site

from mushgm.rules.sliced import Sliced

from .connection import Connection

TEXT = "text/plain; charset=utf-8"
HTML = "text/html; charset=utf-8"
JSON = "application/json"

TakeTurns = Callable[[Sliced[None]], object]

_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Server": "mushgm",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}

log = logging.getLogger(__name__)


class Refused(Exception):
    """Raised by a handler to answer with an error. The text is for the person who asked."""

    def __init__(self, status: HTTPStatus, text: str = "", **headers: str) -> None:
        super().__init__(text or status.phrase)
        self.status = status
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}


class Exchange:
    """What a handler gets. It answers now or later, or raises `Refused`."""

    def __init__(self, request: Any, take_turns: TakeTurns) -> None:
        self.request = request  # Twisted's
        self.connection: Connection = request.transport
        self.method: str = request.method.decode()
        self.path: list[str] = [part.decode(errors="replace") for part in request.postpath]
        self.body: bytes = request.content.read()
        self.is_open = True
        self.refusal_body: Callable[[str], tuple[str, str]] = lambda text: (TEXT, f"{text}\n")
        self._take_turns = take_turns
        self.connection.begin_answer()
        self.set_headers(_HEADERS)
        self.when_closed(self._closed)

    def header(self, name: str) -> str:
        return bytes(self.request.getHeader(name.encode()) or b"").decode(errors="replace")

    def query(self, name: str) -> str:
        return bytes(self.request.args.get(name.encode(), [b""])[-1]).decode(errors="replace")

    def allow(self, *methods: str) -> None:
        if self.method not in methods:
            raise Refused(HTTPStatus.METHOD_NOT_ALLOWED, Allow=", ".join(methods))

    def set_headers(self, headers: Mapping[str, str]) -> None:
        for name, value in headers.items():
            self.request.setHeader(name, value)

    def answer(self, content_type: str, text: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        """It does nothing if the asker has gone."""
        if self.is_open:
            body = text.encode()
            self.request.setResponseCode(status)
            self.set_headers({"Content-Type": content_type, "Content-Length": str(len(body))})
            self.request.write(body)
            self.finish()

    def finish(self) -> None:
        if self.is_open:
            self.request.finish()
            self.connection.end_answer()

    def when_closed(self, then: Callable[[], None]) -> None:
        """Once it is answered, or the asker has gone."""
        self.request.notifyFinish().addBoth(lambda _: then())

    def soon(self, work: Callable[[], None]) -> None:
        """Take a turn with other slow work, so that a rush of requests never holds up a roll."""

        def job() -> Sliced[None]:
            if self.is_open:
                self.attempt(work)
            yield from ()

        self._take_turns(job())

    def attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self.fail(error)

    def fail(self, error: BaseException) -> None:
        if isinstance(error, Refused):
            refusal = error
        elif isinstance(error, sqlite3.DatabaseError):
            log.error("A web request could not use the database: %s", error)
            text = "The server cannot use its data just now. Nothing changed. Try again shortly."
            refusal = Refused(HTTPStatus.SERVICE_UNAVAILABLE, text, Retry_After="5")
        else:
            log.error("A web request failed", exc_info=error)
            refusal = Refused(HTTPStatus.INTERNAL_SERVER_ERROR)
        if self.is_open and self.request.startedWriting:
            self.connection.cut()  # A broken download must not look whole.
        elif self.is_open:
            self.set_headers(refusal.headers)
            self.answer(*self.refusal_body(str(refusal)), refusal.status)

    def _closed(self) -> None:
        self.is_open = False


class _Request(Request):
    transport: Any

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self.transport.expect(length or 0)
        self.content = BytesIO()  # Twisted would spool a large body to disk.


class _Root(Resource):
    isLeaf = True

    def __init__(self, handle: Callable[[Exchange], None], take_turns: TakeTurns) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._handle = handle
        self._take_turns = take_turns

    def render(self, request: Any) -> int:
        if not request.transport.has_request:
            exchange = Exchange(request, self._take_turns)
            exchange.soon(lambda: self._handle(exchange))
        return NOT_DONE_YET


class QuietSite(Site):
    """Hands every request to `handle`, and writes none of them to a log or a file."""

    def __init__(
        self, handle: Callable[[Exchange], None], take_turns: TakeTurns, clock: IReactorTime
    ) -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            _Root(handle, take_turns),
            _Request,
            timeout=None,
            reactor=clock,
            parsePOSTFormSubmission=False,
        )

    def log(self, request: object) -> None:
        pass
