"""`mushgm systems`: list the rule systems that are installed."""

import sys
from argparse import ArgumentParser, Namespace

from mushgm.cli.common import Failure
from mushgm.installed import complaints, found, installed
from mushgm.text.messages import Table
from mushgm.text.terminal import Style, render


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "To add one, install its package beside mushgm and restart the server."


def warn_of_missing_systems() -> None:
    for complaint in complaints(installed()):
        print(f"mushgm: {complaint}", file=sys.stderr)


def run(args: Namespace) -> None:
    registry = installed()
    packages = {p.name: f"{p.dist.name} {p.dist.version}" for p in reversed(found()) if p.dist}
    rows = tuple(
        (
            system.name,
            system.title,
            packages.get(system.name, ""),
            " ".join(dict.fromkeys(c.family for topic in system.topics for c in topic.commands)),
        )
        for system in registry.systems
    )
    table = Table(("Name", "Rules", "Package", "Commands"), rows)
    print(*render([table], Style(width=100)), sep="\n")
    if registry.problems:
        raise Failure("\n".join(complaints(registry)))
