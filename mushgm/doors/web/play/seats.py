"""Every browser that is playing, or lately was."""

from collections.abc import Iterable

from twisted.internet.interfaces import IReactorTime

from mushgm.core.model.values import LOCAL, Reply, Struck
from mushgm.core.view.drawing import Drawn
from mushgm.sessions.sessions import Sessions
from mushgm.store.sign_ins import SignIn, SignIns

from ..charts import Charts
from ..sse import OpenPages, RoomKey, Timer, rooms_touched
from .host_seat import HostSeat
from .local_seat import LocalSeat
from .redraws import Redraws
from .seat import Seat, Surroundings

_SECONDS_BETWEEN_ROOM_LISTS = 1
_ABSENT_SEATS_KEPT = 200  # for the sake of the pages in their scrollback


class Seats:
    def __init__(
        self, clock: IReactorTime, sessions: Sessions, charts: Charts, open_pages: OpenPages
    ) -> None:
        self.sign_ins = sign_ins = SignIns(sessions.switchboard.game.world.database)
        redraws = Redraws(clock, sessions.switchboard)
        self._around = Surroundings(
            clock, sessions, sign_ins, charts, open_pages, redraws, self._set_aside
        )
        self._present: dict[int, Seat] = {}
        self._absent: dict[int, Seat] = {}  # the longest gone first
        self._on_hosts: dict[int, HostSeat] = {}
        self._newest_scene = 0
        self._rooms_changed = Timer(clock, self._redraw_room_lists)

    def take(self, sign_in: SignIn, address: str) -> Seat:
        """The sign-in's seat, in the game. It may raise `Refusal`."""
        kind = LocalSeat if sign_in.holder.realm == LOCAL else HostSeat
        seat = self.find(sign_in) or kind(self._around, sign_in)
        seat.arrive(address)
        self._absent.pop(seat.id, None)
        self._present[seat.id] = seat
        if isinstance(seat, HostSeat):
            self._on_hosts[seat.id] = seat
        return seat

    def find(self, sign_in: SignIn) -> Seat | None:
        return self._present.get(sign_in.id) or self._absent.get(sign_in.id)

    def hear(self, reply: Reply) -> None:
        """Local players' lines have already come to them through `Sessions`."""
        for signal in reply.signals:
            if isinstance(signal, Struck):
                self._drop(reply.realm, signal)
        if not self._present:
            return
        for seat in list(self._on_hosts.values()):
            if seat.holder.realm == reply.realm:
                seat.overhear(reply)
        for room in rooms_touched(reply):
            self.wake(room)
        # Few of a scene's changes show in a list of rooms, and a ping brings those that do.
        if reply.signals or reply.scene_ended or (reply.scene or 0) > self._newest_scene:
            self._newest_scene = max(self._newest_scene, reply.scene or 0)
            self._rooms_changed.start(_SECONDS_BETWEEN_ROOM_LISTS)

    def recheck(self) -> None:
        for seat in self._present.values():
            seat.wake()

    def wake(self, room: RoomKey) -> None:
        drawn = Drawn()
        for seat in self._seats_in(*room):
            seat.wake(drawn)

    def _drop(self, realm: str, struck: Struck) -> None:
        for each in [*self._present.values(), *self._absent.values()]:
            if each.holder.realm == realm:
                each.drop(struck)

    def _redraw_room_lists(self) -> None:
        """Someone with no part in a scene is shown the rooms that have one."""
        for seat in self._present.values():
            scene = seat.place.scene if isinstance(seat, LocalSeat) else None
            if not (scene and seat.holder.person in (*scene.roster, *scene.gms)):
                seat.wake()

    def _seats_in(self, realm: str, room: str) -> Iterable[Seat]:
        if realm != LOCAL:
            seats = self._on_hosts.values()
            return [
                each for each in seats if (each.holder.realm, each.holder.room) == (realm, room)
            ]
        players = self._around.sessions.audience.in_room(room)
        clients = (session.client for player in players for session in player.sessions)
        return [client for client in clients if isinstance(client, Seat)]

    def _set_aside(self, seat: Seat) -> None:
        self._present.pop(seat.id, None)
        self._on_hosts.pop(seat.id, None)
        self._absent.pop(seat.id, None)
        if not seat.has_ended:
            self._absent[seat.id] = seat
        if len(self._absent) > _ABSENT_SEATS_KEPT:
            del self._absent[next(iter(self._absent))]
