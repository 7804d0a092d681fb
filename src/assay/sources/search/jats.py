"""The text of a paper in JATS XML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from assay.sources.records import Source
from assay.sources.search.texts import Paragraph, compose, raised

_OWN_PARAGRAPHS = {"table-wrap", "fig", "list", "boxed-text"}  # may sit inside a paragraph
_LEFT_OUT = {"ref-list", "tex-math"}
_EMPTIED_BRACKETS = re.compile(r"\s*(?:\[[\s,;–-]*\]|\([\s,;–-]*\))")


def read_jats(data: bytes) -> Source | None:
    """The title, abstract, body and tables. The references are other papers' words, and are left out."""
    article = fromstring(data)
    if article.find("body") is None:
        return None
    title = article.find("front/article-meta/title-group/article-title")
    heading: list[Paragraph] = [] if title is None else [(_inline(title), "heading")]
    paths = ("front/article-meta/abstract", "body", "floats-group")
    parts = [part for path in paths for part in article.findall(path)]
    return compose([*heading, *(paragraph for part in parts for paragraph in _paragraphs(part))])


def _paragraphs(element: Element) -> Iterator[Paragraph]:
    if element.tag == "title":
        yield _inline(element), "heading"
    elif element.tag == "table":
        yield from _rows(element)
    elif element.tag == "p":
        yield _EMPTIED_BRACKETS.sub("", _inline(element)), None
        for child in element:
            if child.tag in _OWN_PARAGRAPHS:
                yield from _paragraphs(child)
    elif element.tag not in _LEFT_OUT:
        for child in element:
            yield from _paragraphs(child)


def _rows(table: Element) -> Iterator[Paragraph]:
    """Each row with its columns' names, so that it can be read alone."""
    names = [_inline(cell).strip() for row in table.findall("thead/tr")[-1:] for cell in row]
    for row in table.findall("tbody/tr") + table.findall("tr"):
        cells = [_inline(cell).strip() for cell in row]
        if len(cells) == len(names):
            cells = [
                f"{name}: {cell}" if name and cell else cell for name, cell in zip(names, cells, strict=True)
            ]
        yield "; ".join(filter(None, cells)), "table_row"


def _inline(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        text = "" if child.tag in _OWN_PARAGRAPHS | _LEFT_OUT else _inline(child)
        # A citation's number would run into the figure before it.
        if child.get("ref-type") == "bibr" and not any(map(str.isalpha, text)):
            text = ""
        elif child.tag == "sup":
            text = raised(text) if any(map(str.isalnum, text)) else ""
        pieces += [text, child.tail or ""]
    return "".join(pieces)
