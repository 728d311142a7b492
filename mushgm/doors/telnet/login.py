"""The login screen, and passwords. Nothing typed here is logged: any word of it may be a secret."""

import logging
import math
import re
import time
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from twisted.internet.defer import Deferred

from mushgm.core import presence
from mushgm.core.values import LOCAL, Actor, PasswordChange, Refusal
from mushgm.doors.telnet.connection import Connection
from mushgm.doors.telnet.options import mssp_text
from mushgm.doors.telnet.throttles import Quota
from mushgm.doors.telnet.wire import encode
from mushgm.passwords import hash_password, password_fault, verify_password
from mushgm.store.accounts import Account, Accounts
from mushgm.text.messages import Table, note, paragraph
from mushgm.text.names import name_key, player_name_problem, tidy_name
from mushgm.text.phrases import counted, quoted
from mushgm.text.typed import cleaned

if TYPE_CHECKING:
    from mushgm.doors.telnet.door import TelnetDoor

log = logging.getLogger(__name__)

T = TypeVar("T")

BANNED = "This account is banned. Ask the staff of this game about it."
_CONNECT = "connect Ann <password>"
_CREATE = "create Ann <password>"
_MOST_THREADS = 64  # even with the limit lifted
_QUOTED_NAME = re.compile(r'(["“”„«»][^"“”„«»]*["“”„«»])\s*(.*)', re.DOTALL)
_GUEST = re.compile(r"guest ?\d*")
_WEB_REQUEST = re.compile(r"[A-Z]+ \S+ HTTP/\d\.\d")


def actor_of(account: Account) -> Actor:
    return Actor(str(account.id), account.name, staff=account.staff)


