"""`mushgm log`: list, export and delete the logs of scenes."""

import sys
from argparse import ArgumentParser, Namespace

from mushgm.cli.common import (
    Failure,
    add_tasks,
    add_yes_argument,
    confirm_deletion,
    open_data,
    settings_from,
)
from mushgm.core.game import Game
from mushgm.core.viewing import SceneReader
from mushgm.core.world import World
from mushgm.export.formats import FORMATS
from mushgm.export.log import SELECTIONS, Log
from mushgm.installed import installed
from mushgm.text.messages import Table
from mushgm.text.terminal import Style, render
from mushgm.text.times import utc_day


def add_arguments(parser: ArgumentParser) -> None:
    tasks = {
        "list": (_list, "List the scenes of every realm."),
        "export": (_export, "Write a scene's log to standard output."),
        "delete": (_delete, "Remove an ended scene and its log for good."),
    }
    _, export, delete = add_tasks(parser, tasks).values()
    export.add_argument(
        "--format",
        type=str.lower,
        choices=FORMATS,
        default="text",
        help="the form of the log; wiki is MediaWiki's markup (default: text)",
    )
    export.add_argument(
        "--lines",
        type=str.lower,
        choices=SELECTIONS,
        default="all",
        help="no-ooc drops players' chatter; story keeps only says, poses and emits (default: all)",
    )
    add_yes_argument(delete)
    for each in (export, delete):
        each.add_argument("number", type=int, metavar="NUMBER", help="from mushgm log list")


def run(args: Namespace) -> None:
    with open_data(settings_from(args)) as database:
        args.task(Game(database, installed()).world, args)


def _list(world: World, args: Namespace) -> None:
    rows = tuple(
        _row(view) for n in world.scenes.all_ids() if (view := SceneReader.of(world, n, None))
    )
    table = Table(("Number", "Date (UTC)", "Realm", "State", "GM", "Title"), rows)
    # Wide, so that each scene is one line for grep.
    print(*render([table], Style(width=1_000)) if rows else ["There are no scenes yet."], sep="\n")


def _row(view: SceneReader) -> tuple[str, ...]:
    scene = view.scene
    state = "under way" if scene.record.ended is None else "ended"
    gms = ", ".join(map(view.name, scene.gms))
    return str(scene.id), utc_day(scene.record.started), view.place.realm, state, gms, scene.name


def _export(world: World, args: Namespace) -> None:
    log = Log.of(_scene(world, args.number), SELECTIONS[args.lines])
    # As bytes, because a log is UTF-8 whatever the terminal's locale.
    sys.stdout.buffer.writelines(piece.encode() for piece in FORMATS[args.format].write(log))


def _delete(world: World, args: Namespace) -> None:
    view = _scene(world, args.number)
    record = view.scene.record
    named = f'Scene {record.id}, "{view.scene.name}" of {utc_day(record.started)} UTC,'
    if record.last_seq is None:
        raise Failure(f"{named} is under way. Its GM or staff must first type +scene/end.")
    confirm_deletion(args, named)
    with world.database.shredding():
        world.journal.erase(record.room, record.after_seq, record.last_seq)
        world.scenes.delete(record.id)
    print(f"{named} is deleted. Backups made earlier still hold it.")


def _scene(world: World, number: int) -> SceneReader:
    view = SceneReader.of(world, number, None) if 0 < number < 2**63 else None
    if view is None:
        raise Failure(f"There is no scene {number}. mushgm log list shows the numbers.")
    return view
