"""One host's players, rooms and requests, as the game knows them."""

import re
import sqlite3
from collections.abc import Iterator

from mushgm.core import speech
from mushgm.core.call import Call, Handler
from mushgm.core.values import Actor, Reply, Room
from mushgm.switchboard import Switchboard
from mushgm.text.messages import Kind, Line, Message, books
from mushgm.text.terminal import Style, render

from .names import Names, own_line, renamed
from .replies import to_player, to_room
from .requests import Command, Heard, Hello, Origin, Record, Request, TooLong
from .send_queue import SendQueue

# All of a host's players share one slow line, so nobody may queue more characters than this.
MOST_WAITING = 30_000

BUSY = "mushgm is still sending earlier answers. Nothing was done. Try again in a moment."
TOO_LONG = "That is too long for this game to pass on, so mushgm did not get it. Split it up."
GAP = "[OOC] mushgm was offline here, so poses may be missing."
STOPPED = "[OOC] This room is no longer being logged. To start again: +log/on"

_STAT = re.compile(r"([A-Za-z]+) *= *([^\s,|=]*)(?![^\s,|])")
_COMING_OR_GOING = re.compile(r" has (arrived|left|(re|(partially )?dis)?connected)\.")


class Realm:
    def __init__(self, name: str, switchboard: Switchboard, queue: SendQueue, style: Style) -> None:
        self._name = name
        self._switchboard = switchboard
        self._game = switchboard.game
        self._queue = queue
        self._style = style
        self._names: Names = {}

    def serve(self, request: Request) -> None:
        match request:
            case Command():
                self._run(request)
            case TooLong(origin):
                self._queue.aside(to_player(origin.who.id), TOO_LONG)
            case Heard(origin, text):
                if not _COMING_OR_GOING.fullmatch(text.removeprefix(origin.who.name)):
                    self._perform(origin, lambda call: _overhear(call, text))
            case Record(origin, on):
                self._perform(origin, lambda call: _switch_recorder(call, on))
            case Hello():
                self._names = request.names
                if request.after_outage:
                    self._mark_gaps()
                self._agree_on_recorders(request.recording)

    def _mark_gaps(self) -> None:
        """The link is back, and the recorders had nobody to tell meanwhile."""
        for room in self._game.world.rooms.with_scenes(self._name):
            if room.recorded:
                self._narrate(
                    Room(room.id, room.name), lambda call: call.log(Line(Kind.BOOKS, GAP))
                )

    def _run(self, command: Command) -> None:
        origin = command.origin
        audiences = (to_player(origin.who.id), to_room(origin.room.id))
        if max(map(self._queue.backlog, audiences)) > MOST_WAITING:
            self._queue.aside(audiences[0], BUSY)
            return
        reply = self._switchboard.run(
            self._actor(origin),
            Room(origin.room.id, origin.room.name),
            own_line(command.family, command.text, self._names),
            present=[Actor(each.id, each.name, realm=self._name) for each in command.present],
            stats={player: dict(_STAT.findall(text)) for player, text in command.stats.items()},
            record=self._post,
        )
        if reply.refused:
            self._post_refusal(reply)

    def _post(self, reply: Reply) -> None:
        self._queue.post(self._lines(reply))

    def _post_refusal(self, reply: Reply) -> None:
        """A refusal has no transaction to join, and its cause may be that nothing can be saved."""
        try:
            with self._game.world.database.transaction():
                self._post(reply)
        except sqlite3.Error:
            for audience, text in self._lines(reply):
                self._queue.aside(audience, text)

    def _lines(self, reply: Reply) -> Iterator[tuple[str, str]]:
        for message in reply.messages:
            texts = render([renamed(message.block, self._names)], self._style)
            for audience in _audiences(message, reply.room):
                yield from ((audience, text) for text in texts)

    def _agree_on_recorders(self, recording: frozenset[str]) -> None:
        """A recorder may have been stopped while the link was down, or halted by the host."""
        for room in self._game.world.rooms.with_scenes(self._name):
            if room.recorded != (room.id in recording):
                handler = _lose_recorder if room.recorded else _find_recorder
                self._narrate(Room(room.id, room.name), handler)

    def _perform(self, origin: Origin, handler: Handler) -> None:
        room = Room(origin.room.id, origin.room.name)
        reply = self._game.perform(self._actor(origin), room, handler, record=self._post)
        self._switchboard.deliver(reply)

    def _narrate(self, room: Room, handler: Handler) -> None:
        """Act as mushgm itself, which is never among those present."""
        actor = Actor("mushgm", "mushgm", realm=self._name)

        def unseen(call: Call) -> None:
            del call.place.present[actor.id]
            handler(call)

        self._switchboard.deliver(self._game.perform(actor, room, unseen, record=self._post))

    def _actor(self, origin: Origin) -> Actor:
        who = origin.who
        return Actor(who.id, who.name, realm=self._name, staff=origin.staff, guest=origin.guest)


def _audiences(message: Message, room: str) -> list[str]:
    if message.to is not None:
        return [to_player(player) for player in sorted(message.to)]
    return [to_room(message.room or room, *filter(None, [message.unless]))]


def _overhear(call: Call, text: str) -> None:
    speech.set_recorded(call, True)
    speech.overhear(call, text)


def _switch_recorder(call: Call, on: bool) -> None:
    speech.set_recorded(call, on)
    call.log(books(f"{call.actor.name} {'starts' if on else 'stops'} the log."))


def _find_recorder(call: Call) -> None:
    speech.set_recorded(call, True)


def _lose_recorder(call: Call) -> None:
    speech.set_recorded(call, False)
    call.show(Line(Kind.BOOKS, STOPPED))
