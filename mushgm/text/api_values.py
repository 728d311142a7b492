"""What the JSON API and the Python API agree on: ids, names and a message's fields.

Each check raises `ValueError`, whose text calls the value `where`.
"""

from .lookalikes import looks_official
from .messages import Block, Heading, Line
from .names import MAX_NAME, tidy_name
from .terminal import render

MAX_ID = 100
MAX_ROOM_NAME = 200


def checked_id(text: str, where: str) -> str:
    if not (0 < len(text) <= MAX_ID and text.isprintable()):
        raise ValueError(f"{where} must be 1 to {MAX_ID} printable characters.")
    return text


def actor_name(value: object, where: str) -> str:
    name = _name(value, where, MAX_NAME)
    if looks_official(name):
        raise ValueError(f"{where} cannot look like a roll, a verdict or a challenge line.")
    return name


def room_name(value: object, where: str) -> str:
    return _name(value, where, MAX_ROOM_NAME)


def message_fields(block: Block) -> dict[str, str]:
    if isinstance(block, Line):
        return {"kind": str(block.kind), "text": block.text, "dice": block.detail}
    if isinstance(block, Heading):
        return {"kind": "heading", "text": block.text, "dice": ""}
    return {"kind": "table", "text": "\n".join(render([block])), "dice": ""}


def _name(value: object, where: str, longest: int) -> str:
    name = tidy_name(value) if isinstance(value, str) and len(value) <= longest else ""
    if not name:
        raise ValueError(f"{where} must be a string of 1 to {longest} characters.")
    return name
