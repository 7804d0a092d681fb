import os
import shutil

import pytest


def require_program(name):
    """The path of a system program. Without it the test is skipped, or fails in CI."""
    path = shutil.which(name)
    if path is None:
        missing(name)
    return path


def missing(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
