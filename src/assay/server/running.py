"""Running a server or a worker until it is told to stop."""

import logging
import signal
import socket
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType

import uvicorn
from anyio import to_thread
from fastapi import FastAPI

from assay.accounts.users import Users
from assay.config.search import SearchSettings
from assay.config.server import LimitSettings, ServerSettings
from assay.config.settings import load
from assay.errors import InputError
from assay.lab.society.durable import start_clock
from assay.messages import say
from assay.runtime import Runtime
from assay.server.app import create_app, load_routers
from assay.server.logs import start_logging
from assay.server.origins import is_loopback

_THREADS = 128
_GRACE_SECONDS = 3
_KEEP_ALIVE_SECONDS = 75  # longer than proxies and browsers keep theirs, so that they close first

log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, on_ready: Callable[[], None]) -> None:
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
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # Reads must find a thread while many requests wait for a page or a model.
        to_thread.current_default_thread_limiter().total_tokens = _THREADS
        await super().startup(sockets)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own would raise the signal again afterwards, before our work is handed over.
        self._stopping.set()
        self.force_exit, self.should_exit = self.should_exit, True


def serve(
    runtime: Runtime,
    host: str,
    port: int,
    *,
    auth: bool,
    works: bool,
    society: bool,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until a signal comes. `on_ready` is given the address."""
    with _listen(host, port) as listener:
        _prepare(runtime)
        bound, port = listener.getsockname()[:2]
        accounts = needs_accounts(bound, load(ServerSettings), asked=auth)
        if accounts and not Users(runtime.database).all():
            log.warning(say("accounts.no_users", runtime.language))
        app = create_app(accounts=accounts)
        with runtime.open_work(serves_queues=works) as durable:
            app.state.runtime, app.state.work = runtime, durable
            start_clock(runtime, durable, society=society)
            url = f"http://[{bound}]:{port}" if ":" in bound else f"http://{bound}:{port}"
            _Server(app, partial(on_ready, url)).run([listener])


def work(runtime: Runtime, *, on_ready: Callable[[str], None]) -> None:
    """Run queued work until a signal comes. `on_ready` is given the worker's id."""
    _prepare(runtime)
    load_routers()
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with runtime.open_work(serves_queues=True) as durable:
        on_ready(durable.heartbeat.id)
        while not stopping.wait(1):  # on Windows, an endless wait would not see Ctrl+C
            pass


def needs_accounts(address: str, settings: ServerSettings, *, asked: bool) -> bool:
    """Whether anyone but the person at this machine can reach the server, directly or through a proxy."""
    return asked or not is_loopback(address) or settings.public_url is not None


def _prepare(runtime: Runtime) -> None:
    """Start the log, and meet a wrong setting now, not in the first request."""
    start_logging(load(ServerSettings))
    load(LimitSettings)
    load(SearchSettings)
    _ = runtime.brain, runtime.engine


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
