"""What a link shows: the whole page, and the parts of it that change."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from mushgm.core.drawing import view_of
from mushgm.core.viewing import SceneReader
from mushgm.core.world import World
from mushgm.export.formats import FORMATS
from mushgm.export.html import templates
from mushgm.export.log import SELECTIONS
from mushgm.store.journal import Entry
from mushgm.store.links import Links
from mushgm.text.phrases import date

from .odds import Picture

LINES_ON_A_PAGE = 200
_TEMPLATES = Path(__file__).with_name("templates")


def view_through(world: World, key: str) -> SceneReader | None:
    """What this link shows just now. A former GM's link is a player's link."""
    link = Links(world.database).find(key)
    view = SceneReader.of(world, link.scene, link.gm) if link else None
    return view if view is None or view.sees_secrets else evolve(view, viewer=None)


def page(view: SceneReader, picture: Picture | None, key: str) -> str:
    entries = view.latest_entries(LINES_ON_A_PAGE + 1)
    return _render(
        "page.html",
        **_board_values(view, picture),
        key=key,
        entries=entries[-LINES_ON_A_PAGE:],
        has_earlier=len(entries) > LINES_ON_A_PAGE,
        seen=entries[-1].seq if entries else 0,
        formats=FORMATS,
        selections=SELECTIONS,
    )


def board(view: SceneReader, picture: Picture | None) -> str:
    return _render("board.html", **_board_values(view, picture))


def lines(entries: Sequence[Entry]) -> str:
    return _render("lines.html", entries=entries)


def _board_values(view: SceneReader, picture: Picture | None) -> dict[str, Any]:
    return {
        "view": view_of(view),
        "date": date(view.scene.record.started),
        "picture": picture,
    }


def _render(template: str, **values: Any) -> str:
    return templates(_TEMPLATES).get_template(template).render(values)
