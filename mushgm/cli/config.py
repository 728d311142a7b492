"""`mushgm config`: check a settings file, and print the settings in force."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import evolve

from mushgm.cli.common import Failure, add_settings_arguments, settings_from
from mushgm.config import as_toml, data_folder, encounter_folder
from mushgm.game.onfoot.library import shared_shelf


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the same as --config")
    add_settings_arguments(parser)


def run(args: Namespace) -> None:
    args.config = args.file or args.config
    settings = settings_from(args)
    print(as_toml(evolve(settings, data=data_folder(settings))))
    logging.getLogger("mushgm").addHandler(logging.NullHandler())  # Or each fault is said twice.
    if problems := shared_shelf(encounter_folder(settings)).problems:
        raise Failure("\n".join([f"In {encounter_folder(settings)}:", *problems]))
