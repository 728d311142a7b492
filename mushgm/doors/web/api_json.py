"""Version 1 of the API's JSON: what a caller sends, and what it gets back."""

import json
from collections.abc import Sequence
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from attrs import frozen

from mushgm.core.values import Actor, Reply, Room
from mushgm.text.messages import Message
from mushgm.text.phrases import listed, quoted

from .api_values import actor_name, checked_id, message_fields, room_name
from .exchange import Refused

MAX_PRESENT = 200

_EXAMPLE = (
    '{"id": "1", "actor": {"id": "7", "name": "Ann"}, "room": {"id": "2", "name": "Docks"},'
    ' "line": "+roll 2d6+4"}'
)


@frozen
class Request:
    id: str
    actor: Actor
    room: Room
    line: str
    present: Sequence[Actor] | None

    @property
    def fingerprint(self) -> bytes:
        """What a retry must repeat. Names and company may have changed meanwhile."""
        return sha256(json.dumps([self.actor.id, self.room.id, self.line]).encode()).digest()


def read_request(body: bytes, realm: str) -> Request:
    try:
        value = json.loads(body)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise _bad(f"The body is not JSON, at {where}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise _bad("The body is not JSON in UTF-8.") from None
    try:
        return _request(value, realm)
    except ValueError as problem:
        raise _bad(str(problem)) from None


def _request(value: Any, realm: str) -> Request:
    fields = _object(value, "The body", ("id", "actor", "room", "line"), optional="present")
    if not isinstance(fields["line"], str):
        raise ValueError("line must be a string.")
    room = _object(fields["room"], "room", ("id", "name"))
    return Request(
        _id(fields["id"], "id"),
        _actor(fields["actor"], "actor", realm),
        Room(_id(room["id"], "room.id"), room_name(room["name"], "room.name")),
        fields["line"],
        _present(fields.get("present"), realm),
    )


def write_answer(replies: Sequence[Reply]) -> str:
    """A command's reply and, if it had slow work to do, that work's."""
    messages = [_message(message) for reply in replies for message in reply.messages]
    return json.dumps({"refused": replies[0].refused, "messages": messages}) + "\n"


def write_error(text: str) -> str:
    return json.dumps({"error": text}) + "\n"


def _message(message: Message) -> dict[str, Any]:
    to = None if message.to is None else sorted(message.to)
    return {"to": to, "except": message.unless, **message_fields(message.block)}


def _object(
    value: Any, where: str, required: tuple[str, ...], optional: str = ""
) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{where} must be an object with {listed(required)}.")
    # A misspelt key is refused rather than ignored: "staf" must not pass in silence.
    known = (*required, optional) if optional else required
    if unknown := [key for key in value if key not in known]:
        raise ValueError(
            f"{where} has the unknown key {quoted(unknown[0])}. It takes {listed(known)}."
        )
    if missing := [key for key in required if key not in value]:
        raise ValueError(f"{where} lacks {listed(missing)}.")
    return value


def _present(value: Any, realm: str) -> list[Actor] | None:
    if value is None:
        return None
    if not isinstance(value, list) or len(value) > MAX_PRESENT:
        raise ValueError(f"present must be a list of at most {MAX_PRESENT} actors.")
    return [_actor(each, f"present[{index}]", realm) for index, each in enumerate(value)]


def _actor(value: Any, where: str, realm: str) -> Actor:
    fields = _object(value, where, ("id", "name"), optional="staff")
    name = actor_name(fields["name"], f"{where}.name")
    staff = fields.get("staff", False)
    if not isinstance(staff, bool):
        raise ValueError(f"{where}.staff must be true or false.")
    return Actor(_id(fields["id"], f"{where}.id"), name, realm=realm, staff=staff)


def _id(value: Any, where: str) -> str:
    if type(value) not in (str, int):
        raise ValueError(f"{where} must be a string or a whole number.")
    return checked_id(str(value), where)


def _bad(cause: str) -> Refused:
    return Refused(HTTPStatus.BAD_REQUEST, f"{cause} Example: {_EXAMPLE}")
