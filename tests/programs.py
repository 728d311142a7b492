"""Outside programs that some tests drive."""

import os
import shutil

import pytest


def need(program, debian_package):
    """Return the program's path. Without it a newcomer's test skips, and CI's fails."""
    path = shutil.which(program) or shutil.which(program, path="/usr/games:/usr/sbin")
    if path is None:
        reason = f"{program} is not installed (Debian package {debian_package})"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return path
