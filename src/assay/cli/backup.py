"""`assay backup`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from assay.cli.options import JsonOption, open_runtime
from assay.cli.terminal import print_json, printable
from assay.errors import InputError
from assay.messages import say


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A file or a folder. By default, ASSAY_HOME/backups."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Save the whole database to one file. The server may keep running."""
    from assay.store.backups.saving import new_name, save

    with open_runtime() as (runtime, _):
        database = runtime.database
        target = Path(os.path.realpath(file or database.backups))
        if file is None or target.is_dir():
            target /= new_name()
        _refuse_to_overwrite(target)
        with database.read() as connection:
            saved = save(connection, target)
    counts = {"rows": saved.rows, "work": len(saved.work)}
    if as_json:
        print_json({"file": str(target), **counts})
    else:
        print(printable(say("backup.saved", runtime.language, place=database.place, name=target, **counts)))


def _refuse_to_overwrite(path: Path) -> None:
    """Only an earlier backup, or an empty file, gives way: a slip must not cost the database itself."""
    from assay.store.backups.archive import open_backup

    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    try:
        if path.is_file():
            with open_backup(path):
                return
    except InputError:
        pass
    raise InputError("backup.would_overwrite", name=path)
