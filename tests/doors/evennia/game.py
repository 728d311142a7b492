"""A real Evennia game on loopback, set up by the steps in docs/evennia.md.

MUSHGM_EVENNIA names a virtual environment that holds Evennia.
"""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.client import PASSWORD, Client
from tests.running import mushgm, wait_until

MANUAL = Path(__file__).parents[3].joinpath("docs", "evennia.md").read_text(encoding="utf-8")
PATIENCE = 300  # seconds; making the database takes many on a busy machine
SUPERUSER = "Wizard"

# As shipped, Evennia listens on every address, and slows a rush of new players.
_SETTINGS = """
TELNET_INTERFACES = ["127.0.0.1"]
TELNET_PORTS = [{telnet}]
AMP_HOST = AMP_INTERFACE = "127.0.0.1"
AMP_PORT = {amp}
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 1000
CREATION_THROTTLE_LIMIT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""


def evennia_programs():
    """The folder that holds `evennia`. Without it a newcomer's test skips, and CI's fails."""
    if environment := os.environ.get("MUSHGM_EVENNIA"):
        return Path(environment).absolute() / "bin"
    reason = "MUSHGM_EVENNIA does not name a virtual environment that holds Evennia"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class Player(Client):
    def __init__(self, port, name):
        super().__init__(port, timeout=25)  # Under the 30 seconds between Evennia's keepalives.
        self.name = name
        self.until("If you have spaces in your username")

    def heard(self):
        """What Evennia has sent so far. An answer from mushgm may still be on its way."""
        mark = f"mark{next(self._marks)}x"
        self.send(mark)
        return self.until(f"Command '{mark}' is not available")[:-1]

    def told(self, line, ending):
        """Type a line, and return what comes up to the line that holds `ending`."""
        self.send(line)
        return self.until(ending)


class EvenniaGame:
    def __init__(self, folder, server, settings=""):
        self.folder = Path(folder) / "mygame"
        self.token = server.staff("token", "add", "mygame").stdout.strip()
        self._url = server.web_url
        self._settings = settings
        self._environment = os.environ | {
            "PATH": f"{evennia_programs()}{os.pathsep}{os.environ['PATH']}",
            "EVENNIA_SUPERUSER_USERNAME": SUPERUSER,
            "EVENNIA_SUPERUSER_PASSWORD": PASSWORD,
        }
        self._resources = ExitStack()

    def __enter__(self):
        with ExitStack() as undo:
            undo.push(self)
            self._make()
            self._install_plugin()
            self._start()
            undo.pop_all()
        return self

    def __exit__(self, *_):
        self._resources.close()
        for name in ("portal.pid", "server.pid"):  # The portal first, or it restarts the server.
            with suppress(FileNotFoundError, ProcessLookupError):
                os.kill(int((self.folder / "server" / name).read_text()), signal.SIGKILL)

    def evennia(self, *words, folder=None):
        # To a file, because the daemons would hold a pipe open.
        output = self.folder.with_name("launcher.log")
        with output.open("w") as log:
            done = subprocess.run(
                ["evennia", *words],
                cwd=folder or self.folder,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=PATIENCE,
            )
        assert done.returncode == 0, output.read_text()
        return output.read_text()

    def add_settings(self, text):
        with (self.folder / "server/conf/secret_settings.py").open("a") as file:
            file.write(f"\n{text}\n")

    def player(self, name):
        player = self._resources.enter_context(Player(self.port, name))
        if name != SUPERUSER:
            player.told(f"create {name} {PASSWORD}", "Is this what you intended?")
            player.told("y", "You can now log")
        player.told(f"connect {name} {PASSWORD}", f"You become {name}")
        player.heard()
        return player

    @property
    def log(self):
        return (self.folder / "server/logs/server.log").read_text(encoding="utf-8")

    def _make(self):
        self.evennia("--init", self.folder.name, folder=self.folder.parent)
        with (
            socket.create_server(("127.0.0.1", 0)) as a,
            socket.create_server(("127.0.0.1", 0)) as b,
        ):
            self.port, amp = a.getsockname()[1], b.getsockname()[1]
        self.add_settings(_SETTINGS.format(telnet=self.port, amp=amp) + self._settings)
        self.evennia("migrate")

    def _start(self):
        if "timed out" in self.evennia("start"):  # The launcher gives the portal only ten seconds.
            wait_until((self.folder / "server/portal.pid").exists, "Evennia's portal")
            self.evennia("start")
        # On its first start, Evennia fills its database and then reloads.
        wait_until(lambda: self.log.count("Evennia Server successfully") >= 2, "Evennia's set-up")

    def _install_plugin(self):
        cmdset, settings, *_ = re.findall(r"```python\n(.*?) *```", MANUAL, re.DOTALL)
        (self.folder / "commands/mushgm.py").write_text(mushgm("softcode", "evennia").stdout)
        lines = [line.partition("#")[0].strip() for line in cmdset.splitlines() if "# new" in line]
        cmdsets, before = (
            self.folder / "commands/default_cmdsets.py",
            "super().at_cmdset_creation()",
        )
        added = cmdsets.read_text().replace(before, f"{before}\n        {lines[1]}", 1)
        cmdsets.write_text(f"{lines[0]}\n{added}")
        settings = "\n".join(map(str.strip, settings.splitlines()))
        self.add_settings(
            settings.replace("http://127.0.0.1:4267", self._url).replace("mushgm_...", self.token)
        )
