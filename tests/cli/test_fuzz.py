"""The quick form of `python -m tests.bench fuzz`."""

import logging
import re

import pytest

from tests.bench import fuzz


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_mangled_input_raises_nothing_and_stalls_nothing(target):
    assert fuzz.fuzz(target, 2000).faults == {}


def test_the_fuzzer_notices_a_raise_a_logged_fault_and_a_stall(monkeypatch):
    monkeypatch.setattr(fuzz, "STALL_SECONDS", 0.2)
    troubles = [
        lambda: int("x"),
        lambda: logging.getLogger("mushgm.core").error("A command failed.", exc_info=KeyError()),
        lambda: re.fullmatch("(a+)+b", "a" * 32),
    ]

    def faulty(_):
        while True:
            yield len(troubles)
            troubles.pop()()

    found = {fault.splitlines()[-1]: tried for fault, tried in fuzz.fuzz(faulty, 3).faults.items()}
    assert found == {"Stall": 3, "KeyError": 2, "ValueError": 1}
