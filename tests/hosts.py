"""Throw-away MUSH servers on loopback, for tests and benchmarks.

with TinyMUX(tmp_path, config="command_quota_max 1000") as host:
    ann = host.player("Ann")
    assert ann.ask("think add(1,2)") == ["3"]

PennMUSH joins `HOSTS` when MUSHGM_PENNMUSH names the `game` folder of a built one.
"""

import itertools
import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.programs import need
from tests.running import PATIENCE, wait_until

PASSWORD = "correct-horse"

_UNSEEN = re.compile(rb"\xff[\xfb-\xfe].|\xff[\xf0-\xf9]|\xff(?=\xff)|\x1b\[[0-9;]*m|\r?\n", re.S)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Player:
    """Someone logged in to a host, with a client that answers no negotiation."""

    def __init__(self, host, name, password=PASSWORD):
        self.name = name
        self.encoding = host.encoding
        self.socket = socket.create_connection(("127.0.0.1", host.port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._lines = self.socket.makefile("rb")
        self._marks = itertools.count()
        self.ask(f'connect "{name}" {password}')

    def close(self):
        self._lines.close()
        self.socket.close()

    def send(self, *lines):
        typed = "".join(f"{line}\r\n" for line in lines).encode(self.encoding)
        self.socket.sendall(typed.replace(b"\xff", b"\xff\xff"))

    def line(self):
        if hasattr(socket, "TCP_QUICKACK"):  # Or the host waits 40 ms between short lines.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)
        if not (line := self._lines.readline()):
            raise EOFError(f"The host hung up on {self.name}.")
        return _UNSEEN.sub(b"", line).decode(self.encoding)

    def until(self, text):
        """Return the lines up to and including the next that holds `text`."""
        lines = []
        try:
            while not lines or text not in lines[-1]:
                lines.append(self.line())
        except TimeoutError:
            raise TimeoutError(f"{self.name} never saw {text!r}, only {lines[-20:]}") from None
        return lines

    def ask(self, *lines):
        """Type the lines, and return all that is unread once the host has run what they queued."""
        mark = f"mark-{next(self._marks)}-of-the-client"
        self.send(*lines, f"@force me=think {mark}")
        return self.until(mark)[:-1]

    def think(self, code):
        return self.ask(f"think {code}")[-1]


class _Host:
    """`folder` is made if need be. `config` is added to the stock configuration."""

    def __init__(self, folder, config=""):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self._players = []
        self._set_up(config)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.process = self._launch(**quiet)
        try:
            wait_until(self._is_listening, f"{self.kind} to start")
            self.wizard = self.connect(*self.god)
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        while self._players:
            self._players.pop().close()

    def shut_down(self):
        """Save the world and stop, so that `start` carries on from here."""
        self.wizard.send("@shutdown")
        self.process.wait(PATIENCE)
        self.kill()
        saved, loaded = (self.game / "data" / name for name in self.databases)
        saved.replace(loaded)

    def connect(self, name, password=PASSWORD):
        self._players.append(Player(self, name, password))
        return self._players[-1]

    def player(self, name):
        """Make an ordinary player, and log in as them."""
        self.wizard.ask(f"@pcreate {name}={PASSWORD}", *self._welcome(name))
        return self.connect(name)

    def _is_listening(self):
        assert self.process.poll() is None, f"{self.kind} did not start; see {self.game}"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class TinyMUX(_Host):
    kind = "tinymux"
    encoding = "utf-8"
    god = ("wizard", "potrzebie")
    databases = ("netmux.db.new", "netmux.db")

    def _set_up(self, config):
        install = need("tinymux-install", "tinymux")
        subprocess.run([install], cwd=self.folder, check=True, capture_output=True)
        self.game = self.folder / "tinymux" / "game"
        settings = self.game / "netmux.conf"
        stock = settings.read_text().replace("port 2860", f"port {self.port}")
        settings.write_text(f"{stock}\nip_address 127.0.0.1\nhostnames no\n{config}\n")

    def _launch(self, **options):
        command = ["bin/netmux", "-c", "netmux.conf", "-p", "netmux.pid", "-e", "."]
        return subprocess.Popen(command, cwd=self.game, env={"LD_LIBRARY_PATH": "bin"}, **options)

    def _welcome(self, name):
        return [f"@set *{name}=unicode"]


class PennMUSH(_Host):
    kind = "pennmush"
    encoding = "latin-1"
    god = ("One", "")
    databases = ("outdb.gz", "indb.gz")

    def _set_up(self, config):
        self.install = Path(os.environ["MUSHGM_PENNMUSH"])
        # Not in `folder`, which may be closed to the user that the server runs as.
        self._scratch = tempfile.TemporaryDirectory(prefix="pennmush-")
        self.game = Path(self._scratch.name)
        shutil.copytree(self.install / "txt", self.game / "txt")
        for name in ("alias", "restrict", "names"):
            shutil.copy(self.install / f"{name}cnf.dst", self.game / f"{name}.cnf")
        for name in ("data", "log"):
            (self.game / name).mkdir()
        stock = (self.install / "mushcnf.dst").read_text(encoding="latin-1")
        ours = f"port {self.port}\nip_addr 127.0.0.1\nuse_dns no\nplayer_name_spaces yes\n"
        (self.game / "mush.cnf").write_text(f"{stock}\n{ours}{config}\n", encoding="latin-1")

    def _launch(self, **options):
        if os.getuid() == 0:  # PennMUSH asks to be run as an ordinary user.
            options |= {"user": "nobody", "group": "nogroup", "extra_groups": []}
            for path in (self.game, *self.game.rglob("*")):
                shutil.chown(path, "nobody")
        command = [self.install / "netmush", "--no-session", "mush.cnf"]
        return subprocess.Popen(command, cwd=self.game, env={"PATH": os.defpath}, **options)

    def _welcome(self, name):
        return []


HOSTS = [TinyMUX, *([PennMUSH] if os.environ.get("MUSHGM_PENNMUSH") else [])]
