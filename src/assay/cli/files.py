"""The files that a command is told to read or write."""

import io
import os
import secrets
from pathlib import Path

from assay.errors import InputError


def open_to_read(path: Path) -> io.BufferedReader:
    """A file's bytes, or one line that says why not."""
    try:
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError):
        raise InputError("reading.file_not_found", name=path.name) from None
    except OSError as error:
        raise InputError("reading.cannot_open", name=path.name or path, cause=error.strerror) from None


def write_whole(path: Path, data: bytes) -> None:
    """Write a file completely, or leave what was there."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe, which must not be replaced
            return
        target = Path(os.path.realpath(path))
        unfinished = target.with_name(f".assay-{secrets.token_hex(4)}.part")
        try:
            unfinished.write_bytes(data)
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("export.cannot_write", name=path, cause=error.strerror) from None
