"""A limit on a whole download. A timeout on each read would let a page trickle for ever."""

import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Protocol


class Trace(Protocol):
    """The HTTP library's hook for connection events."""

    def __call__(self, event: str, info: Mapping[str, Any], /) -> None: ...


class Deadline:
    """A moment, `seconds` from when it was made."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        """The seconds left: 0 once it has passed."""
        return max(0.0, self._end - time.monotonic())

    @contextmanager
    def cutting_connections(self) -> Iterator[Trace]:
        """A trace hook that shuts each new connection down when the time is up."""
        with ExitStack() as stack:

            def trace(event: str, info: Mapping[str, Any]) -> None:
                if event.endswith("connect_tcp.complete"):
                    # A duplicate, because starting TLS takes over the original socket object.
                    handle = stack.enter_context(info["return_value"].get_extra_info("socket").dup())
                    timer = threading.Timer(self.remaining, _cut, [handle])
                    timer.daemon = True
                    timer.start()
                    stack.callback(timer.cancel)

            yield trace


def _cut(handle: socket.socket) -> None:
    with suppress(OSError):  # already closed
        handle.shutdown(socket.SHUT_RDWR)
