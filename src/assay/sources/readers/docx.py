"""Word documents, with their links, notes, numbered lists and tables. Tracked changes count as accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from assay.sources.readers.packages import Element, attribute, xml_part
from assay.sources.readers.paragraphs import Paragraph, Run, compose, flattened, footnote
from assay.sources.readers.plain_text import listed, opening_title
from assay.sources.readers.superscripts import superscript
from assay.sources.readers.tables import Cell, spread, table_paragraphs
from assay.sources.records import BlockKind, Source

_FIELD_LINK = re.compile(r'\s*HYPERLINK\s+"?([^"\s\\][^"]*?)(?:"|\s*$)')
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_KINDS: dict[str, BlockKind] = {"heading": "heading", "title": "heading", "quote": "quote"}
_OFF = ("0", "false", "off")


def read_docx(package: ZipFile, main: str) -> Source:
    """The body, then its notes. Headers, footers and comments are left out."""
    reader = _Reader(package)
    paragraphs = reader.read(main)
    for kind in ("footnote", "endnote"):
        paragraphs += reader.notes(kind)
    stated = xml_part(package, "docProps/core.xml").findtext("title")
    return compose(paragraphs, title=opening_title(paragraphs) or stated)


class _Reader:
    def __init__(self, package: ZipFile) -> None:
        self._package = package
        self._styles = {style.get("styleId"): style for style in xml_part(package, "word/styles.xml")}
        self._numbering = xml_part(package, "word/numbering.xml")
        self._counts: Counter[tuple[str, int]] = Counter()
        self._labels: dict[tuple[str, str | None], str] = {}
        self._targets: dict[str | None, str | None] = {}
        self._fields: list[str] = []  # the instructions of the fields that are open

    def read(self, name: str) -> list[Paragraph]:
        return list(self._blocks(self._open(name)))

    def notes(self, kind: str) -> Iterator[Paragraph]:
        for note in self._open(f"word/{kind}s.xml"):
            if label := self._labels.get((kind, note.get("id"))):
                yield footnote(label, flattened(self._blocks(note)))

    def _open(self, name: str) -> Element:
        folder, _, file = name.rpartition("/")
        relations = xml_part(self._package, f"{folder}/_rels/{file}.rels")
        self._targets = {relation.get("Id"): relation.get("Target") for relation in relations}
        root = xml_part(self._package, name)
        etree.strip_elements(root, "del", "moveFrom", "Fallback", "rPrChange", "pPrChange")
        return root

    def _blocks(self, parent: Element) -> Iterator[Paragraph]:
        for element in parent:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tbl":
                yield from self._table(element)
            else:
                yield from self._blocks(element)

    def _paragraph(self, element: Element) -> Iterator[Paragraph]:
        style = self._styles.get(attribute(element, "pPr/pStyle"), element)
        name = (attribute(style, "name") or "").lower()
        kind = next((kind for word, kind in _KINDS.items() if word in name.split()), None)
        marker = None if kind else self._list_marker(element, style)
        lines = [[Run(marker)] if marker else []]
        for run in self._runs(element, None):
            if run.text == "\n":
                lines.append([])
            else:
                lines[-1].append(run)
        yield from (listed(runs, kind if marker is None else "list_item") for runs in lines if runs)
        for box in element.iter("txbxContent"):
            if next(box.iterancestors("p")) is element:
                yield from self._blocks(box)

    def _list_marker(self, element: Element, style: Element) -> str | None:
        """The number that Word draws, since `[3]` may point to it. Empty for a bullet; None outside lists."""
        number = attribute(element, "pPr/numPr/numId") or attribute(style, "pPr/numPr/numId")
        if not number or number == "0" or not number.isdecimal():
            return None
        depth = int(attribute(element, "pPr/numPr/ilvl") or 0)
        scheme = int(attribute(self._numbering, f"num[@numId='{number}']/abstractNumId") or 0)
        level = self._numbering.find(f"abstractNum[@abstractNumId='{scheme}']/lvl[@ilvl='{depth}']")
        if level is None or attribute(level, "numFmt") != "decimal":
            return ""
        self._counts[number, depth] += 1
        del self._counts[number, depth + 1]
        count = int(attribute(level, "start") or 1) + self._counts[number, depth] - 1
        return f"[{count}] " if "[" in (attribute(level, "lvlText") or "") else f"{count}. "

    def _runs(self, parent: Element, target: str | None) -> Iterator[Run]:
        for element in parent:
            if element.tag == "r":
                hidden = element.find("rPr/vanish")
                if hidden is None or hidden.get("val") in _OFF:
                    yield from self._run(element, target)
            elif element.tag == "hyperlink":
                yield from self._runs(element, self._targets.get(element.get("id")))
            else:
                yield from self._runs(element, _field_link(element.get("instr", "")) or target)

    def _run(self, run: Element, target: str | None) -> Iterator[Run]:
        is_raised = attribute(run, "rPr/vertAlign") == "superscript"
        for part in run:
            tag, text = str(part.tag), part.text or ""
            if tag == "t":
                linked = target or next(filter(None, map(_field_link, self._fields)), None)
                yield Run(superscript(text) if is_raised else text.replace("\n", " "), linked)
            elif tag in _CHARACTERS:
                yield Run(_CHARACTERS[tag])
            elif tag in ("footnoteReference", "endnoteReference"):
                note = tag.removesuffix("Reference"), part.get("id")
                yield Run(f"[^{self._labels.setdefault(note, str(len(self._labels) + 1))}]")
            elif part.get("fldCharType") == "begin":
                self._fields.append("")
            elif part.get("fldCharType") == "end" and self._fields:
                self._fields.pop()
            elif tag == "instrText" and self._fields:
                self._fields[-1] += text

    def _table(self, table: Element) -> Iterator[Paragraph]:
        rows = [[*row.iterfind("tc"), *row.iterfind("sdt/*/tc")] for row in table.iterfind("tr")]
        if len(rows) < 2 or max(map(len, rows)) < 2:
            yield from self._blocks(table)
            return
        grid: list[list[Cell]] = []
        for row in rows:
            cells: list[Cell] = []
            for cell in row:
                merge = cell.find("tcPr/vMerge")
                goes_on = merge is not None and merge.get("val") != "restart"
                above = grid[-1][len(cells) :] if goes_on and grid else []
                runs = above[0] if above else flattened(self._blocks(cell))
                cells += spread([[(runs, 1, int(attribute(cell, "tcPr/gridSpan") or 1))]])[0]
            grid.append(cells)
        yield from table_paragraphs(grid, len(table.findall("tr/trPr/tblHeader")) or None)


def _field_link(instruction: str) -> str | None:
    found = _FIELD_LINK.match(instruction)
    return found[1] if found else None
