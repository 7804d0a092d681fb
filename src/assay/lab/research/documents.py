"""Reading a writer's Markdown as plain paragraphs."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

CITATION = re.compile(r"\s?[\[(](p\d{1,6}(?:\s?[,;]\s?p\d{1,6})*)[\])]")

_OPENING = re.compile(r"\s*(?:(?P<heading>#{1,6} )|(?P<item>[-*+] |\d{1,2}[.)] )|(?P<quote>(?:> ?)+))?")
_RULE = re.compile(r"[\s|:*_=`~-]*")
_inline = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


class Piece(NamedTuple):
    """One paragraph, item or heading."""

    type: Literal["paragraph", "item", "heading"]
    written: str  # less the marks that open its line, so that a quotation can be compared as it stands
    text: str  # with no markup


def pieces_of(content: str) -> Iterator[Piece]:
    """A table's rows become items, since each of them asserts something."""
    headers: list[str] = []
    for line in _unwrapped(content):
        opening = _OPENING.match(line)
        assert opening  # every part of it is optional
        written = line[opening.end() :].strip()
        if line.startswith("|"):
            cells = [cell.strip() for cell in line.strip("| ").split("|")]
            if headers:
                row = "; ".join(f"{header}: {cell}" for header, cell in zip(headers, cells, strict=False))
                yield Piece("item", row, plain(row) + ".")
            headers = headers or cells
            continue
        headers = []
        yield Piece(
            "heading" if opening["heading"] else "item" if opening["item"] else "paragraph",
            written,
            plain(written),
        )


def plain(markdown: str) -> str:
    """The words alone. A link's address stays in sight, so that an invented one is noticed."""
    words, address = [], ""
    for token in _inline.parseInline(markdown)[0].children or ():
        if token.type == "link_open":
            address = f" ({token.attrs['href']})"
        words.append(address if token.type == "link_close" else token.content)
    return " ".join("".join(words).split())


def _unwrapped(content: str) -> list[str]:
    lines: list[str] = []
    for line in map(str.strip, content.splitlines()):
        continues = (
            line[:1].islower() and lines and lines[-1][-1:].isalnum() and not lines[-1].startswith("#")
        )
        if continues:
            lines[-1] += f" {line}"
        elif not _RULE.fullmatch(line):
            lines.append(line)
    return lines
