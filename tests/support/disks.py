import resource
from contextlib import contextmanager

import pytest


@contextmanager
def no_room_for(process):
    """Meanwhile the system refuses the process's every write to a file, as it would on a full disk."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux has prlimit")
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)
