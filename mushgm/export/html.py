"""The templates of the HTML log, which the live page shares. They escape all they are given."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from .log import iso_time

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")

_FACE = r"(?:\d+!?|[-+])"
_FACES = re.compile(rf"((?:(?:{_FACE}|\({_FACE}\)),?(?: |$))*)(and \d+ more)?")


@cache
def templates(*more_folders: Path) -> "Environment":
    # Imported here, so that a server that nobody browses to never pays for it.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([*more_folders, TEMPLATES]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(iso_time=iso_time, faces=_faces)
    return environment


def _faces(detail: str) -> tuple[list[str], str]:
    """The dice to draw, dropped ones in parentheses, and whatever is left to say in words."""
    if found := _FACES.fullmatch(detail):
        return found[1].replace(",", "").split(), found[2] or ""
    return [], detail
