"""Throw-away MUSH servers on loopback, for tests and benchmarks.

with TinyMUX(tmp_path, config="command_quota_max 1000") as host:
    ann = host.player("Ann")
    assert ann.ask("think add(1,2)") == ["3"]

`HOSTS` holds Debian's TinyMUX, and each build whose `game` folder is named by MUSHGM_TINYMUX,
MUSHGM_PENNMUSH or MUSHGM_RHOSTMUSH. Each may list several, as PATH does. PennMUSH's `info_slave`
runs if the build has one, and asks a name server about every caller whatever the settings say. To
stay on loopback, build without it or give it a name server there.
"""

import itertools
import os
import re
import shutil
import socket
import struct
import subprocess
import tempfile
from pathlib import Path

from tests.programs import need
from tests.running import PATIENCE, wait_until

PASSWORD = "correct-horse"

_TELNET = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0|\xff[\xf0-\xf9]|\xff(?=\xff)", re.S)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Player:
    """Someone logged in to a host, with a client that answers no negotiation."""

    def __init__(self, host, name, password=PASSWORD):
        self.name = name
        self.sees_colour = False
        self.encoding = host.encoding
        self.socket = socket.create_connection(("127.0.0.1", host.port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # TinyMUX 2.13 misses a polite close.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self._lines = self.socket.makefile("rb")
        self._marks = itertools.count()
        self.ask(f'connect "{name}" {password}' if " " in name else f"connect {name} {password}")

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
        text = _TELNET.sub(b"", line).decode(self.encoding).rstrip("\r\n")
        return text if self.sees_colour else _COLOUR.sub("", text)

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
        self.send(*lines, f"@wait 0=think {mark}")
        return self.until(mark)[:-1]

    def think(self, code):
        return self.ask(f"think {code}")[-1]


class _Host:
    """`folder` is made if need be. `config` is added to the stock configuration."""

    wizard_flag = "wizard"  # It lets a player paste the softcode.
    make_guest = "@power {}=guest"
    destroy_player = ("@nuke {}", "@nuke {}", "@dbck")  # Its dbref is then free.
    build = None  # The `game` folder of a server built from source.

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
        if saved.exists():  # TinyMUX saves into SQLite from 2.13 on.
            saved.replace(loaded)

    def connect(self, name, password=PASSWORD):
        self._players.append(Player(self, name, password))
        return self._players[-1]

    def player(self, name):
        """Make an ordinary player, and log in as them."""
        if " " in name and self.kind == "rhostmush":
            self.wizard.ask("@admin player_name_spaces=1")
        self.wizard.ask(f"@pcreate {name}={PASSWORD}", *self._welcome(name))
        return self.connect(name)

    def _is_listening(self):
        assert self.process.poll() is None, f"{self.kind} did not start; see {self.game}"
        with socket.socket() as probe:
            probe.settimeout(PATIENCE)
            # A caller who has not been greeted can hold up the next on PennMUSH.
            return probe.connect_ex(("127.0.0.1", self.port)) == 0 and probe.recv(1)


class TinyMUX(_Host):
    kind = "tinymux"
    encoding = "utf-8"
    god = ("wizard", "potrzebie")
    databases = ("netmux.db.new", "netmux.db")

    def _set_up(self, config):
        self.game = self.folder / "tinymux" / "game"
        if self.build:
            shutil.copytree(self.build, self.game, ignore=shutil.ignore_patterns("bin"))
            (self.game / "bin").symlink_to(self.build / "bin")
        else:
            install = need("tinymux-install", "tinymux")
            subprocess.run([install], cwd=self.folder, check=True, capture_output=True)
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
        # Not in `folder`, which may be closed to the user that the server runs as.
        self._scratch = tempfile.TemporaryDirectory(prefix="pennmush-")
        self.game = Path(self._scratch.name)
        shutil.copytree(self.build / "txt", self.game / "txt")
        for name in ("alias", "restrict", "names"):
            shutil.copy(self.build / f"{name}cnf.dst", self.game / f"{name}.cnf")
        for name in ("data", "log"):
            (self.game / name).mkdir()
        if (self.build / "info_slave").exists():
            shutil.copy(self.build / "info_slave", self.game)
        stock = (self.build / "mushcnf.dst").read_text(encoding="latin-1")
        ours = f"port {self.port}\nip_addr 127.0.0.1\nuse_dns no\n"
        (self.game / "mush.cnf").write_text(f"{stock}\n{ours}{config}\n", encoding="latin-1")

    def _launch(self, **options):
        if os.getuid() == 0:  # PennMUSH asks to be run as an ordinary user.
            options |= {"user": "nobody", "group": "nogroup", "extra_groups": []}
            for path in (self.game, *self.game.rglob("*")):
                shutil.chown(path, "nobody")
        command = [self.build / "netmush", "--no-session", "mush.cnf"]
        return subprocess.Popen(command, cwd=self.game, env={"PATH": os.defpath}, **options)

    def _welcome(self, name):
        return []


class RhostMUSH(_Host):
    """As shipped it has no master room. One is made as the installer advises, unless `bare`."""

    kind = "rhostmush"
    encoding = "utf-8"
    god = ("Wizard", "Nyctasia")
    databases = ("netrhost.db.new", "netrhost.db")
    wizard_flag = "immortal"
    make_guest = "@set {}=guest"
    destroy_player = ("@nuke/purge {}", "@dbck")
    bare = False

    def _set_up(self, config):
        self.game = self.folder / "game"
        shutil.copytree(self.build / "txt", self.game / "txt")
        for name in ("data", "image", "roomlogs"):
            (self.game / name).mkdir()
        for file in self.build.glob("*.conf"):
            shutil.copy(file, self.game)
        ours = f"port {self.port}\nip_address 127.0.0.1\nhostnames no\nauthenticate no\n"
        with open(self.game / "netrhost.conf", "a") as settings:
            settings.write(f"\n{ours}{config}\n")

    def start(self):
        super().start()
        if not self.bare and self.wizard.think("config(master_room)") == "-1":
            self.wizard.ask("@dig Master Room", "@admin master_room=2")
            with open(self.game / "netrhost.conf", "a") as settings:
                settings.write("master_room 2\n")
        return self

    def _launch(self, **options):
        is_new = not (self.game / "data" / self.databases[1]).exists()
        command = [self.build / "netrhost", *["-s"] * is_new, "netrhost.conf"]
        return subprocess.Popen(command, cwd=self.game, env={"PATH": os.defpath}, **options)

    def _welcome(self, name):
        return [f"@toggle *{name}=utf8"]


def _builds(server):
    folders = filter(None, os.environ.get(f"MUSHGM_{server.kind.upper()}", "").split(os.pathsep))
    return [
        type(f"{server.__name__}{number}", (server,), {"build": Path(folder)})
        for number, folder in enumerate(folders, start=1)
    ]


TINYMUXES = [TinyMUX, *_builds(TinyMUX)]
HOSTS = [*TINYMUXES, *_builds(PennMUSH), *_builds(RhostMUSH)]
