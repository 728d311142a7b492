"""Starting, stopping and looking after a real server."""

import os
import re
import resource
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from mushgm.store.database import Database
from tests.client import PASSWORD
from tests.programs import need
from tests.running import MUSHGM, Server, mushgm, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process controls")


def refusal_to_serve(data, *flags, **options):
    """The one line with which a server declines to start."""
    result = mushgm("serve", "--port", 0, "--data", data, *flags, **options)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line.removeprefix("mushgm: ")


def test_it_says_how_to_connect_and_where_the_data_is(server):
    assert server.output.splitlines() == [
        f"Listening on telnet://127.0.0.1:{server.port}",
        f"Listening on http://127.0.0.1:{server.web_port}",
        f"Keeping the data in {server.data}",
        f"To play in a browser, open http://127.0.0.1:{server.web_port}/play",
        f"To play, point a MU client at port {server.port}, or run: telnet 127.0.0.1 {server.port}",
        "Then type: create <name> <password>",
        "Ctrl-C stops the server.",
    ]
    assert server.log == ""


def test_the_web_side_can_be_off(tmp_path):
    with Server(tmp_path, "web = false") as server:
        assert "http" not in server.output


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_a_stop_tells_players_and_leaves_one_whole_file(tmp_path, create, dial, how):
    # Tests that run in a shell's background would pass on their deafness to Ctrl-C.
    with Server(tmp_path, preexec_fn=lambda: signal.signal(how, signal.SIG_DFL)) as server:
        ann, at_the_door = create(server, "Ann"), dial(server)
        at_the_door.heard()
        assert server.stop(how) == 0
    goodbye = ["[Staff] The server is shutting down. Everything is saved."]
    assert ann.until_closed() == at_the_door.until_closed() == goodbye
    assert sorted(path.name for path in server.data.iterdir()) == ["mushgm.db", "server.lock"]
    assert "ERROR" not in server.log


@pytest.mark.parametrize("flag", ["--port", "--web-port"])
def test_a_port_in_use(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refusal_to_serve(tmp_path, "--web-port", 0, flag, port)
    assert re.search(rf"listen on 127\.0\.0\.1:{port}: .* in use", said)


def test_a_second_server_on_the_same_data(server, create):
    ann = create(server, "Ann")
    said = refusal_to_serve(server.data)
    assert said == f"Another mushgm server is using {server.data}. Stop it first."
    assert ann.ask("say Still here.") == ['You say, "Still here."']


def test_damaged_data(tmp_path):
    (tmp_path / "mushgm.db").write_text("Dear diary, " * 100)
    assert refusal_to_serve(tmp_path).endswith("is damaged or is not a database. Restore a backup.")


@pytest.mark.parametrize("sealed", ["", "mushgm.db"], ids=["folder", "file"])
def test_unwritable_data(tmp_path, sealed):
    Database.open(tmp_path).close()
    program = MUSHGM
    if os.geteuid() == 0:  # Root may write anywhere, unless it gives that up.
        drop = ["--inh-caps=-dac_override", "--bounding-set=-dac_override"]
        program = (need("setpriv", "util-linux"), *drop, *MUSHGM)
    (tmp_path / sealed).chmod(0o500)
    said = refusal_to_serve(tmp_path, program=program)
    (tmp_path / sealed).chmod(0o700)
    assert said.startswith(f"Cannot write to {tmp_path}")


@linux_only
def test_it_takes_all_the_open_files_it_may_have(tmp_path):
    def allow_few():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 512))

    with Server(tmp_path, preexec_fn=allow_few) as server:
        assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE) == (512, 512)


