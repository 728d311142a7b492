"""Frozen attrs values as JSON text, and back."""

import json
import logging
from functools import cache
from typing import Any, TypeVar

from attrs import frozen
from cattrs import Converter

log = logging.getLogger(__name__)

T = TypeVar("T")

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@frozen
class Stored:
    """A value as JSON, and the version of its owner's data that wrote it."""

    text: str
    version: int = 1


def to_json(value: object) -> str:
    return _encode(_converter().unstructure(value))


def from_json(text: str, kind: type[T]) -> T:
    return structured(json.loads(text), kind)


def from_json_if_sound(text: str, kind: type[T], what: str) -> T | None:
    """For a small value that the game can do without. Damage to it must not lock anyone out."""
    try:
        return from_json(text, kind)
    except Exception as error:
        log.error("%s is damaged, and is passed over (%s).", what, type(error).__name__)
        return None


def structured(data: Any, kind: type[T]) -> T:
    return _converter().structure(data, kind)


@cache
def _converter() -> Converter:
    # Defaults are left out to keep snapshots small, so a stored class's defaults never change.
    converter = Converter(omit_if_default=True, forbid_extra_keys=True)
    for scalar in (bool, int, str):
        converter.register_structure_hook(scalar, _uncoerced)
    return converter


def _uncoerced(value: Any, kind: type) -> Any:
    if kind not in (bool, int, str):
        return kind(value)  # An enum that derives from one of them.
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
    return value
