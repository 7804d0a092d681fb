"""Writing to a terminal. Text from users and sources stays text: no markup, no escape codes."""

import codecs
import io
import json
import re
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from assay.messages import LANGUAGES, Language

if TYPE_CHECKING:
    from rich.console import Console

# Control characters other than tab and line feed, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_WIDEST = 110


def prepare_streams() -> None:
    """Let a console that is not UTF-8 show an escape for what it cannot encode, instead of crashing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def interface_language(arguments: Sequence[str], environment: Mapping[str, str]) -> Language:
    """The language of messages that belong to no text: `--lang`, or else the locale's."""
    line = f" {' '.join(arguments)} ".replace(" --lang=", " --lang ")
    for language in LANGUAGES:
        if f" --lang {language} " in line:
            return language
    locale = environment.get("LC_ALL") or environment.get("LC_MESSAGES") or environment.get("LANG", "")
    return "ko" if locale.startswith("ko") else "en"


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _UNPRINTABLE.sub("", text)


def is_unicode(encoding: str | None) -> bool:
    """Whether a stream can carry any character."""
    return codecs.lookup(encoding or "ascii").name.startswith("utf")


def complain(message: str) -> None:
    """One line on standard error."""
    print(f"assay: {printable(' '.join(message.split()))}", file=sys.stderr)


def print_json(value: object, *, indent: int | None = None) -> None:
    """JSON on standard output, at once, and valid whatever the console's encoding."""
    text = json.dumps(value, indent=indent, ensure_ascii=not is_unicode(sys.stdout.encoding))
    print(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup in strings. Pass others' text through `printable` first."""
    from rich.console import Console

    class PipeAwareConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    made = PipeAwareConsole(stderr=stderr, markup=False, highlight=False, emoji=False)
    made.width = min(made.width, _WIDEST)
    return made


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns, one line to a row however long."""
    from rich.cells import cell_len, set_cell_size

    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
