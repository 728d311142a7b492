"""Checks on all that passes between the core and a system from another package.

A mistake is caught where it is made, before it is stored or shown, and is laid at the system's
door. mushgm's own systems are checked by their types and tests instead, which costs play nothing.

A whole board or state is looked into only in a transcript, or once it is seen to be wrong. In live
play, a handler or a hook that has run often enough is only blamed for what it raises.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from mushgm.core.model.command import Command
from mushgm.core.model.events import Events
from mushgm.core.model.system import Setting, System, SystemFault
from mushgm.core.model.values import CHARACTER, MUSHGM, Refusal
from mushgm.core.model.view import Board
from mushgm.core.view.system_viewer import SystemViewer
from mushgm.rules.dice.source import WrongDice
from mushgm.rules.sliced import Sliced
from mushgm.store.json_values import from_json, to_json
from mushgm.store.problems import is_storage_trouble
from mushgm.store.scenes import Outdated
from mushgm.text.messages import Block, Event

from .system_context import SystemContext
from .type_checks import Misuse, require_fit

_RUNS_CHECKED = 100  # Of each handler and hook, since the server started.
_ROWS_OF_A_BOARD = 2  # The depth that the core relies on, to let people log in.
_GIVEN_A_CONTEXT = (
    "on_roll", "on_ooc", "on_line", "on_change", "on_undo", "on_character", "on_deadline",
    "on_host_stats",
)  # fmt: skip


def checked(system: System[Any, Any]) -> System[Any, Any]:
    """The same system, whose every failure is a `SystemFault`."""
    runs: Counter[str] = Counter()

    def handler(what: str, run: Callable[..., Any]) -> Callable[..., Any]:
        blame = _BlamedOn(system, what)

        def handle(context: SystemContext[Any, Any], *more: Any) -> Any:
            runs[what] += 1
            if runs[what] <= _RUNS_CHECKED or context._world.registry.checks_deeply:
                context = _CheckedContext(context.system, context._call)
            with blame:
                return run(context, *more)

        return handle

    def returning(kind: Any, what: str, run: Callable[..., Any]) -> Callable[..., Any]:
        blame = _BlamedOn(system, what)

        def compute(*arguments: Any) -> Any:
            with blame:
                result = run(*arguments)
                runs[what] += 1
                if runs[what] > _RUNS_CHECKED:
                    return result
                if kind is not system.state:
                    require_fit(result, kind, "its result")
                elif not any(result is each for each in arguments):
                    _require_lasting(result, kind, "its result")
                return result

        return compute

    def tally(event: Event) -> list[tuple[str, str, int | str]]:
        with _BlamedOn(system, "tally"):
            credit = tuple[str, str, int | str]
            return [require_fit(each, credit, "a credit") for each in system.tally(event) or ()]

    def board(viewer: SystemViewer[Any, Any]) -> Board:
        depth = inf if viewer._world.registry.checks_deeply else _ROWS_OF_A_BOARD
        drawn: Board = require_fit(system.board(viewer), Board, "the board", depth)
        names = {viewer.name(person) for person in viewer.roster}.difference(viewer.roster)
        for name in names.intersection(row.id for row in drawn.party):
            raise Misuse(f"a row of the party has the name {name!r} for its id")
        return drawn

    def check_files(folder: Path) -> Sequence[str]:
        try:
            return list(system.check_files(folder))
        except Exception as error:
            return [str(SystemFault(system, "check_files", error))]

    state = system.state
    results: dict[str, Any] = {"with_roster": state, "without": state, "carry": state}
    results |= {"renamed": state, "lasting": state | None, "rested": state}
    results |= {"round": int, "beat": int, "is_blank": object, "has_met": object, "foes": object}
    hooks: dict[str, Any] = {
        name: returning(results[name], name, run) if name in results else handler(name, run)
        for name in (*results, *_GIVEN_A_CONTEXT)
        if (run := getattr(system, name))
    }
    settings: dict[str, Any] = {}
    for name, setting in system.settings.items():
        run = handler(f"the setting {name}", setting)
        settings[name] = evolve(setting, run=run) if isinstance(setting, Setting) else run

    def guarded(command: Command) -> Command:
        more = command.continued and handler(command.name, command.continued)
        return evolve(command, run=handler(command.name, command.run), continued=more)

    topics = [evolve(topic, commands=list(map(guarded, topic.commands))) for topic in system.topics]
    hooks |= {"tally": tally, "board": board, "check_files": check_files}
    return evolve(system, topics=topics, settings=settings, **hooks)


@frozen
class _BlamedOn:
    system: System[Any, Any]
    what: str

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error is None or isinstance(error, (Refusal, SystemFault, WrongDice, Outdated)):
            return
        is_its_own = isinstance(error, Exception) and not is_storage_trouble(error)
        if is_its_own or isinstance(error, SystemExit):
            raise SystemFault(self.system, self.what, error) from error


class _CheckedContext(SystemContext[Any, Any]):
    def tell(self, *blocks: Block | str, to: Iterable[str] | None = None) -> None:
        require_fit(blocks, Sequence[Block | str], "tell's blocks")
        super().tell(*blocks, to=self._audience(to))

    def tell_later(self, work: Sliced[list[Block]]) -> None:
        def checked_work() -> Sliced[list[Block]]:
            with _BlamedOn(self.system, "tell_later"):
                blocks = yield from work
                return list(require_fit(blocks, Sequence[Block], "its result"))

        super().tell_later(checked_work())

    def emit(self, event: Events, /, **given: Any) -> None:
        require_fit(event, Events, "the event")
        if missing := event.wording.blanks - {"who", "whom", "dice", *given}:
            has = ", ".join(given) or "nothing"
            raise Misuse(f"{event} needs a value for {{{min(missing)}}}, and was given {has}")
        for part in ("who", "whom"):
            if (people := given.get(part)) is not None:
                given[part] = self._ids(part, [people] if isinstance(people, str) else people)
        given["to"] = self._audience(given.get("to"))
        given["dice"] = require_fit(tuple(given.get("dice", ())), Sequence[int], "dice")
        require_fit(given.get("details", ()), Sequence[str], "details")
        for name, value in given.items():
            _stored(value, f"the value {name} of {event}")
        super().emit(event, **given)

    def keep(self, state: Any, label: str, *, secret: bool = False) -> None:
        self._require_storable(state, self.system.state, "state")
        super().keep(state, require_fit(label, str, "the label"), secret=secret)

    def keep_sheet(self, sheet: Any, person: str = "") -> None:
        if self.system.sheet is None:
            raise Misuse("keep_sheet needs the System to name its class as sheet=")
        self._require_storable(sheet, self.system.sheet, "sheet")
        super().keep_sheet(sheet, *self._ids("keep_sheet", [person or self.me]))

    def join(self, *people: str) -> None:
        super().join(*self._ids("join", people))

    def _require_storable(self, value: object, kind: type, what: str) -> None:
        if self._world.registry.checks_deeply:
            require_fit(value, kind, what)
        _require_lasting(value, kind, what)

    def _audience(self, to: Iterable[str] | None) -> list[str] | None:
        return None if to is None else self._ids("to", [to] if isinstance(to, str) else to)

    def _ids(self, part: str, people: Iterable[str]) -> list[str]:
        ids = list(people)
        for person in ids:
            if not (isinstance(person, str) and self._is_known(person)):
                raise Misuse(f"{part} takes people's ids, and {person!r} is nobody's id")
        return ids

    def _is_known(self, person: str) -> bool:
        """An NPC that has been removed may still be named, as may a player whose data is erased."""
        scene = self._scene
        return (
            person.startswith(CHARACTER)
            or person in (MUSHGM.id, *self.nearby, *(scene.record.readers if scene else ()))
            or self._world.people.name(self._place.realm, person) is not None
        )


def _stored(value: object, what: str) -> str:
    try:
        return to_json(value)
    except (TypeError, ValueError) as error:
        raise Misuse(f"{what} cannot be stored: {error}") from None


def _require_lasting(value: object, kind: type, what: str) -> None:
    """What could not be read back after a restart must not be stored."""
    with suppress(Exception):  # The closer look names the cause.
        if from_json(to_json(value), kind) == value:
            return
    from_json(_stored(require_fit(value, kind, what), what), kind)
