"""Running the Tesseract program."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from assay.sources.readers.refusal import Refusal

NAME = "Tesseract"
LANGUAGES = ("kor", "eng")

_SECONDS = 300
_LINE, _WORD = "4", "5"


class Token(NamedTuple):
    """A word, or in Korean often a part of one."""

    text: str
    spaces: int  # before it
    left: int
    right: int
    confidence: float  # from 0 to 100


class TextLine(NamedTuple):
    """A line in one of the pictures."""

    picture: int
    left: int
    top: int
    right: int
    bottom: int
    tokens: list[Token]


def find_program() -> str | None:
    """Where Tesseract is installed, if it is."""
    return shutil.which("tesseract")


@cache
def installed_languages(program: str) -> list[str]:
    """Those of `LANGUAGES` whose data is installed."""
    installed = _run(program, "--list-langs").split()
    return [language for language in LANGUAGES if language in installed]


def read_lines(program: str, pictures: Sequence[Image], languages: str, *, single: bool) -> list[TextLine]:
    """The lines of the pictures, each of which is a block of text or a single line."""
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder) / "page"
        pictures[0].save(f"{base}.tif", save_all=True, append_images=pictures[1:], compression="raw")
        wanted = ("preserve_interword_spaces", "tessedit_create_txt", "tessedit_create_tsv")
        settings = [part for name in wanted for part in ("-c", f"{name}=1")]
        _run(program, f"{base}.tif", str(base), "-l", languages, "--psm", "7" if single else "6", *settings)
        text, table = (base.with_suffix(suffix).read_text("utf-8", "replace") for suffix in (".txt", ".tsv"))
    return _parse(table, text)


def _parse(table: str, text: str) -> list[TextLine]:
    """The table has the places but splits Korean words; the plain text says where the spaces are."""
    lines: list[TextLine] = []
    position = 0
    for row in (row for line in table.split("\n")[1:] if len(row := line.split("\t")) == 12):
        left, top, width, height = map(int, row[6:10])
        if row[0] == _LINE:
            lines.append(TextLine(int(row[1]) - 1, left, top, left + width, top + height, []))
        elif row[0] == _WORD and (written := row[11].strip()):
            start = max(position, text.find(written, position))
            lines[-1].tokens.append(Token(written, start - position, left, left + width, float(row[10])))
            position = start + len(written)
    return [line for line in lines if line.tokens]


def _run(*command: str) -> str:
    # Its own threads make it slower on a busy machine, and hardly faster on an idle one.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(command, capture_output=True, timeout=_SECONDS, env=environment, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal("ocr_failed", cause=f"timeout ({_SECONDS} s)") from None
    except OSError as error:
        raise Refusal("ocr_failed", cause=error.strerror) from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal("ocr_failed", cause=cause or f"exit {done.returncode}")
    return done.stdout.decode(errors="replace")
