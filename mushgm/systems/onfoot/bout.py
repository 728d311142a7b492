"""A command's hold on the on-foot fight in its room."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Self

from mushgm.core.call import Call, Handler
from mushgm.core.matching import match, on_roster
from mushgm.core.scene import System
from mushgm.core.values import Refusal
from mushgm.rules.onfoot import party
from mushgm.rules.onfoot.events import Event, Refused
from mushgm.rules.onfoot.state import DEFAULT_HP, Challenge, Fight, Player
from mushgm.rules.onfoot.stats import Ranking
from mushgm.settings import exceeds

from .board import board, is_blank
from .catalogue import shared_shelf
from .narration import narrated
from .refusals import NO_CHALLENGE, explain
from .review import after_undo, review
from .sheets import sheets_in

ONFOOT = System(
    name="onfoot",
    title="the on-foot rules",
    state_type=Fight,
    is_blank=is_blank,
    roster=lambda fight: [player.id for player in fight.players if player.seated],
    seat=party.seat,
    unseat=party.unseat,
    board=board,
    check_files=lambda folder: shared_shelf(folder).problems,
    beat=lambda fight: fight.beat,
    review=review,
    after_undo=after_undo,
)


class Bout:
    """Within `with`, the rules' refusals are put into words."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.sheets = sheets_in(call.world, call.actor.realm)
        self.dice = call.world.dice

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        if isinstance(error, Refused):
            raise Refusal(explain(error, self.fight, self.call)) from None

    @property
    def fight(self) -> Fight:
        return self.call.state(ONFOOT)

    def begin(self) -> None:
        """Start a scene if there is none, and state the HP before its first challenge."""
        if self.call.scene is None:
            self.call.open_scene(remark=f"Everyone has {DEFAULT_HP} HP.")
            return
        fight = self.fight
        if not fight.challenges_made and all(each.hp == fight.full_hp for each in fight.players):
            self.call.announce(f"Everyone has {fight.full_hp} HP.")

    def challenge(self, typed: str) -> Challenge:
        standing = self.fight.standing
        if not standing:
            raise Refusal(NO_CHALLENGE)
        names = {index: challenge.name for index, challenge in enumerate(standing)}
        return standing[match(typed, names, "standing challenge")]

    def player(self, typed: str) -> Player:
        return self.seated(on_roster(self.call, typed))

    def seated(self, person: str) -> Player:
        return next(player for player in self.fight.players if player.id == person)

    def keep(self, fight: Fight, label: str, events: Iterable[Event] = ()) -> None:
        """Make this the fight, and tell the room what happened."""
        call = self.call
        limit = call.world.limits.challenges
        standing = len(fight.standing)
        if exceeds(standing, limit) and standing > len(self.fight.standing):
            raise Refusal(
                f"At most {limit} challenges can stand. +challenge/remove takes one away."
            )
        call.change(ONFOOT, fight, label)
        for line in narrated(events, fight, call.name, call.actor.name):
            call.show(line)


def on_foot(handler: Callable[[Bout], None]) -> Handler:
    """Give a handler its Bout."""

    @wraps(handler)
    def run(call: Call) -> None:
        with Bout(call) as bout:
            handler(bout)

    return run


def fight_in(call: Call) -> Fight | None:
    """The room's fight, if its scene plays these rules."""
    return call.scene.state if call.scene and call.scene.system is ONFOOT else None


def ranking_in_force(call: Call, person: str) -> Ranking | None:
    """Someone's modifiers: those fixed for this scene, or else those on their sheet."""
    fight = fight_in(call)
    player = fight.player(person) if fight else None
    sheets = sheets_in(call.world, call.actor.realm)
    return player.ranking_in_force(sheets) if player else sheets(person)
