"""A kill at any point of an upgrade loses nothing."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from mushgm.store.database import FILE_NAME, Database

VERSION_1 = Path(__file__).with_name("version-1.sql")

# Opens a data folder, and kills itself as its nth SQL statement begins.
_DIE_AT = """
import itertools, os, pathlib, signal, sqlite3, sys
from mushgm.store.database import Database

statements, connect = itertools.count(), sqlite3.connect

def trace(_sql):
    if next(statements) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

def traced(*args, **options):
    connection = connect(*args, **options)
    connection.set_trace_callback(trace)
    return connection

sqlite3.connect = traced
Database.open(pathlib.Path(sys.argv[1]), serving=True).close()
"""


def make_version_1(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as old:
        old.executescript(VERSION_1.read_text(encoding="utf-8"))
        old.execute("PRAGMA journal_mode = WAL")


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL.")
def test_the_next_start_finishes_it(tmp_path):
    old, whole = tmp_path / "old", tmp_path / "whole"
    make_version_1(old)
    Database.open(shutil.copytree(old, whole)).close()
    for statement in count():
        folder = shutil.copytree(old, tmp_path / str(statement))
        killed = subprocess.run([sys.executable, "-c", _DIE_AT, folder, str(statement)])
        Database.open(folder, serving=True).close()
        assert contents(folder / FILE_NAME) == contents(whole / FILE_NAME), statement
        assert contents(folder / "mushgm-before-upgrade-1.db") == contents(old / FILE_NAME)
        if killed.returncode != -signal.SIGKILL:
            break
    assert (killed.returncode, statement > 30) == (0, True)
