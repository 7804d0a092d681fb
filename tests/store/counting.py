"""A program with one workflow of three steps, each of which writes a line. The second waits for a file."""

import os
import sys
import time
from contextlib import suppress

from assay.errors import InputError, OutsideError
from assay.runtime import Runtime
from assay.store.workflows import Queue, step, workflow


def write(home, number):
    with (home / "steps").open("a") as steps:
        print(number, os.getpid(), file=steps)
    while number == 2 and not (home / "go").exists():
        time.sleep(0.02)
    if number == 3 and (home / "refuse").exists():
        raise InputError("common.bad_setting", variable="X", cause="refused")
    if number == 3 and (home / "outage").exists():
        (home / "outage").unlink()
        raise OutsideError("common.database_failed", place="here", cause="disk full")


@workflow("count", Queue(name="counting", at_once=1))
def count(runtime):
    for number in (1, 2, 3):
        step(write, runtime.settings.home, number)


if __name__ == "__main__":
    with Runtime() as runtime, runtime.open_work(serves_queues=sys.argv[1] != "run") as work:
        if sys.argv[1] == "run":
            work.run("count:1", "local", count)
            sys.exit()
        if sys.argv[1] == "enqueue":
            with suppress(ZeroDivisionError), runtime.database.write() as connection:
                work.enqueue(connection, "local", count)
                raise ZeroDivisionError
            with runtime.database.write() as connection:
                work.enqueue(connection, "local", count)
        print("ready", flush=True)
        sys.stdin.read()
        os._exit(0)
