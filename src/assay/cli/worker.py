"""`assay worker`."""

import os

from assay.cli.options import OfflineOption
from assay.cli.serve import leave
from assay.cli.terminal import interface_language
from assay.messages import say


def worker(offline: OfflineOption = False) -> None:
    """Run queued work from the server's database, and take over from workers that have died."""
    from assay.runtime import Runtime
    from assay.server import running

    language = interface_language((), os.environ)
    with Runtime(offline=offline, language=language) as runtime:
        running.work(runtime, on_ready=lambda id: print(say("server.working", language, id=id), flush=True))
    leave()
