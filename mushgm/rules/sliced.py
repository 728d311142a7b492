"""Slow work as a generator: it yields every millisecond or so, and returns its result."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

_Result = TypeVar("_Result")
Sliced: TypeAlias = Generator[None, None, _Result]


def finish(work: Sliced[_Result]) -> _Result:
    """Do it all at once."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: _Result = stop.value
        return result
