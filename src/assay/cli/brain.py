"""`assay brain`."""

import os
import time
from contextlib import closing
from typing import Annotated

import typer

from assay.cli.terminal import complain, interface_language, printable
from assay.errors import InputError, OutsideError
from assay.messages import say

_IDLE_SECONDS = 2


def brain(
    server: Annotated[str, typer.Option("--server", metavar="URL", help="The address of the lab.")],
    key: Annotated[
        str | None, typer.Option("--key", envvar="ASSAY_BRAIN_KEY", help="The citizen's key.")
    ] = None,
    once: Annotated[bool, typer.Option("--once", help="Stop as soon as no job is waiting.")] = False,
) -> None:
    """Be a citizen's remote brain: do their jobs here, on your model or the built-in brain."""
    from assay.brain.asking import Brain
    from assay.lab.research.worker import Worker

    if not key:
        raise InputError("research.key_needed")
    language, has_connected = interface_language((), os.environ), False
    with closing(Worker(server, key.strip(), Brain())) as worker:
        while True:
            try:
                job, has_connected = worker.pull(), True
                if job:
                    told = "research.job_done" if worker.do(job) else "research.job_dropped"
                    title = job["input"].get("project", {}).get("title", job["id"])
                    print(printable(say(told, language, type=job["type"], title=title)), flush=True)
                    continue
            except OutsideError as error:
                # A lab that restarts is waited for; one that never answered is a wrong address.
                if once or not has_connected or error.code != "server_failed":
                    raise
                complain(error.describe(language))
            if once:
                return
            time.sleep(_IDLE_SECONDS)
