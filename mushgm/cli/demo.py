"""`mushgm demo`: play the example combat through the real game."""

import os
import sys
from argparse import ArgumentParser, Namespace

from mushgm.cli.systems import warn_of_missing_systems
from mushgm.tomlfile import read_text
from mushgm.transcript import EXAMPLE_COMBAT, play, read


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "It plays in memory with given dice, and saves nothing."


def run(args: Namespace) -> None:
    warn_of_missing_systems()
    transcript = read(read_text(EXAMPLE_COMBAT))
    prompts = tuple(f"{name}> " for name in transcript.names)
    bold = "\x1b[1m{}\x1b[0m" if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else "{}"
    print("An example combat. People type the lines with a >, and mushgm writes the rest.")
    for line in play(transcript):
        print("\n" + bold.format(line) if line.startswith(prompts) else line)
    print("\nTo play for real, run: mushgm serve")
