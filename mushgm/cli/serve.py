"""`mushgm serve`: run the server, and say how to reach it."""

import gc
import linecache
import logging
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from urllib.parse import urlsplit

from mushgm.cli.common import Failure, add_settings_arguments, settings_from
from mushgm.config import MAX_PORT, data_folder, is_address
from mushgm.settings import Settings, is_loopback
from mushgm.text.likeness import ascii_twins


def add_arguments(parser: ArgumentParser) -> None:
    usual = Settings()
    parser.add_argument(
        "--host",
        type=_host,
        help=f"the address for telnet; 0.0.0.0 admits other machines (default: {usual.host})",
    )
    parser.add_argument(
        "--port",
        type=_port,
        help=f"the telnet port; 0 picks a free one (default: {usual.port})",
    )
    parser.add_argument(
        "--web-port",
        type=_port,
        metavar="PORT",
        help=f"the web port (default: {usual.web_port}, or a free one if the telnet port is 0)",
    )
    add_settings_arguments(parser)


def run(args: Namespace) -> None:
    settings = settings_from(args, host=args.host, port=args.port, web_port=args.web_port)
    gc.disable()  # Until all is ready: imports make many objects and little garbage.
    _log_to_stderr()
    ascii_twins()  # Too slow for a typed line. Done first, the memory that it frees is used again.
    from mushgm.server import CannotStart, serve

    def on_ready(urls: list[str]) -> None:
        # One write, so that a script which sees the first line has them all.
        print(_greeting(settings, urls), end="", flush=True)
        linecache.clearcache()  # attrs leaves a megabyte of generated source there.
        gc.collect()
        gc.freeze()  # What is left is there for good, so no collection need look at it again.
        gc.enable()

    try:
        serve(settings, on_ready)
    except CannotStart as problem:
        raise Failure(str(problem)) from None


def _host(text: str) -> str:
    if not is_address(text):
        raise ArgumentTypeError("give an address with no port, such as 127.0.0.1")
    return text


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= MAX_PORT):
        raise ArgumentTypeError(f"a port is a whole number from 0 to {MAX_PORT}, not {text!r}")
    return int(text)


def _greeting(settings: Settings, urls: list[str]) -> str:
    telnet = urlsplit(urls[0])
    host = "localhost" if telnet.hostname in ("0.0.0.0", "::") else telnet.hostname
    login = "create <name> <password>" if settings.registration else "connect <name> <password>"
    lines = [
        *(f"Listening on {url}" for url in urls),
        f"Keeping the data in {data_folder(settings)}",
        *_web_advice(settings, urls),
        f"To play, point a MU client at port {telnet.port}, or run: telnet {host} {telnet.port}",
        f"Then type: {login}",
        "Ctrl-C stops the server.",
    ]
    return "".join(f"{line}\n" for line in lines)


def _web_advice(settings: Settings, urls: list[str]) -> Iterator[str]:
    if not settings.web:
        return
    bound = urls[-1].replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
    address = settings.public_url.rstrip("/") or bound
    if settings.plays_on_web:
        yield f"To play in a browser, open {address}/play"
    elif settings.web_play is None:
        yield (
            "Play from a browser is off, since other machines may reach the web port."
            " To allow it, set web_play = true"
        )
    has_far_players = settings.bridge or not is_loopback(settings.host)
    if has_far_players and is_loopback(urlsplit(address).hostname or ""):
        yield (
            f"Warning: links begin {address}, which players on other machines cannot open."
            " Put the web port behind a proxy, and set public_url."
        )


def _log_to_stderr() -> None:
    from twisted.logger import STDLibLogObserver, globalLogBeginner

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    # Twisted is heard only when something is wrong: its chatter has URLs, which hold secrets.
    logging.getLogger("mushgm").setLevel(logging.INFO)
    globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)
