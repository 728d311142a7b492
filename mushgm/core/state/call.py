"""One command in progress: who typed what, what it will say, and the scene that it will leave.

Nobody sees any of it until `transaction.commit`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from mushgm.core.model.events import ROLL_LINE, Events, Wording
from mushgm.core.model.scene import Scene
from mushgm.core.model.values import CHARACTER, Actor, Refusal, Signal
from mushgm.quick_values import frozen
from mushgm.rules.sliced import Sliced
from mushgm.text.likeness import passes_for
from mushgm.text.messages import Block, Event, Kind, Line, Message, note
from mushgm.text.names import name_key
from mushgm.text.phrases import listed
from mushgm.text.typed import plain

from .command_table import CommandTable
from .world import Place, World

NO_SCENE = "There is no scene here. A GM starts one with: +scene/start The Docks"


class Said(Events):
    ROLLED_BY = Wording("(rolled by {who})", tagged=False, guarded=False)
    ROLLS_FOR = "{who} rolls for {whom}."


@frozen
class Change:
    """What undo will know of this command's change to the scene."""

    before: Scene
    label: str
    secret: bool


class Call:
    __slots__ = (
        "_rolls_for", "actor", "change", "job", "logged", "me", "messages", "now",
        "once_committed", "parts", "place", "raw", "rounds_passed", "scene", "seqs_skipped",
        "signals", "usage", "world",
    )  # fmt: skip

    def __init__(self, world: World, actor: Actor, place: Place, now: float) -> None:
        self.world = world
        self.actor = actor
        self.me = actor.id  # Under +as, the character that the typist acts for.
        self.place = place
        self.now = now
        self.raw = ""  # What followed the command's name, as typed.
        self.usage = ""  # A correct example of the command.
        self.scene = place.scene
        self.change: Change | None = None
        self.rounds_passed = 0
        self.seqs_skipped = 0
        self.messages: list[Message] = []
        self.logged: list[tuple[Line, frozenset[str] | None]] = []  # With who may read each.
        self.signals: list[Signal] = []
        self.job: Sliced[list[Block]] | None = None
        self.once_committed: list[Callable[[], object]] = []
        self.parts: list[Call] = []  # One for each room, if the command reaches several.
        # Where the line that says so is in `messages` and `logged`, and for whom.
        self._rolls_for: tuple[int, int, tuple[str, ...]] | None = None

    @property
    def args(self) -> str:
        return plain(self.raw)

    @property
    def seq(self) -> int:
        """The number of the room's latest line, counting this command's."""
        return self.place.last_seq + self.seqs_skipped + len(self.logged)

    @property
    def is_gm(self) -> bool:
        return self.scene is not None and self.me in self.scene.gms

    @property
    def table(self) -> CommandTable:
        """The typist's commands. Rules that are still a secret must not show in a player's."""
        scene = self.scene
        is_known = scene and (not scene.common.rules_are_secret or self.actor.id in scene.gms)
        own = scene.system if scene and is_known else None
        return self.world.registry.table(self.actor.realm, own)

    def require_usual_rules(self) -> None:
        """Refuse if the typist has no rules, since the game's usual ones are faulty."""
        registry = self.world.registry
        usual = registry.usual_in(self.actor.realm)
        if (why := registry.why_not(usual)) and not self.table.systems:
            raise Refusal(
                f"This game's rules, {usual}, cannot be played until staff mend them:"
                f" {why.rstrip('.')}. A GM can choose others with: +scene/set rules=<name>"
            )

    @property
    def speaker(self) -> str:
        """The name on a pose or a roll, which shows who typed it."""
        typist = self.actor.name
        return typist if self.me == self.actor.id else f"{self.name(self.me)} ({typist})"

    def name(self, person: str) -> str:
        return self.world.name(self.actor.realm, person, self.scene)

    def the_scene(self) -> Scene:
        if self.scene is None:
            raise Refusal(NO_SCENE)
        return self.scene

    def in_room(self, place: Place) -> "Call":
        """This command's part in any room. All its parts commit together."""
        for call in (self, *self.parts):
            if call.place.number == place.number:
                return call
        other = Call(self.world, self.actor, place, self.now)
        if not self.parts:
            self.parts.append(self)
        other.usage, other.parts = self.usage, self.parts
        self.parts.append(other)
        return other

    def skip_to(self, seq: int) -> None:
        """Number this command's lines from after this one."""
        self.seqs_skipped = seq - self.place.last_seq

    def mistake(self, cause: str) -> Refusal:
        """A refusal that ends with a correct example of this command."""
        return Refusal(f"{cause} Example: {self.usage}")

    def worded(
        self,
        said: Events,
        values: Mapping[str, Any],
        who: Sequence[str] | None = None,
        whom: Sequence[str] = (),
        dice: Sequence[int] = (),
        system: str = "",
    ) -> Line:
        """An event in words. It is the typist's deed, unless `who` says otherwise."""
        who, wording = (self.me,) if who is None else tuple(who), said.wording
        faces = " ".join(map(str, dice)) if dice else ""
        if dice and (marked := values.get("marked_faces")):
            faces = " ".join(face if counts else f"({face})" for face, counts in marked)
        names = {"who": self._names(who), "whom": self._names(whom) if whom else "", "dice": faces}
        if self.me != self.actor.id and (wording.kind is Kind.ROLL or not self.logged):
            parts = ("who", who), ("whom", tuple(whom))
            names |= {part: self.speaker for part, people in parts if people == (self.me,)}
        kind = f"{system}.{said.type}" if system else said.type
        text = said.filled({**values, **names})
        if (dice or wording.kind is Kind.ROLL) and any(map(self._is_another, who)):
            if wording.text == ROLL_LINE:  # Clients' triggers match that to its end.
                self._say_rolls_for(who)
            else:
                text += f" {Said.ROLLED_BY.text(who=self.actor.name)}"
        return Line(
            wording.kind,
            text,
            "" if wording.shows_dice else faces,
            event=Event(kind, who, tuple(whom), tuple(dice), values),
        )

    def emit(self, said: Events, *whom: str, **values: Any) -> None:
        """Show the room what the typist did, and to whom."""
        self.show(self.worded(said, values, whom=whom))

    def show(self, line: Line, unless: str | None = None) -> None:
        """To the whole room, and into its journal."""
        self.messages.append(Message(line, self.place.room.id, None, unless))
        self.logged.append((line, None))

    def confide(self, line: Line, to: Iterable[str]) -> None:
        """To these people, and into the journal for their eyes alone."""
        audience = self._players(to)
        self.messages.append(Message(line, None, audience, secret=True))
        self.logged.append((line, audience))

    def tell(self, *blocks: Block | str, to: Iterable[str] | None = None) -> None:
        """To the typist, or to these people. It is kept nowhere."""
        audience = frozenset((self.actor.id,)) if to is None else self._players(to)
        for block in blocks:
            self.messages.append(
                Message(note(block) if isinstance(block, str) else block, None, audience)
            )

    def log(self, line: Line) -> None:
        """Into the journal only, for a line that the room has seen by other means."""
        self.logged.append((line, None))

    def afterwards(self, change_memory: Callable[[], object]) -> None:
        """Run this once the command has committed, and never if it has not."""
        self.once_committed.append(change_memory)

    def _say_rolls_for(self, people: tuple[str, ...]) -> None:
        """One line, before the first of this command's rolls for others, names them all."""
        shown, logged, earlier = self._rolls_for or (len(self.messages), len(self.logged), ())
        people = tuple(dict.fromkeys((*earlier, *people)))
        line = self.worded(Said.ROLLS_FOR, {}, (self.actor.id,), people)
        self.messages[shown : shown + 1] = [Message(line, self.place.room.id)]
        self.logged[logged : logged + 1] = [(line, None)]
        self._rolls_for = shown, logged, people

    def _is_another(self, person: str) -> bool:
        """Whether this is a player other than the typist, or an NPC with a player's name."""
        if person in (self.me, self.actor.id):
            return False
        if not person.startswith(CHARACTER):
            return True
        name, people = self.name(person), self.world.people
        here = (actor.name for actor in self.place.present.values())
        return bool(people.named(self.actor.realm, name_key(name)) or passes_for(name, here))

    def _names(self, people: Sequence[str]) -> str:
        if len(people) == 1:
            return self.name(people[0])
        return listed(map(self.name, people)) if people else ""

    def _players(self, people: Iterable[str]) -> frozenset[str]:
        """What is meant for a character without a player goes to whoever runs it."""
        scene = self.scene
        if scene is None or not scene.common.characters:
            return frozenset(people)
        players: set[str] = set()
        for person in people:
            if character := scene.common.character(person):
                runner = scene.runner_of(character)
                players.update((runner,) if runner else scene.gms)
            else:
                players.add(person)
        return frozenset(players)


Handler = Callable[[Call], None]
