"""The JSON API: another program posts what a player typed, and gets what to show to whom."""

from collections import Counter
from http import HTTPStatus

from twisted.internet.interfaces import IReactorTime

from mushgm.core.values import Reply
from mushgm.settings import exceeds
from mushgm.store.tokens import Answer, Answers, Tokens
from mushgm.switchboard import Switchboard

from .api_json import Request, read_request, write_answer, write_error
from .exchange import JSON, Exchange, Refused


class Api:
    def __init__(self, clock: IReactorTime, switchboard: Switchboard) -> None:
        self._clock = clock
        self._switchboard = switchboard
        self._world = switchboard.game.world
        self._tokens = Tokens(self._world.database)
        self._answers = Answers(self._world.database)
        # A request whose slow work is under way, and any retries of it, by realm and id.
        self._waiting: dict[tuple[str, str], list[Exchange]] = {}
        self._second = 0
        self._requests_this_second: Counter[str] = Counter()

    def serve(self, exchange: Exchange, path: list[str]) -> None:
        """Answer anything under /api/. `path` is the rest of the address."""
        exchange.refusal_body = lambda text: (JSON, write_error(text))
        if path != ["v1", "run"]:
            raise Refused(HTTPStatus.NOT_FOUND, "The API's one route is POST /api/v1/run")
        exchange.allow("POST")
        realm = self._realm(exchange)
        self._count(realm)
        request = read_request(exchange.body, realm)
        earlier = self._answers.find(realm, request.id, self._world.clock())
        if earlier is None:
            self._run(exchange, request)
        elif earlier.fingerprint != request.fingerprint:
            text = "That id was used for another actor, room or line. Give each request its own."
            raise Refused(HTTPStatus.CONFLICT, text)
        elif (realm, request.id) in self._waiting:
            self._waiting[realm, request.id].append(exchange)
        else:
            exchange.answer(JSON, earlier.text)

    def _run(self, exchange: Exchange, request: Request) -> None:
        realm = request.actor.realm
        replies: list[Reply] = []

        def record(reply: Reply) -> None:
            replies.append(reply)
            answer = Answer(request.fingerprint, write_answer(replies))
            self._answers.keep(realm, request.id, answer, self._world.clock())

        def answer_all(_: Reply) -> None:
            for each in self._waiting.pop((realm, request.id)):
                each.answer(JSON, write_answer(replies))

        self._waiting[realm, request.id] = [exchange]
        reply = self._switchboard.run(
            request.actor,
            request.room,
            request.line,
            present=request.present,
            record=record,
            answered=answer_all,
        )
        if reply.job is None:
            replies[:] = [reply]  # If the commit failed, what was recorded never happened.
            answer_all(reply)

    def _realm(self, exchange: Exchange) -> str:
        header = exchange.getHeader(b"Authorization") or b""
        scheme, _, secret = header.decode(errors="replace").partition(" ")
        token = self._tokens.find(secret.strip()) if scheme.lower() == "bearer" else None
        if token is None:
            text = "Send the header Authorization: Bearer <token>, with one from: mushgm token add"
            raise Refused(HTTPStatus.UNAUTHORIZED, text, WWW_Authenticate="Bearer")
        return token.realm

    def _count(self, realm: str) -> None:
        second, limit = int(self._clock.seconds()), self._world.limits.api_requests_per_second
        if second != self._second:
            self._second = second
            self._requests_this_second.clear()
        self._requests_this_second[realm] += 1
        if exceeds(self._requests_this_second[realm], limit):
            text = f"The limit is {limit} requests a second. Send this one again in a second."
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, text, Retry_After="1")
