"""One request and its answer. Nothing here logs an address, because a link is a secret."""

import logging
import sqlite3
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO
from typing import TYPE_CHECKING

from twisted.web.http import Request

from mushgm.rules.sliced import Sliced

if TYPE_CHECKING:
    from .connection import Connection

TEXT = "text/plain; charset=utf-8"
HTML = "text/html; charset=utf-8"
JSON = "application/json"

_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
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


class Exchange(Request):
    channel: "Connection"

    def __init__(self, channel: "Connection", queued: object = None) -> None:
        super().__init__(channel, parsePOSTFormSubmission=False)
        self.content = self._body = BytesIO()
        self._listener = channel.listener
        self.refusal_body: Callable[[str], tuple[str, str]] = lambda text: (TEXT, f"{text}\n")

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        """Keep the body in memory, where Twisted would spool a large one to disk."""

    def process(self) -> None:
        self.set_headers(_HEADERS)
        handle = self._listener.handle
        self.soon(lambda: handle(self))

    def soon(self, work: Callable[[], None]) -> None:
        """Take a turn with other slow work, so that a rush of requests never holds up a roll."""

        def job() -> Sliced[None]:
            if self.is_open:
                self._attempt(work)
            yield from ()

        self._listener.take_turns(job())

    @property
    def is_open(self) -> bool:
        return not (self.finished or self._disconnected)

    @property
    def body(self) -> bytes:
        return self._body.getvalue()

    def query(self, name: str) -> str:
        return self.args.get(name.encode(), [b""])[-1].decode(errors="replace") if self.args else ""

    def allow(self, *methods: str) -> None:
        if self.method.decode() not in methods:
            raise Refused(HTTPStatus.METHOD_NOT_ALLOWED, Allow=", ".join(methods))

    def set_headers(self, headers: dict[str, str]) -> None:
        for name, value in headers.items():
            self.responseHeaders.setRawHeaders(name, [value])

    def answer(self, content_type: str, text: str) -> None:
        if self.is_open:
            body = text.encode()
            self.set_headers({"Content-Type": content_type, "Content-Length": str(len(body))})
            self.write(body)  # type: ignore[no-untyped-call]
            self.finish()  # type: ignore[no-untyped-call]

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Refused as refusal:
            self._refuse(refusal)
        except sqlite3.DatabaseError as error:
            log.error("A web request could not use the database: %s", error)
            text = "The server cannot use its data just now. Nothing changed. Try again shortly."
            self._refuse(Refused(HTTPStatus.SERVICE_UNAVAILABLE, text, Retry_After="5"))
        except Exception:
            log.exception("A web request failed")
            self._refuse(Refused(HTTPStatus.INTERNAL_SERVER_ERROR))

    def _refuse(self, refusal: Refused) -> None:
        if self.is_open and self.startedWriting:
            self.channel.cut()  # A broken download must not look whole.
        elif self.is_open:
            self.setResponseCode(refusal.status)
            self.set_headers(refusal.headers)
            self.answer(*self.refusal_body(str(refusal)))
