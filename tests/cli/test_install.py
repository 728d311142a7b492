"""The wheel holds all that the program needs, and conf/ is fit to copy."""

import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from mushgm.config import as_toml, load_settings
from tests.programs import need
from tests.running import Server, mushgm

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel unpacked in it."""
    folder = tmp_path_factory.mktemp("installed")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def test_the_wheel_leaves_no_file_behind(installed):
    def files(root):
        paths = (path for path in (root / "mushgm").rglob("*") if path.is_file())
        return {path.relative_to(root) for path in paths if path.suffix != ".pyc"}

    assert files(installed) == files(ROOT)


def test_outside_the_checkout_a_roll_reaches_its_room_and_no_other(installed, tmp_path, create):
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}
    source = mushgm("-c", "import mushgm; print(mushgm)", program=[sys.executable], **elsewhere)
    assert str(installed) in source.stdout

    with Server(tmp_path, **elsewhere) as server:
        ann, bob, cat = (create(server, name) for name in ("Ann", "Bob", "Cat"))
        cat.ask("+room Docks")
        ann.heard(), bob.heard()
        [line] = ann.ask("+roll 2d6+4")
        assert line in [f"Ann rolls 2d6+4: {total}." for total in range(6, 17)]
        assert (bob.heard(), cat.heard()) == ([line], [])


def test_systemd_accepts_the_unit_and_rates_it_well_sealed(tmp_path):
    analyze = need("systemd-analyze", "systemd")
    unit = tmp_path / "mushgm.service"
    text = (ROOT / "conf" / unit.name).read_text()
    unit.write_text(text.replace("/opt/mushgm/bin/mushgm", sys.executable))
    verify = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert (verify.returncode, verify.stderr.count(unit.name)) == (0, 0), verify.stderr
    rating = [analyze, "security", "--offline=true", "--threshold=20", unit]
    assert subprocess.run(rating, capture_output=True).returncode == 0


def test_the_systemd_recipe_needs_only_the_config_flag(tmp_path):
    file = tmp_path / "mushgm.toml"
    file.write_bytes((ROOT / "conf" / file.name).read_bytes())
    [edit] = re.findall("^sed .*", (ROOT / "docs" / "running.md").read_text(), re.MULTILINE)
    subprocess.run([*shlex.split(edit)[:-1], file], check=True)
    assert 'data = "/var/lib/mushgm"' in as_toml(load_settings(file))
    assert "--data" not in (ROOT / "conf" / "mushgm.service").read_text()
