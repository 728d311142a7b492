"""Turn a settings file into `Settings`, or say in one line what is wrong with it."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path, PureWindowsPath
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from attrs import NOTHING, Attribute, evolve, fields, fields_dict, has

from mushgm.settings import Bridge, Limits, Settings
from mushgm.tomlfile import BadFile, read_toml

MAX_PORT = 65_535
MAX_NUMBER = 2**31 - 1

_PLACES: dict[type, str] = {
    Settings: "above the first [heading]",
    Limits: "under [limits]",
    Bridge: "under [[bridge]]",
}


class _Mistake(Exception):
    """One sentence or two, without the file's name."""


def load_settings(path: Path | None, **flags: Any) -> Settings:
    """The file's settings, or with None the defaults. `flags` win over either."""
    settings, table = Settings(), read_toml(path) if path else {}
    if path:
        try:
            settings = _build(Settings, table, path.absolute().parent)
            for mistake in _mistakes_in(settings):
                raise _Mistake(mistake)
        except _Mistake as mistake:
            raise BadFile(f"{path}: {mistake}") from None
    settings = evolve(settings, **flags)
    # Whoever asks for any free port does not want to be stopped by a busy web port.
    frees_web_port = settings.port == 0 and "web_port" not in table | flags
    return evolve(settings, web_port=0) if frees_web_port else settings


