"""Most of a board is as it was before the last roll, and as it is for the next viewer."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Values = TypeVarTuple("Values")

_MOST_KEPT = 2_000
_VARIANTS_KEPT = 4  # Of one piece, such as a GM's, its own player's and everyone else's.
_made: dict[tuple[object, Hashable], list[tuple[object, Any]]] = {}


def reused(make: Callable[[*Values], T], key: Hashable, *values: *Values) -> T:
    """What `make` gives for these values, which need not be hashable. `key` names the piece.

    Equal values get the very same result, so that whatever is made from that is found at once too.
    """
    kept = _made.get((make, key), ())
    for given, result in kept:
        if given == values:
            return result  # type: ignore[no-any-return]
    if len(_made) >= _MOST_KEPT:
        _made.clear()
    result = make(*values)
    _made[make, key] = [(values, result), *kept[: _VARIANTS_KEPT - 1]]
    return result
