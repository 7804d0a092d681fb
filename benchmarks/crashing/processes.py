"""Servers and workers to kill. They are forked from a process that has done the imports, to start quickly."""

import multiprocessing
import os
from contextlib import suppress
from pathlib import Path

_forking = multiprocessing.get_context("forkserver")
_forking.set_forkserver_preload(["benchmarks.crashing.preloaded"])


def _run(arguments: list[str], environment: dict[str, str], log: Path) -> None:
    from assay.cli.main import main

    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    os._exit(main(arguments))


class Member:
    """An `assay` command that is started again each time it is killed."""

    def __init__(self, arguments: list[str], environment: dict[str, str], log: Path) -> None:
        self.role = arguments[0]
        self.log = log
        self._launch = (arguments, environment, log)
        self.start()

    def start(self) -> None:
        self.process = _forking.Process(target=_run, args=self._launch, daemon=True)
        self.process.start()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()

    @property
    def executor(self) -> str | None:
        """Its id in the database, which is the name of the lock file that it holds open."""
        for descriptor in Path(f"/proc/{self.process.pid}/fd").glob("*"):
            with suppress(OSError):
                path = descriptor.readlink()
                if path.parent.name == "workers":
                    return path.name
        return None
