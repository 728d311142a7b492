"""Filling in the pages' templates."""

import json
from collections.abc import Callable, Sequence, Set
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict

from mushgm.core.model.view import Field, View
from mushgm.export.html import templates
from mushgm.reuse import reused
from mushgm.store.journal import Entry

from .charts import whole_percent

if TYPE_CHECKING:
    from jinja2 import Environment

LINES_ON_A_PAGE = 200
CHARACTERS_ON_A_PAGE = 60_000  # Or 200 long poses would make a page of megabytes.


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def macros(template: str) -> Any:
    """They are quicker to call than a template is to fill."""
    return _environment().get_template(template).module


def lines(entries: Sequence[Entry], *, is_cut: bool = False) -> str:
    return render("lines.html", entries=entries, is_cut=is_cut)


def _each_member(macro: Callable[..., str], view: View, pageable: Set[str], can_play: bool) -> str:
    """A loop in a template would take longer than all the rest of a player's board."""
    facts = can_play, view.ended, view.hears_poses
    return "\n".join(
        reused(macro, each.thing.id, each, each.thing.name in pageable, *facts)
        for each in view.party
    )


def as_html(text: str) -> str:
    """As a template writes it."""
    return str(_environment().call_filter("escape", text))


@cache
def _environment() -> "Environment":
    environment = templates(Path(__file__).with_name("templates"))
    environment.globals.update(whole_percent=whole_percent, reused=reused, each_member=_each_member)
    environment.filters.update(fields_json=_fields_json, opening=_opening)
    environment.globals["parts"] = environment.get_template("parts.html").module
    environment.globals["boards"] = environment.get_template("board.html").module
    return environment


def _fields_json(fields: Sequence[Field]) -> str:
    given = [asdict(each, filter=lambda _, value: bool(value)) for each in fields]
    return json.dumps(given, separators=(",", ":"))


def _opening(command: str) -> str:
    """A command up to its first blank. Its form shows all of it."""
    start, blank, _ = command.partition("{")
    return f"{start}…" if blank else command
