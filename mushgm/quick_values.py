"""attrs' `frozen` for the values that every roll makes. Only mypy forbids changing these.

Guarding a field at run time makes setting it several times slower. A value that a plug-in is handed
and that others share, such as a board, takes attrs' own `frozen`.
"""

from functools import partial
from typing import TYPE_CHECKING

from attrs import define, setters

if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = partial(define, unsafe_hash=True, on_setattr=setters.NO_OP)

__all__ = ["frozen"]
