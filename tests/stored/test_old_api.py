"""The programs in each release's manual still work. Never edit the files in api-1."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mushgm import api
from tests.doors.web.api.calling import Caller, new_token
from tests.running import PATIENCE, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("released")) as running:
        yield running


def released(name):
    return Path(__file__).with_name("api-1").joinpath(name).read_text(encoding="utf-8")


def test_the_python_examples_print_what_they_did():
    # An announcement's wording may change. A roll line's and a challenge line's may not.
    page = re.sub(r"(?m)^\[OOC\] .*", "[OOC] ...", released("python-api-1.txt"))
    examples = doctest.DocTestParser().get_doctest(page, {}, "python-api-1.txt", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples) == (0, 8)


def test_the_python_api_keeps_its_names():
    names = {"Actor", "DataProblem", "Dice", "Game", "Message", "Roll", "Room", "chance", "roll"}
    assert names <= set(api.__all__) <= set(vars(api))


def test_the_json_client_prints_what_it_did(server):
    env = {"MUSHGM_URL": server.web_url, "MUSHGM_TOKEN": new_token(server, "a"), "no_proxy": "*"}
    program = [sys.executable, "-c", released("json-client-1.txt")]
    printed = subprocess.check_output(program, env=os.environ | env, text=True, timeout=PATIENCE)
    assert re.fullmatch(r"to the room: Ann rolls 2d6\+4: \d+\.\n", printed)


def test_the_json_request_gets_every_key_that_it_did(server):
    answer = Caller(server, new_token(server, "b")).post(released("json-request-1.json")).json
    (got,), (shown,) = answer["messages"], json.loads(released("json-answer-1.json"))["messages"]
    total = sum(map(int, got["dice"].split())) + 4
    shown |= {"text": f"Ann rolls 2d6+4: {total}.", "dice": got["dice"]}
    assert answer["refused"] is False
    assert {key: got[key] for key in shown} == shown
