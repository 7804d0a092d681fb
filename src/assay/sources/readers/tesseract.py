"""Reading the words in a picture with the Tesseract program."""

import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from assay.sources.readers.layout.words import Page, Word
from assay.sources.readers.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

PROGRAM = "tesseract"
NAME = "Tesseract"

_SECONDS = 300
_LINE, _WORD, _DOUBLE = "4", "5", "double"
_MIN_CONFIDENCE = 55  # of a whole picture: below it, the words are noise


def recognise(picture: "Image", page: int = 0) -> Page:
    """The words of a picture that is dark on light. None are given where it is unsure of most."""
    program = shutil.which(PROGRAM)
    if program is None:
        raise Refusal("ocr_missing")
    languages = _languages(program)
    darkest, lightest = picture.getextrema()
    if darkest == lightest:
        return Page([], picture.height)
    with tempfile.TemporaryDirectory() as folder:
        base = Path(folder) / "page"
        picture.save(f"{base}.pgm")
        wanted = ("preserve_interword_spaces", "tessedit_create_txt", "tessedit_create_tsv")
        settings = [part for name in wanted for part in ("-c", f"{name}=1")]
        _run(program, f"{base}.pgm", str(base), "-l", "+".join(languages), "--psm", "6", *settings)
        text, table = (base.with_suffix(suffix).read_text("utf-8", "replace") for suffix in (".txt", ".tsv"))
    rows = [row for line in table.split("\n")[1:] if len(row := line.split("\t")) == 12]
    confidences = [float(row[10]) for row in rows if row[0] == _WORD and row[11].strip()]
    if confidences and sum(confidences) < _MIN_CONFIDENCE * len(confidences):
        if "kor" not in languages:
            raise Refusal("ocr_language_missing")
        return Page([], picture.height)
    return Page(_words(_without_doubles(rows), text, page), picture.height)


@cache
def _languages(program: str) -> list[str]:
    installed = _run(program, "--list-langs").split()
    return [language for language in ("kor", "eng") if language in installed] or ["eng"]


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


def _without_doubles(rows: list[list[str]]) -> list[list[str]]:
    """A large headline is sometimes read twice, as one line inside another."""
    boxes = [tuple(map(int, row[6:10])) for row in rows if row[0] == _LINE]
    kept, is_double = [], False
    for row in rows:
        if row[0] == _LINE:
            left, top, width, height = map(int, row[6:10])
            x, y = left + width / 2, top + height / 2
            is_double = any(
                x0 < x < x0 + wide and y0 < y < y0 + tall < y + height and wide * tall > width * height
                for x0, y0, wide, tall in boxes
            )
        # A double's words still take their turn in the plain text.
        kept.append([_DOUBLE, *row[1:]] if is_double and row[0] == _WORD else row)
    return kept


def _words(rows: list[list[str]], text: str, page: int) -> list[Word]:
    """The table has the places but splits Korean words; the plain text says where the spaces are."""
    usual = median([int(row[9]) for row in rows if row[0] == _LINE] or [0])
    words: list[Word] = []
    position, baseline, size = 0, 0.0, 0.0
    for level, *_, left, top, width, height, _, written in rows:
        if level == _LINE:
            # A line's height depends on which letters it has, so only a great difference means another size.
            size = usual if 0.6 * usual < int(height) < 1.25 * usual else int(height)
            baseline = int(top) + (int(height) + size) / 2
        elif level in (_WORD, _DOUBLE) and (written := written.strip()):
            start = max(position, text.find(written, position))
            gap, position = text[position:start], start + len(written)
            if level == _DOUBLE:
                continue
            right = int(left) + int(width)
            if words and not gap:
                words[-1] = words[-1]._replace(
                    text=words[-1].text + written, right=max(right, words[-1].right)
                )
                continue
            if re.fullmatch(" {1,3}", gap):  # its boxes are too loose to tell a space from a wide gap
                words[-1] = words[-1]._replace(right=max(words[-1].right, int(left) - 0.5 * size))
            words.append(Word(written, int(left), right, baseline, size, page))
    return words
