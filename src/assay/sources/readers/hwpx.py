"""Hancom's HWPX documents, with their links, notes and tables."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from assay.sources.readers.packages import Element, attribute, xml_part
from assay.sources.readers.paragraphs import Paragraph, Run, compose, flattened, footnote
from assay.sources.readers.plain_text import listed, opening_title
from assay.sources.readers.refusal import Refusal
from assay.sources.readers.tables import spread, table_paragraphs
from assay.sources.records import Source

_SECTION = re.compile(r"Contents/section(\d+)\.xml")
_LEFT_OUT = {"header", "footer", "hiddenComment", "secPr", "shapeComment"}


def read_hwpx(package: ZipFile) -> Source:
    """Every section in order, then the notes."""
    if xml_part(package, "META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise Refusal("encrypted")
    sections = sorted(
        (int(found[1]), found[0]) for found in map(_SECTION.fullmatch, package.namelist()) if found
    )
    reader = _Reader()
    paragraphs = [paragraph for _, name in sections for paragraph in reader.blocks(xml_part(package, name))]
    stated = xml_part(package, "Contents/content.hpf").findtext(".//title")
    return compose([*paragraphs, *reader.notes], title=opening_title(paragraphs) or stated)


class _Reader:
    def __init__(self) -> None:
        self.notes: list[Paragraph] = []

    def blocks(self, element: Element) -> Iterator[Paragraph]:
        if element.tag == "p":
            yield from self._paragraph(element)
        elif element.tag == "tbl" and len(element.findall("tr")) > 1 and element.find("tr/tc[2]") is not None:
            yield from self._table(element)
        elif element.tag not in _LEFT_OUT:
            for child in element:
                yield from self.blocks(child)

    def _paragraph(self, element: Element) -> Iterator[Paragraph]:
        """Tables and text boxes are anchored in a paragraph, and follow it here."""
        lines: list[list[Run]] = [[]]
        anchored: list[Paragraph] = []
        target = None
        for item in element.iterfind("run/*"):
            for part in item if item.tag == "ctrl" else [item]:
                if part.tag == "t":
                    first, *rest = _text(part).split("\n")
                    lines[-1].append(Run(first, target))
                    lines += [[Run(line, target)] for line in rest]
                elif part.tag in ("fieldBegin", "fieldEnd"):
                    target = _link(part)
                elif part.tag in ("footNote", "endNote"):
                    runs = flattened(self.blocks(part))
                    label = str(len(self.notes) + 1)
                    self.notes.append(footnote(label, runs))
                    lines[-1].append(Run(f"[^{label}]"))
                else:
                    anchored += self.blocks(part)
        yield from (listed(runs) for runs in lines if runs)
        yield from anchored

    def _table(self, table: Element) -> Iterator[Paragraph]:
        for caption in table.iterfind("caption"):
            yield from self.blocks(caption)
        rows = [
            [(flattened(self.blocks(cell)), _span(cell, "rowSpan"), _span(cell, "colSpan")) for cell in row]
            for row in table.iterfind("tr")
        ]
        yield from table_paragraphs(spread(rows))


def _span(cell: Element, name: str) -> int:
    return int(attribute(cell, "cellSpan", name) or 1)


def _text(element: Element) -> str:
    pieces = [(element.text or "").replace("\n", " ")]
    for mark in element:
        gap = "\n" if mark.tag == "lineBreak" else " " if mark.tag in ("tab", "nbSpace", "fwSpace") else ""
        pieces += [gap, mark.tail or ""]
    return "".join(pieces)


def _link(field: Element) -> str | None:
    """A command reads `https\\://example.org;1;0;0;`."""
    if field.get("type") != "HYPERLINK":
        return None
    command = re.split(r"(?<!\\);", field.findtext(".//*[@name='Command']") or "")[0]
    return field.findtext(".//*[@name='Path']") or re.sub(r"\\(.)", r"\1", command) or None