def test_mushgm_user_reaches_players_who_are_connected(server, create, dial):
    wiz, ann, bob = (create(server, name) for name in ("Wiz", "Ann", "Bob"))
    for task in ["staff Wiz", "ban Ann", "delete Bob --yes"]:
        assert server.staff("user", *task.split()).returncode == 0
    assert "banned" in ann.until_closed()[-1]
    assert "deleted" in bob.until_closed()[-1]
    wait_until(lambda: "The message of the day is now:" in wiz.ask("+motd Hello all."))

    server.staff("user", "unban", "Ann")
    server.staff("user", "password", "Ann", input="brand-new\n")
    ann = dial(server)
    assert "not the password" in ann.connect("Ann")[-1]
    assert "Hello all." in ann.connect("Ann", "brand-new")

    wiz.ask("+ban Ann")
    assert ann.until_closed() == ["[Staff] Wiz has banned you."]
    ann = dial(server)
    ann.send("connect Ann brand-new")
    assert "banned" in ann.until_closed()[-1]


def test_the_log_says_who_came_but_holds_no_secret(server, create, dial):
    ann, _ = create(server, "Ann"), create(server, "Bob")
    ann.ask("page Bob=tryst-at-noon", f"@password {PASSWORD}=new-secret", "+roll/private d6=psst")
    link = ann.ask("+scene/start", "+scene/link")[-1]
    dial(server).ask("connect Ann wrong-secret", "connect swapped-secret Ann", "lone-secret")
    server.stop()
    assert re.search(r"^[\d: -]{19} INFO Ann connected from 127\.0\.0\.1\.$", server.log, re.M)
    key = re.search(r"/scene/([\w-]+)", link)[1]
    assert not re.search(f"{PASSWORD}|secret|tryst|psst|{key}", server.log)


def test_a_live_backup_restores_as_the_manual_says(server, create, dial, tmp_path):
    gm = create(server, "GM")
    gm.ask("+challenge Door (SKL 7)")
    gm.send(*["+roll/private 2d6"] * 3000)
    assert server.staff("backup", tmp_path / "copy.db").returncode == 0
    gm.ask("+challenge Too Late (SKL 7)")
    server.kill()

    server.data.rename(tmp_path / "old-data")
    server.data.mkdir()
    shutil.copy(tmp_path / "copy.db", server.data / "mushgm.db")
    gm = dial(server.start())
    gm.connect("GM")
    assert gm.ask("+challenge") == ["Challenge: Door (SKL 7) - 1 successes, 1/1 HP"]


def lock_the_database(server):
    with closing(sqlite3.connect(server.data / "mushgm.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def fill_the_disk(server):
    """There is room for one more page, so a larger commit fails part of the way through."""
    room = (server.data / "mushgm.db-wal").stat().st_size + 5000
    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(
    "trouble", [lock_the_database, pytest.param(fill_the_disk, marks=linux_only)]
)
def test_while_it_cannot_save_it_refuses_and_then_play_resumes(server, create, dial, trouble):
    gm, ann, newcomer = create(server, "GM"), create(server, "Ann"), dial(server)
    gm.ask("+challenge Door (SKL 7) - 2 successes", "+scene/add Ann")
    ann.heard(), newcomer.heard()
    board, stored = gm.ask("+round"), server.query("SELECT state FROM snapshots")

    for _ in trouble(server):
        for client, line in [
            (ann, "+roll 2d6+9 vs Door"),
            (gm, "+hp Ann=-1"),
            (gm, "+scene/end"),
            (ann, "+room Docks"),
            (newcomer, "create Cat secret12"),
        ]:
            [said] = client.ask(line)
            assert re.fullmatch(r"mushgm cannot save just now \(.+\), so nothing was done.*", said)
        assert gm.ask("+round") == board
        assert server.query("SELECT state FROM snapshots") == stored
        assert server.log.count("Cannot save") == 1

    assert ann.ask("+roll 2d6+9 vs Door")[1] == "[OOC] Ann succeeds against Door: 1 of 2."
    assert "Lobby" in "".join(newcomer.create("Cat"))
    server.restart()
    assert server.query("PRAGMA integrity_check") == ["ok"]
    assert server.query("SELECT count(*) FROM journal WHERE kind = 'roll'") == [1]
