"""`assay serve`."""

import os
import sys
from typing import Annotated, NoReturn

import typer

from assay.cli.options import OfflineOption
from assay.cli.terminal import interface_language
from assay.messages import say


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535, help="The port. 0 takes any free one.")] = 8000,
    auth: Annotated[
        bool, typer.Option("--auth", help="Require accounts, as any other host than loopback does.")
    ] = False,
    offline: OfflineOption = False,
    worker: Annotated[bool, typer.Option(help="Also run queued work, or leave it to `assay worker`.")] = True,
    society: Annotated[
        bool,
        typer.Option("--society", help="Let the lab propose and research by itself, within a daily budget."),
    ] = False,
) -> None:
    """Serve the web app and its API."""
    from assay.runtime import Runtime
    from assay.server import running

    language = interface_language((), os.environ)
    with Runtime(offline=offline, language=language) as runtime:
        running.serve(
            runtime,
            host,
            port,
            auth=auth,
            works=worker,
            society=society,
            on_ready=lambda url: print(say("server.listening", language, url=url), flush=True),
        )
    leave()


def leave() -> NoReturn:
    """End now. Python would wait for the threads of running work, which the next process takes over."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)