class Login:
    def __init__(self, door: "TelnetDoor") -> None:
        limits = door.settings.limits
        self._door = door
        self._world = door.switchboard.game.world
        self.accounts = Accounts(self._world.database)
        self._failures = Quota(limits.failed_logins_per_address, seconds=600)
        self._new_accounts = Quota(limits.new_accounts_per_address, seconds=3600)
        self._new_guests = Quota(limits.new_accounts_per_address, seconds=3600)
        self._hashers = ThreadPoolExecutor(limits.hashes_in_progress or _MOST_THREADS, "hasher")

    def greet(self, caller: Connection) -> None:
        settings = self._door.settings
        rows = [
            ("connect <name> <password>", "Log in.", True),
            ("create <name> <password>", "Make a character.", settings.registration),
            ("connect guest", "Look around first.", settings.guests),
            ("WHO", "See who is on.", True),
            ("QUIT", "Leave.", True),
        ]
        caller.screen.show(
            paragraph(f"Welcome to {settings.name}."),
            Table(("", ""), tuple((form, use) for form, use, offered in rows if offered)),
            paragraph('A name with spaces goes in double quotes, like "Mary Sue".'),
        )

    async def run(self, caller: Connection, line: str) -> None:
        word, rest = [*cleaned(line).split(maxsplit=1), "", ""][:2]
        verb = word.lower()
        if _WEB_REQUEST.fullmatch(line):  # or any web page could type at a server on this machine
            caller.hang_up("This port is for MU clients and telnet, not web browsers.")
        elif len(verb) > 1 and "connect".startswith(verb):
            await self._connect(caller, *_name_and_password(rest))
        elif len(verb) > 1 and "create".startswith(verb):
            await self._create(caller, rest)
        elif verb == "who":
            caller.screen.show(*presence.who(self._world, with_rooms=False))
        elif verb == "quit":
            caller.hang_up("Goodbye.")
        elif verb in ("help", "+help", "look", "l", "?"):
            self.greet(caller)
        elif verb == "mssp-request":
            caller.screen.outlet.send(encode(mssp_text(self._door.listing()), "utf-8"))
        else:
            raise Refusal(f"Huh? Log in first, or type help. Example: {_CONNECT}")

    async def change_password(self, caller: Connection, change: PasswordChange) -> None:
        if fault := password_fault(change.new):
            raise Refusal(f"{fault} Example: @password old-secret=new-secret")
        account = self.accounts.get(int(change.actor))
        if account is None or not await self._verified(caller, account, change.old):
            raise Refusal("That is not your old password, so nothing has changed.")
        self.accounts.set_password_hash(account.id, await self._hash(change.new))
        log.info("%s changed their password.", account.name)
        caller.screen.show(note("Your password is changed."))

    def close(self) -> None:
        self._hashers.shutdown(wait=False, cancel_futures=True)

    async def _connect(self, caller: Connection, name: str, password: str) -> None:
        if _GUEST.fullmatch(name_key(name)):
            self._connect_guest(caller)
            return
        if not name or not password:
            raise Refusal(f"Give your name and your password. Example: {_CONNECT}")
        _require(self._failures, caller, "failed logins")
        account = self.accounts.find(name_key(name))
        if account is None:
            self._failures.count(caller.address, time.monotonic())
            raise Refusal(f"Nobody here is called {quoted(name)}. Example: {_CONNECT}")
        account = await self._verified(caller, account, password)
        if account is None:
            raise Refusal("That is not the password. Capitals count. Staff can reset it.")
        if account.banned:
            caller.hang_up(BANNED)
        else:
            self._door.log_in(caller, actor_of(account))

    async def _create(self, caller: Connection, typed: str) -> None:
        if not self._door.settings.registration:
            raise Refusal("Registration is closed. Ask the staff of this game for an account.")
        name, password = _name_and_password(typed)
        if not name or not password:
            raise Refusal(f"Give a name and a password. Example: {_CREATE}")
        problem = player_name_problem(name)
        if " " in name and not _QUOTED_NAME.match(typed):
            raise Refusal(
                "A name with spaces goes in double quotes, and a password is one word."
                f' Example: create "{"Mary Sue" if problem else name}" <password>'
            )
        if problem := problem or password_fault(password):
            raise Refusal(f"{problem} Example: {_CREATE}")
        self._require_free(caller, name)
        password_hash = await self._hash(password)
        self._require_free(caller, name)  # again, as others were served meanwhile
        account = self.accounts.add(name, name_key(name), password_hash, now=time.time())
        if account is None:
            raise Refusal("That name has just been taken. Choose another.")
        self._new_accounts.count(caller.address, time.monotonic())
        log.info("%s was created from %s.", name, caller.address)
        self._door.log_in(caller, actor_of(account))

    def _require_free(self, caller: Connection, name: str) -> None:
        if holder := self.accounts.find(name_key(name)):
            spelt = f'"{holder.name}"' if " " in holder.name else holder.name
            raise Refusal(
                f"The name {holder.name} is taken. If it is yours: connect {spelt} <password>"
            )
        _require(self._new_accounts, caller, "new accounts")

    def _connect_guest(self, caller: Connection) -> None:
        if not self._door.settings.guests:
            raise Refusal(f"This game takes no guests. Example: {_CONNECT}")
        _require(self._new_guests, caller, "guests")
        number = self._unused_guest_number()
        self._door.log_in(caller, Actor(f"guest{number}", f"Guest{number}", guest=True))
        self._new_guests.count(caller.address, time.monotonic())

    def _unused_guest_number(self) -> int:
        """None is given twice, or a guest would inherit another's scenes and private lines."""

        def is_unused(number: int) -> bool:
            return self._world.people.name(LOCAL, f"guest{number}") is None

        return bisect_left(range(2**24), True, lo=1, key=is_unused)

    async def _verified(self, caller: Connection, was: Account, password: str) -> Account | None:
        """The account as it stands after the hash, if that is still its password."""
        _require(self._failures, caller, "failed logins")
        matches = await self._in_thread(lambda: verify_password(password, was.password_hash))
        _require(self._failures, caller, "failed logins")  # guesses made side by side count too
        account = self.accounts.get(was.id)
        if matches and account and account.password_hash == was.password_hash:
            return account
        self._failures.count(caller.address, time.monotonic())
        log.info("A wrong password for %s came from %s.", was.name, caller.address)
        return None

    def _hash(self, password: str) -> Deferred[str]:
        return self._in_thread(lambda: hash_password(password))

    def _in_thread(self, work: Callable[[], T]) -> Deferred[T]:
        """Cancelling it gives up its place in the queue."""
        future = self._hashers.submit(work)

        def cancel(_: object) -> None:
            future.cancel()

        finished: Deferred[Future[T]] = Deferred(cancel)

        def finish() -> None:
            if not finished.called:
                finished.callback(future)

        future.add_done_callback(lambda _: self._door.reactor.callFromThread(finish))
        return finished.addCallback(Future.result)


def _name_and_password(typed: str) -> tuple[str, str]:
    """A password is one word, so a name of several can be read without its quotes."""
    quoted_name = _QUOTED_NAME.fullmatch(typed)
    name, password = (
        quoted_name.groups() if quoted_name else [*typed.rsplit(maxsplit=1), "", ""][:2]
    )
    return tidy_name(name), password


def _require(quota: Quota, caller: Connection, things: str) -> None:
    if seconds := quota.wait(caller.address, time.monotonic()):
        minutes = counted(math.ceil(seconds / 60), "minute")
        raise Refusal(
            f"Your address has reached the limit of {quota.limit:,} {things}."
            f" Try again in {minutes}."
        )
