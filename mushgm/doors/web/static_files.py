"""The pages' styles, scripts and icon. They are served as they are written."""

from functools import cache
from http import HTTPStatus
from pathlib import Path

from mushgm.export.html import TEMPLATES

from .exchange import Exchange, Refused

_FOLDER = Path(__file__).with_name("static")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def serve_static(exchange: Exchange, name: str) -> None:
    path = _files().get(name)
    if path is None:
        raise Refused(HTTPStatus.NOT_FOUND)
    exchange.answer(f"{_MEDIA_TYPES[path.suffix]}; charset=utf-8", _text_of(path))


@cache
def _files() -> dict[str, Path]:
    paths = (TEMPLATES / "log.css", *_FOLDER.iterdir())
    return {path.name: path for path in paths if path.suffix in _MEDIA_TYPES}


@cache
def _text_of(path: Path) -> str:
    return path.read_text("utf-8")
