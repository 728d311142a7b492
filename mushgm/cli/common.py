"""What subcommands share: finding the settings and the data, and failing in one line."""

import os
import sqlite3
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from attrs import evolve

from mushgm.config import data_folder, load_settings
from mushgm.settings import Settings
from mushgm.store.database import FILE_NAME, Database, explain
from mushgm.text.typed import cleaned


class Failure(Exception):
    """The subcommand cannot go on. The text is one line that names the cause."""


def add_settings_arguments(parser: ArgumentParser) -> None:
    # With no default of its own, a task's parser keeps a flag that came before the task.
    parser.add_argument(
        "--config", type=_path, default=SUPPRESS, metavar="FILE", help="the settings file"
    )
    parser.add_argument(
        "--data",
        type=_path,
        default=SUPPRESS,
        metavar="DIR",
        help=f"the data folder (default: {data_folder(Settings())})".replace("%", "%%"),
    )


def settings_from(args: Namespace) -> Settings:
    settings = load_settings(args.config) if args.config else Settings()
    return evolve(settings, data=args.data.absolute()) if args.data else settings


@contextmanager
def open_data(settings: Settings, *, create: bool = False) -> Iterator[Database]:
    """Open the data beside a server that may be running.

    Missing data most often means a forgotten flag, so it is made only on request.
    """
    folder = data_folder(settings)
    try:
        if not create:
            (folder / FILE_NAME).stat()
    except FileNotFoundError:
        raise Failure(
            f"There is no mushgm data in {folder}. "
            "Give the same --config or --data as you give to mushgm serve."
        ) from None
    except OSError as error:
        raise explain(error, folder / FILE_NAME) from error
    database = Database.open(folder, survive_power_loss=settings.survive_power_loss, wait_seconds=5)
    try:
        with closing(database):
            yield database
    except sqlite3.Error as error:
        raise explain(error, folder / FILE_NAME) from error


def add_yes_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="delete without asking")


def confirm_deletion(args: Namespace, what: str) -> None:
    if args.yes:
        return
    if not sys.stdin.isatty():
        raise Failure(f"{what} would be gone for good. To go on, add --yes.")
    if ask(input, f"{what} will be gone for good. Go on? [y/N] ").lower() not in ("y", "yes"):
        raise Failure("Nothing was deleted.")


def ask(prompt: Callable[[str], str], question: str) -> str:
    try:
        return cleaned(prompt(question))
    except EOFError:
        return ""


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # A shell leaves the ~ of --data=~/game alone.
