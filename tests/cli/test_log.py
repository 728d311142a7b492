"""`mushgm log`, beside a running server."""

import json

import pytest

from mushgm.export.formats import FORMATS
from tests.doors.web.browsing import AWKWARD, Scene, fetch
from tests.running import NO_RATE_LIMITS, QUICK_HASHES, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("log"), NO_RATE_LIMITS, program=QUICK_HASHES) as running:
        yield running


@pytest.fixture
def scene(server):
    with Scene(server) as opened:
        yield opened


@pytest.mark.parametrize("form", FORMATS)
def test_the_page_and_the_shell_export_the_same(scene, form):
    scene.gm.ask(*[f"@emit {AWKWARD}", "+roll 2d6"] * 75)
    number = scene.gm.ask("+scenes")[-1].split()[-1]
    exported = scene.server.staff("log", "export", number, "--format", form).stdout
    assert exported.count("rolls 2d6") == 75
    assert fetch(f"{scene.link}/log?format={form}").text == exported


def test_list_export_and_delete(tmp_path):
    with Server(tmp_path) as server, Scene(server) as scene:
        scene.gm.ask("@emit A regrettable pose, 日本.", "ooc chatter")
        _, row = server.staff("log", "list").stdout.splitlines()
        assert row.split()[2:] == ["local", "under", "way", scene.gm_name, "The", "Docks"]

        exported = server.staff("log", "export", 1, "--format", "JSON", "--lines", "story").stdout
        assert exported == fetch(f"{scene.link}/log?format=json&lines=story").text
        assert [line["text"] for line in json.loads(exported)["lines"]] == [
            "A regrettable pose, 日本."
        ]

        assert "is under way" in server.staff("log", "delete", 1, "--yes").stderr
        scene.gm.ask("+scene/end", "+scene/start Next", "@emit A fine pose.")
        assert "add --yes" in server.staff("log", "delete", 1).stderr
        assert fetch(scene.link).status == 200

        assert server.staff("log", "delete", 1, "--yes").returncode == 0
        assert fetch(scene.link).status == 404
        assert "regrettable" not in "".join(scene.gm.ask("+recall 100", "+scene/log 1"))
        assert not any(b"regrettable" in file.read_bytes() for file in server.data.glob("*.db*"))
        assert server.staff("log", "export", 2).stdout.endswith("A fine pose.\n")
        for number in (1, 10**30):
            missing = server.staff("log", "export", number)
            assert missing.returncode == 1
            assert f"There is no scene {number}." in missing.stderr
