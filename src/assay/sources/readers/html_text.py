"""Every paragraph of an HTML tree, with its links and the element that it came from."""

import re
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from assay.sources.readers.html_notes import lift_footnotes
from assay.sources.readers.paragraphs import Paragraph, Run, flattened, footnote, visible
from assay.sources.readers.superscripts import superscript
from assay.sources.readers.tables import Cell, spread, table_paragraphs
from assay.sources.records import BlockKind

_KINDS: dict[str, BlockKind] = {
    **{f"h{level}": "heading" for level in range(1, 7)},
    "li": "list_item",
    "blockquote": "quote",
    "pre": "code",
}
_BLOCKS = {
    *_KINDS,
    *("address", "article", "aside", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "main", "nav", "ol", "p"),
    *("section", "summary", "table", "td", "th", "tr", "ul"),
}
_UNSEEN = {
    *("head", "title", "script", "style", "template", "svg", "select", "textarea", "button", "iframe"),
    *("object", "audio", "video", "canvas", "del", "s", "strike", "rt", "rp", "annotation"),
}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_FOLLOWABLE = re.compile(r"(?!#|javascript:|mailto:|tel:|data:)\S", re.IGNORECASE)
_MAX_CELL_CHARACTERS = 600
_MAX_HIDDEN_CHARACTERS = 1_000


class Piece(NamedTuple):
    """A paragraph and the innermost block that holds it."""

    paragraph: Paragraph
    element: HtmlElement


def parse_html(text: str) -> HtmlElement:
    """The tree, however broken the markup."""
    # The parser would drop whatever follows a stray closing tag; browsers keep it.
    text = re.sub(r"</(?:html|body)\s*>", "", visible(text).replace("\f", " "), flags=re.IGNORECASE)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return document_fromstring(text.encode(), parser)
    except etree.ParserError:
        return document_fromstring("<p></p>")


def html_pieces(root: HtmlElement) -> tuple[list[Piece], list[Paragraph]]:
    """The paragraphs in reading order, and the footnotes, which are taken out of the tree."""
    notes = [footnote(label, _note_runs(note)) for label, note in lift_footnotes(root)]
    return _Walk(root).pieces, notes


def _note_runs(note: HtmlElement) -> Cell:
    runs = list(_flatten(note))
    return [run._replace(text=run.text.lstrip("^↑ ")) for run in runs[:1]] + runs[1:]


def _flatten(element: HtmlElement) -> Cell:
    return flattened(piece.paragraph for piece in _Walk(element).pieces)


def _number(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 10 else default


def _is_unseen(element: HtmlElement) -> bool:
    if element.tag in _UNSEEN:
        return True
    is_hidden = element.get("hidden") is not None or _HIDDEN_STYLE.search(element.get("style", ""))
    # A long hidden part is an article that a script would reveal.
    return bool(is_hidden) and len(element.text_content()) < _MAX_HIDDEN_CHARACTERS


def _table_rows(table: HtmlElement) -> list[Paragraph] | None:
    """None for a table that only lays out the page."""
    rows = [list(row.iterchildren("td", "th")) for row in table.iter("tr")]
    is_marked = table.find(".//th") is not None
    if table.find(".//table") is not None or len(rows) < 2 or max(map(len, rows)) < 2:
        return None
    if not is_marked and any(len(cell.text_content()) > _MAX_CELL_CHARACTERS for row in rows for cell in row):
        return None
    grid = spread(
        [
            [
                (_flatten(cell), _number(cell.get("rowspan"), 1), _number(cell.get("colspan"), 1))
                for cell in row
            ]
            for row in rows
        ]
    )
    header_rows = next((index for index, row in enumerate(rows) if not _is_header_row(row)), 1)
    captions = [Paragraph(_flatten(caption)) for caption in table.iterchildren("caption")]
    has_labels_only = is_marked and not header_rows and max(map(len, rows)) == 2
    return [*captions, *table_paragraphs(grid, header_rows or (0 if has_labels_only else None))]


def _is_header_row(cells: list[HtmlElement]) -> bool:
    is_in_head = bool(cells) and next(cells[0].iterancestors("thead"), None) is not None
    return is_in_head or all(cell.tag == "th" or not cell.text_content().strip() for cell in cells)


class _Walk:
    """One pass over a tree, without recursion, since pages nest without limit."""

    def __init__(self, root: HtmlElement) -> None:
        self.pieces: list[Piece] = []
        self._runs: list[Run] = []
        self._blocks: list[tuple[HtmlElement, BlockKind | None]] = [(root, None)]
        self._targets: list[str | None] = [None]
        self._counts: dict[HtmlElement, int] = {}
        self._item_number = ""
        walk = etree.iterwalk(root, events=("start", "end"))
        skipped = None
        for event, element in walk:
            if event == "start":
                if not self._enter(element):
                    walk.skip_subtree()
                    skipped = element
                continue
            if element is not skipped:
                self._leave(element)
            if element is not root:
                self._write(element.tail)
        self._end_paragraph()

    def _enter(self, element: HtmlElement) -> bool:
        """False where the element's children need no visit."""
        tag = str(element.tag)
        if _is_unseen(element):
            return False
        if tag == "sup" and element.find(".//a") is None:
            self._write(superscript(element.text_content()))
            return False
        if tag in _BLOCKS or tag == "br":
            self._end_paragraph()
        if tag == "table" and (rows := _table_rows(element)) is not None:
            self.pieces.extend(Piece(row, element) for row in rows if row.text)
            return False
        if tag in _BLOCKS:
            self._blocks.append((element, _KINDS.get(tag, self._blocks[-1][1])))
        if tag == "li":
            self._count_item(element)
        elif tag == "a":
            address = element.get("href", "").strip()
            self._targets.append(address if _FOLLOWABLE.match(address) else None)
        self._write(element.text)
        return True

    def _leave(self, element: HtmlElement) -> None:
        if element.tag in _BLOCKS:
            self._end_paragraph()
            self._blocks.pop()
        if element.tag == "a":
            self._targets.pop()
        elif element.tag == "li":
            self._item_number = ""

    def _count_item(self, item: HtmlElement) -> None:
        """Numbers are written out, because `[3]` in the text may point to the third item."""
        parent = item.getparent()
        if parent is not None and parent.tag == "ol":
            following = self._counts.get(parent, _number(parent.get("start"), 1))
            number = _number(item.get("value"), following)
            self._counts[parent] = number + 1
            self._item_number = f"{number}. "

    def _write(self, text: str | None) -> None:
        if text and self._blocks[-1][1] == "code":
            *lines, text = text.split("\n")
            for line in lines:
                self._runs.append(Run(line, self._targets[-1]))
                self._end_paragraph()
        if text:
            self._runs.append(Run(text, self._targets[-1]))

    def _end_paragraph(self) -> None:
        runs, self._runs = self._runs, []
        if any(run.text.strip() for run in runs):
            element, kind = self._blocks[-1]
            if self._item_number and not re.match(r"\s*\[\d+\]", runs[0].text):
                runs.insert(0, Run(self._item_number))
            self._item_number = ""
            self.pieces.append(Piece(Paragraph(runs, kind), element))
