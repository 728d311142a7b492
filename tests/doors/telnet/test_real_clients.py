"""TinyFugue, TinTin++, GNU telnet and netcat, each through a login and a roll."""

import os
import re
import select
import subprocess

import pytest

from tests.programs import need

PATIENCE = 30


@pytest.fixture
def run(tmp_path):
    def run(*argv, **options):
        environment = {"HOME": str(tmp_path), "TERM": "xterm", "LANG": "C.UTF-8"}
        return subprocess.run(
            argv,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            timeout=PATIENCE,
            check=True,
            **{"input": b""} | options,
        ).stdout

    return run


def lines_for(name, room):
    return [f"create {name} secret12", f"+room {room}", "say [ansi(r,café)]", "roll 2d6+4", "QUIT"]


def check(shown, name, cafe):
    text = re.sub(r"\x1b\[[0-9;]*m|\r", "", shown.decode(errors="replace"))
    assert re.search(rf'^You say, "{cafe}"\n{name} rolls 2d6\+4: \d+\.\nGoodbye\.$', text, re.M)


def test_tinyfugue(server, room, run, tmp_path):
    sends = "%; ".join(f"/send {line}" for line in lines_for("Fugue", room))
    (tmp_path / "script").write_text(
        "/set wrap=off\n/log -g log\n/def -hDISCONNECT|CONFAIL leave = /quit -y\n"
        f'/def -mglob -t"Welcome*" play = {sends}\n/connect 127.0.0.1 {server.port}\n',
        encoding="utf-8",
    )
    run(need("tf5", "tf5"), "-v", "-n", "-fscript")
    check((tmp_path / "log").read_bytes(), "Fugue", "cafe")


def test_tintin(server, room, run, tmp_path):
    login, *rest = (f"#send {{{line}}}" for line in lines_for("Tintin", room))
    (tmp_path / "script").write_text(
        "#config {charset} {UTF-8}\n#config {log mode} {raw}\n"
        "#event {SESSION CONNECTED} {#log overwrite log}\n#event {SESSION DISCONNECTED} {#end}\n"
        f"#action {{^Welcome}} {{{login}}}\n#action {{^-- Lobby}} {{{';'.join(rest)}}}\n"
        f"#session game 127.0.0.1 {server.port}\n",
        encoding="utf-8",
    )
    run(need("tt++", "tintin++"), "-G", "-H", "script")
    shown = (tmp_path / "log").read_bytes()
    check(shown, "Tintin", "café")
    assert b"\x1b[1mTintin rolls" in shown
    assert '"\x1b[31mcafé\x1b[0m"'.encode() in shown


def test_netcat(server, room, run):
    typed = "".join(f"{line}\n" for line in lines_for("Netcat", room)).encode()
    shown = run(need("nc", "netcat-openbsd"), "127.0.0.1", str(server.port), input=typed)
    check(shown, "Netcat", "cafe")


def test_gnu_telnet_on_a_terminal(server, room, cleanup):
    argv = [need("setsid", "util-linux"), "-c", need("telnet", "inetutils-telnet")]
    keyboard, terminal = os.openpty()
    cleanup.callback(os.close, keyboard)
    telnet = subprocess.Popen(
        [*argv, "127.0.0.1", str(server.port)],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env={"TERM": "xterm"},
    )
    os.close(terminal)
    cleanup.callback(telnet.wait)
    cleanup.callback(telnet.kill)

    def type_and_see(typed, pattern):
        os.write(keyboard, typed.encode())
        shown = b""
        while not re.search(pattern.encode(), shown):
            assert select.select([keyboard], [], [], PATIENCE)[0], shown
            shown += os.read(keyboard, 4096)

    type_and_see("", "Mary Sue")
    type_and_see("create Gnu secret12\n", "-- Lobby")
    type_and_see(f"+room {room}\n+prefs encoding=utf-8\n", "is now utf-8")
    type_and_see("say я\n", 'You say, "я"')
    type_and_see(":'s %ch%crhat%cn.\n", r"Gnu's \x1b\[31;1mhat\x1b\[0m\.")
    type_and_see("\x03", r"\^C")  # Ctrl-C hides all output until its timing mark is answered.
    type_and_see("+roll 2d6+4\n", r"\x1b\[1mGnu rolls 2d6\+4: \d+\.")
    type_and_see("QUIT\n", "Goodbye")