def data_folder(settings: Settings) -> Path:
    """The folder that the settings name, or else the platform's place for a user's data."""
    if settings.data:
        return settings.data
    home = Path(os.path.expanduser("~"))  # Unlike Path.home(), this allows a user with no home.
    chosen = Path(os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_DATA_HOME", ""))
    usual = {"win32": "AppData/Local", "darwin": "Library/Application Support"}
    base = chosen if chosen.is_absolute() else home / usual.get(sys.platform, ".local/share")
    return base / "mushgm"


def lacks_tls(what: str) -> str:
    """Name this very Python, since a bare `pip` may belong to another."""
    command = f'{shlex.quote(sys.executable)} -m pip install "twisted[tls]"'
    return f"{what} needs the TLS libraries. To add them, run: {command}"


def is_address(text: str) -> bool:
    """A host name, IPv4 or IPv6. Never empty, which to a socket means every address."""
    return bool(re.fullmatch(r"[\w.-]+|[\da-fA-F]*:[\da-fA-F]*:[\w:.%-]*", text, re.ASCII))


def as_toml(settings: Settings) -> str:
    """Write settings as a file that reads back the same, but for its passwords."""
    tables = [("[limits]", settings.limits), *(("[[bridge]]", one) for one in settings.bridge)]
    lines = list(_toml_lines(settings))
    for heading, table in tables:
        lines += ["", heading, *_toml_lines(table)]
    return "\n".join(lines)


def _toml_lines(table: Any) -> Iterator[str]:
    for key in fields(type(table)):
        value = getattr(table, key.name)
        if value is None:
            yield f"# {key.name} is not set"
        elif not key.repr:
            yield f"# {key.name} is {'hidden' if value else 'not set'}"
        elif key.name not in ("limits", "bridge"):
            yield f"{key.name} = {json.dumps(value, ensure_ascii=False, default=str)}"


def _build(kind: type, table: dict[str, Any], folder: Path) -> Any:
    keys = fields_dict(kind)
    for name in table:
        if name not in keys:
            raise _Mistake(_unknown(name, kind))
    for name, key in keys.items():
        if key.default is NOTHING and name not in table:
            raise _Mistake(f"{name} is missing {_PLACES[kind]}. Write {_example(key)}")
    return kind(**{name: _convert(keys[name], value, folder) for name, value in table.items()})


def _unknown(name: str, kind: type) -> str:
    """TOML files a key under the last heading above it, so look for it in the other tables too."""
    homes = {key: other for other in (Bridge, Limits, Settings, kind) for key in fields_dict(other)}
    if name in homes:
        return f"{name} belongs {_PLACES[homes[name]]}."
    unknown = f"There is no setting {name[:40]!a}."
    for nearest in get_close_matches(name[:40].lower(), homes, n=1, cutoff=0.5):
        place = "" if homes[nearest] is kind else f", {_PLACES[homes[nearest]]}"
        return f"{unknown} Did you mean {nearest}{place}?"
    return f"{unknown} Run mushgm config to list them all."


def _type_of(key: "Attribute[Any]") -> Any:
    """TOML has no None, so an optional setting is either absent or of its other type."""
    return get_args(key.type)[0] if isinstance(key.type, UnionType) else key.type


def _convert(key: "Attribute[Any]", value: object, folder: Path) -> object:
    kind = _type_of(key)
    if has(kind):
        if isinstance(value, dict):
            return _build(kind, value, folder)
        raise _Mistake(f"Write {key.name} as the heading [{key.name}], with settings below it.")
    if key.name == "trusted_proxies":
        with suppress(ValueError):
            if isinstance(value, list):
                return tuple(ip_network(str(each), strict=False) for each in value)
        raise _Mistake('trusted_proxies must be a list of IP addresses. Write ["127.0.0.1"]')
    if get_origin(kind) is tuple:
        if isinstance(value, list) and all(isinstance(table, dict) for table in value):
            return tuple(_build(get_args(kind)[0], table, folder) for table in value)
        raise _Mistake(f"Write {key.name} as the heading [[{key.name}]], with double brackets.")

    if get_origin(kind) is Literal:
        if isinstance(value, str) and value.lower() in get_args(kind):
            return value.lower()
        wanted = " or ".join(get_args(kind))
    elif kind is bool:
        if isinstance(value, bool):
            return value
        wanted = "true or false, without quotes"
    elif kind is int:
        most = MAX_PORT if key.name.endswith("port") else MAX_NUMBER
        if type(value) is int and 0 <= value <= most:
            return value
        wanted = f"a whole number from 0 to {most}, without quotes"
    elif key.name.endswith("host"):
        if isinstance(value, str) and is_address(value):
            return value
        wanted = "an address in quotes, with no port"
    else:
        may_be_empty = key.default == ""
        if isinstance(value, str) and _is_one_line(value) and (value.strip() or may_be_empty):
            return _path(key.name, value, folder) if kind is Path else value
        wanted = "one line of text in quotes"
    raise _Mistake(f"{key.name} must be {wanted}. Write {_example(key)}")


def _is_one_line(text: str) -> bool:
    return not re.search(r"[\x00-\x1f\x7f-\x9f]", text)


def _path(name: str, text: str, folder: Path) -> Path:
    if os.name != "nt":
        if PureWindowsPath(text).drive and not text.startswith("/"):
            raise _Mistake(f"{name} is the Windows path {text}, but this machine is not Windows.")
        text = text.replace("\\", "/")
    return folder / os.path.expanduser(text)


def _example(key: "Attribute[Any]") -> str:
    kind = _type_of(key)
    if key.default not in (NOTHING, None, ""):
        value = key.default
    elif get_origin(kind) is Literal:
        value = get_args(kind)[0]
    else:
        value = 4201 if kind is int else "..."
    return f"{key.name} = {json.dumps(value)}"


def _mistakes_in(settings: Settings) -> Iterator[str]:
    """What is wrong though each value has the right type."""
    if settings.tls_port is not None and not (settings.tls_certificate and settings.tls_key):
        yield "tls_port needs both tls_certificate and tls_key."
    if settings.public_url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", settings.public_url):
        yield 'public_url must be a web address. Write public_url = "https://gm.example.org"'
    ports = [settings.port, settings.tls_port, settings.web and settings.web_port]
    for port in ports:
        if port and ports.count(port) > 1:
            yield f"port, tls_port and web_port must differ, but two of them are {port}."
    names = [bridge.name.casefold() for bridge in settings.bridge]
    for bridge in settings.bridge:
        if names.count(bridge.name.casefold()) > 1:
            yield f"Two bridges are named {bridge.name}. Give each its own name."
        if bridge.port == 0:
            yield f"The bridge {bridge.name} needs the port that its MUSH listens on, not 0."
        if bool(bridge.password) == bool(bridge.password_file):
            yield f"The bridge {bridge.name} needs either password or password_file."
