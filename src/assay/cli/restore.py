"""`assay restore`."""

from pathlib import Path
from typing import Annotated

import typer

from assay.cli.options import JsonOption, open_runtime
from assay.cli.terminal import print_json, printable
from assay.messages import say


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `assay backup` made.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the data that is there, after backing it up.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Fill the database from a backup, whether that came from SQLite or from PostgreSQL."""
    from assay.sources.index import fulltext
    from assay.store.backups import restoring

    with open_runtime() as (runtime, _):
        place = runtime.database.place
        saved, set_aside = restoring.restore(runtime.database, file, fulltext.add, replace=replace)
    counts = {"rows": saved.rows, "work": len(saved.work)}
    if as_json:
        print_json({"database": place, **counts, "replaced": set_aside and str(set_aside)})
        return
    time = f"{saved.created_at:%Y-%m-%d %H:%M} UTC"
    print(printable(say("backup.restored", runtime.language, time=time, place=place, **counts)))
    if set_aside:
        print(printable(say("backup.set_aside", runtime.language, name=set_aside)))
