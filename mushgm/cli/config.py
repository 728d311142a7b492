"""`mushgm config`: check a settings file, and print the settings in force."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import evolve

from mushgm.cli.common import add_settings_arguments, settings_from
from mushgm.config import as_toml, data_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the same as --config")
    add_settings_arguments(parser)


def run(args: Namespace) -> None:
    args.config = args.file or args.config
    settings = settings_from(args)
    print(as_toml(evolve(settings, data=data_folder(settings))))
