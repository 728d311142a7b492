"""`mushgm replay`: play a transcript on a blank game in memory."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mushgm.cli.common import Failure
from mushgm.cli.systems import warn_of_missing_systems
from mushgm.text.typed import UNSAFE
from mushgm.tomlfile import read_text
from mushgm.transcript import BadTranscript, differences, play, read


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="lines such as: Ann> +roll 2d6")
    parser.add_argument(
        "--check", action="store_true", help="fail with a diff unless the output is as in the file"
    )


def run(args: Namespace) -> None:
    warn_of_missing_systems()
    try:
        transcript = read(read_text(args.file))
        if not args.check:
            for line in play(transcript):
                print(line)
        elif diff := differences(transcript):
            print(UNSAFE.sub("", "\n".join(diff)))  # It quotes the file, which may be anyone's.
            raise Failure(f"{args.file} does not play as written.")
        else:
            print(f"{args.file} plays as written.")
    except BadTranscript as problem:
        raise Failure(f"{args.file}: {problem}") from None
