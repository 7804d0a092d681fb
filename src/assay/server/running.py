"""Running the server until it is told to stop."""

import socket
from collections.abc import Callable
from types import FrameType

import uvicorn
from fastapi import FastAPI

from assay.errors import InputError
from assay.runtime import Runtime
from assay.server.app import create_app

_GRACE_SECONDS = 3
_KEEP_ALIVE_SECONDS = 75  # longer than proxies and browsers keep theirs, so that they close first


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        )
        super().__init__(config)
        self._stopping = app.state.stopping

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own would raise the signal again afterwards, before our work is handed over.
        self._stopping.set()
        self.force_exit, self.should_exit = self.should_exit, True


def serve(runtime: Runtime, host: str, port: int, *, works: bool, on_ready: Callable[[str], None]) -> None:
    """Serve until a signal comes. `on_ready` is given the address."""
    with _listen(host, port) as listener:
        app = create_app()
        with runtime.open_work(serves_queues=works) as work:
            app.state.runtime, app.state.work = runtime, work
            shown = f"[{host}]" if ":" in host else host
            on_ready(f"http://{shown}:{listener.getsockname()[1]}")
            _Server(app).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError("server.cannot_listen", host=host, port=port, cause=cause) from error
    # Connections inherit this. Without it, each answer on a kept connection waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
