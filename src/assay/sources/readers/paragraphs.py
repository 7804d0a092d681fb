"""What every reader produces, and how it becomes the text of a source."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from assay.sources.records import Block, BlockKind, Link, Source

# Control characters that are not space, marks of zero width or direction, and what is not a character at all.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\ufffc\ufffe\uffff\U000e0000-\U000e007f]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


class Run(NamedTuple):
    """A stretch of text, where it links to, and the page that it is on."""

    text: str
    target: str | None = None
    page: int = 0  # counted from 1; 0 where the format has no pages


class Paragraph(NamedTuple):
    """One line of a source's text."""

    runs: Sequence[Run]
    kind: BlockKind | None = None

    @property
    def text(self) -> str:
        """The words, without links or spare space."""
        return text_of(self.runs)


def plain(text: str, kind: BlockKind | None = None) -> Paragraph:
    """A paragraph without links."""
    return Paragraph([Run(text)], kind)


def footnote(label: str, runs: Sequence[Run]) -> Paragraph:
    """The note that `[^label]` in the text points to."""
    return Paragraph([Run(f"[^{label}]: "), *runs], "footnote")


def flattened(paragraphs: Iterable[Paragraph]) -> list[Run]:
    """Several paragraphs as one, for a cell or a note."""
    return [run for paragraph in paragraphs for run in (*paragraph.runs, Run(" "))]


def visible(text: str) -> str:
    """NFC text without the characters that a reader cannot see. Line breaks and tabs stay."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """Visible text on one line."""
    return " ".join(visible(text).split())


def text_of(runs: Iterable[Run]) -> str:
    """The runs' words on one line."""
    return tidy("".join(run.text for run in runs))


def compose(paragraphs: Iterable[Paragraph], **details: object) -> Source:
    """A source with one line for each paragraph that says anything."""
    lines: list[str] = []
    links: list[Link] = []
    blocks: list[Block] = []
    page_starts: list[int] = []
    offset = 0
    for paragraph in paragraphs:
        line, places = _lay_out(paragraph.runs)
        if not line:
            continue
        for start, end, run in places:
            page_starts.extend([offset + start] * (run.page - len(page_starts)))
            if run.target and (target := tidy(run.target)):
                links.append(Link(start=offset + start, end=offset + end, target=target))
        if paragraph.kind:
            blocks.append(Block(start=offset, end=offset + len(line), kind=paragraph.kind))
        lines.append(line)
        offset += len(line) + 1
    known = {
        name: tidy(value) or None if isinstance(value, str) else value for name, value in details.items()
    }
    layout = {"text": "\n".join(lines), "links": links, "blocks": blocks, "page_starts": page_starts}
    return Source.model_validate(known | layout)


def _lay_out(runs: Sequence[Run]) -> tuple[str, list[tuple[int, int, Run]]]:
    """The line, and where in it each run's words lie."""
    parts: list[str] = []
    places: list[tuple[int, int, Run]] = []
    length = 0
    spaced = False
    for (target, page), group in groupby(runs, lambda run: (run.target, run.page)):
        raw = visible("".join(run.text for run in group))
        words = " ".join(raw.split())
        if words and parts:
            if spaced or raw[0].isspace():
                parts.append(" ")
                length += 1
            elif not unicodedata.is_normalized("NFC", parts[-1] + words):
                # An accent or a jamo belongs to the letter before it, across the edge of a link.
                start, _, run = places.pop()
                parts[-1] = unicodedata.normalize("NFC", parts[-1] + words)
                length = start + len(parts[-1])
                places.append((start, length, run))
                words = ""
        if words:
            parts.append(words)
            places.append((length, length + len(words), Run(words, target, page)))
            length += len(words)
        spaced = raw[-1].isspace() if raw else spaced
    return "".join(parts), places
