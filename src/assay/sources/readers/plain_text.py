"""Plain text, with its hard-wrapped lines joined again."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from assay.sources.readers.paragraphs import Paragraph, Run, compose, visible
from assay.sources.readers.wrapping import BREAK, LIST_MARKER, SENTENCE_END, columns, line_joints
from assay.sources.records import BlockKind, Source

_HASHES = re.compile(r"#{1,6} +")
_RULE = re.compile(r"[-=_*~]{3,}$")
_BULLET = re.compile(r"[-*+•‣◦▪●○■□▶·ㅇ]\s+")
_LABEL = re.compile(
    r"\W*(?:for immediate release|(?:press|news|media) (?:release|statement|notice)|"
    r"embargoed (?:until|to|for)|"
    r"보\s?도\s?(?:참고|설명|해명)?\s?자\s?료|즉시 ?(?:보도|배포)(?: ?가능)?|(?:보도|배포) ?(?:일시?|시점))"
    r"(?:\W*|\W.{0,20}\d.{0,30})",
    re.IGNORECASE,
)
_MAX_TITLE_COLUMNS = 200


def read_plain_text(text: str) -> Source:
    """A first line that is no sentence is the title."""
    paragraphs = list(plain_paragraphs(text))
    return compose(paragraphs, title=opening_title(paragraphs))


def plain_paragraphs(text: str) -> Iterator[Paragraph]:
    """A paragraph for each line that the author ended."""
    lines = split_lines(text)
    joined = "".join(
        line.strip() + joint for line, joint in zip(lines, [*line_joints(lines), ""], strict=False)
    )
    for line in joined.split(BREAK):
        if hashes := _HASHES.match(line):
            yield Paragraph([Run(line[hashes.end() :])], "heading")
        elif line and not _RULE.match(line):
            yield listed([Run(line)])


def split_lines(text: str) -> list[str]:
    """The visible lines, whatever ends them."""
    return visible(text.replace("\r\r\n", "\n")).splitlines()


def listed(runs: list[Run], kind: BlockKind | None = None) -> Paragraph:
    """A paragraph, or a list item if it was typed as one. Its number stays and its bullet goes."""
    first = runs[0].text.lstrip()
    if kind or not LIST_MARKER.match(first):
        return Paragraph(runs, kind)
    bullet = _BULLET.match(first)
    return Paragraph([runs[0]._replace(text=first[bullet.end() if bullet else 0 :]), *runs[1:]], "list_item")


def opening_title(paragraphs: list[Paragraph]) -> str | None:
    """The first line, if it is set as a title. A label such as "Press release" stands above it."""
    written = dropwhile(lambda it: _LABEL.fullmatch(it.text), (it for it in paragraphs if it.text))
    first, second = next(written, None), next(written, None)
    if first is None or second is None or columns(first.text) > _MAX_TITLE_COLUMNS:
        return None
    is_title = first.kind == "heading" or (first.kind is None and not SENTENCE_END.search(first.text))
    return first.text if is_title else None
