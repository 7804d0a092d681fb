"""Joining lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from assay.sources.readers.joints import Joiner
from assay.sources.readers.layout.columns import reading_regions
from assay.sources.readers.layout.grids import Grid, aligned_grids, ruled_grids
from assay.sources.readers.layout.margins import lift_notes, without_running_heads
from assay.sources.readers.layout.words import Line, Page, lines_of
from assay.sources.readers.paragraphs import Paragraph, Run, footnote
from assay.sources.readers.plain_text import listed
from assay.sources.readers.tables import Cell, table_paragraphs
from assay.sources.readers.wrapping import LIST_MARKER, NOTE_MARKER, SENTENCE_END, runs_on

_HANGUL_ON_BOTH_SIDES = re.compile("[가-힣]{2}")


class _Placed(NamedTuple):
    """A line, and the edges of the column that it is in."""

    line: Line
    left: float
    right: float


def page_paragraphs(pages: Sequence[Page], *, typeset: bool) -> list[Paragraph]:
    """The text of the pages in reading order, then their footnotes. Typeset text may be hyphenated."""
    sizes = Counter(round(word.size, 1) for page in pages for word in page.words)
    body_size = max(sizes, key=sizes.__getitem__, default=0.0)
    items: list[_Placed | Grid] = []
    notes: list[tuple[str, list[Line]]] = []
    labels: set[str] = set()
    for page in without_running_heads(pages):
        grids, words = ruled_grids(page)
        regions = [list(lines) for lines in reading_regions(lines_of(words))]
        notes += lift_notes(regions, body_size, labels)
        items += _page_items([lines for lines in regions if lines], grids)
    blocks = _blocks(items)
    writer = _Writer([block for block in blocks if not isinstance(block, Grid)], typeset=typeset)
    paragraphs: list[Paragraph] = []
    for block in blocks:
        if isinstance(block, Grid):
            paragraphs += writer.table(block)
            continue
        lines = [placed.line for placed in block]
        is_set_apart = lines[0].size > 1.15 * body_size or all(line.is_bold for line in lines)
        is_heading = is_set_apart and len(lines) <= 3 and not lines[-1].text.endswith(".")
        paragraphs.append(listed(writer.runs(lines), "heading" if is_heading else None))
    return [*paragraphs, *(footnote(label, writer.runs(lines)) for label, lines in notes)]


def _page_items(regions: Sequence[Sequence[Line]], grids: Sequence[Grid]) -> list[_Placed | Grid]:
    items: list[_Placed | Grid] = []
    for lines in regions:
        found = list(aligned_grids(lines))
        prose = [item for item in found if isinstance(item, Line)] or lines
        left, right = min(line.left for line in prose), max(line.right for line in prose)
        items += [item if isinstance(item, Grid) else _Placed(item, left, right) for item in found]
    for grid in sorted(grids, key=lambda grid: -grid.top):
        above = (
            index
            for index, item in enumerate(items, 1)
            if isinstance(item, _Placed) and item.line.baseline < grid.top and item.left < grid.right
        )
        place = max(above, default=0)
        below = (
            (index, item)
            for index, item in enumerate(items[place:], place)
            if isinstance(item, Grid) or item.line.baseline > grid.top
        )
        # Unless another column runs on beside the table, that column ended above it.
        index, item = next(below, (len(items), grid))
        items.insert(index if isinstance(item, Grid) or item.left < grid.right else place, grid)
    return items


def _blocks(items: Sequence[_Placed | Grid]) -> list[list[_Placed] | Grid]:
    pitch = _usual_pitch([item.line for item in items if isinstance(item, _Placed)])
    blocks: list[list[_Placed] | Grid] = []
    for item in items:
        last = blocks[-1] if blocks else None
        if isinstance(item, _Placed):
            if isinstance(last, list) and _continues(last[-1], item, pitch):
                last.append(item)
            else:
                blocks.append([item])
        elif isinstance(last, Grid) and item.top <= last.top + 1 and len(item.rows[0]) == len(last.rows[0]):
            # The table goes on at the top of the next page, perhaps under its header again.
            header = [_texts(row) for row in last.rows[:3]]
            last.rows.extend(
                row for index, row in enumerate(item.rows) if [_texts(row)] != header[index:][:1]
            )
            blocks[-1] = last._replace(top=max(last.top, item.top))
        else:
            blocks.append(item)
    return blocks


def _texts(row: Sequence[Sequence[Line]]) -> list[list[str]]:
    return [[line.text for line in cell] for cell in row]


def _usual_pitch(lines: Sequence[Line]) -> float:
    """The distance between the lines of a paragraph, in font sizes."""
    pitches = sorted(
        (below.baseline - line.baseline) / line.size
        for line, below in pairwise(lines)
        if below.baseline > line.baseline and abs(line.size - below.size) < 0.1 * line.size
        if not SENTENCE_END.search(line.text)
    )
    return min(pitches[len(pitches) // 3], 2.6) if pitches else 1.3


def _continues(placed: _Placed, following: _Placed, pitch: float) -> bool:
    line, below = placed.line, following.line
    is_same_column = below.words[0].page == line.words[0].page and below.baseline > line.baseline
    is_unfinished = runs_on(line.text, below.text)
    slack = 1.45 if is_unfinished else 1.2  # raised and lowered marks push lines apart
    is_apart = is_same_column and below.baseline - line.baseline > slack * pitch * line.size
    if is_apart or abs(line.size - below.size) > 0.12 * line.size:
        return False
    share = (line.right - placed.left) / max(1, placed.right - placed.left)
    if NOTE_MARKER.match(below.text) or LIST_MARKER.match(below.text):
        is_number = below.text[0].isdigit() and not LIST_MARKER.match(line.text)
        return is_number and is_unfinished and share > 0.8
    is_long = line.right - line.left > 8 * line.size
    if SENTENCE_END.search(line.text):
        first = below.words[0]
        had_room = line.right + first.right - first.left + line.size < placed.right
        is_indented = below.left - following.left > line.left - placed.left + 0.5 * line.size
        is_entry = NOTE_MARKER.match(line.text) or LIST_MARKER.match(line.text)
        return is_same_column and is_long and not had_room and (bool(is_entry) or not is_indented)
    if line.is_bold != below.is_bold and not is_unfinished:
        return False
    return (is_long and share > 0.75) or (is_unfinished and (share > 0.5 or below.text[0].islower()))


class _Writer:
    """Puts back what the line breaks of one document stand for."""

    def __init__(self, blocks: Sequence[Sequence[_Placed]], *, typeset: bool) -> None:
        self._typeset = typeset
        self._joiner = Joiner("\n".join(placed.line.text for block in blocks for placed in block))
        korean = [
            (placed, below.line)
            for block in blocks
            for placed, below in pairwise(block)
            if _HANGUL_ON_BOTH_SIDES.match(placed.line.text[-1] + below.line.text[0])
        ]
        # Korean is broken either between words, which leaves a ragged edge, or at any syllable.
        ragged = sum(placed.right - placed.line.right > 1.6 * placed.line.size for placed, _ in korean)
        inside = sum(not self._joiner.anywhere(placed.line.text, below.text) for placed, below in korean)
        self._splits_words = inside >= 0.15 * len(korean) and (
            ragged < 0.25 * len(korean) or inside > 0.3 * len(korean)
        )

    def runs(self, lines: Sequence[Line]) -> list[Run]:
        runs = list(lines[0].runs) if lines else []
        join = self._joiner.anywhere if self._splits_words else self._joiner.between_words
        for line, below in pairwise(lines):
            last, target = runs[-1], below.runs[0].target
            is_one_address = (
                target and target == last.target and (last.text.strip() + below.runs[0].text) in target
            )
            if self._joiner.is_soft_hyphen(line.text, below.text, typeset=self._typeset):
                runs[-1] = last._replace(text=last.text[:-1])
            elif not is_one_address:
                runs[-1] = last._replace(text=last.text + join(line.text, below.text))
            runs += below.runs
        return runs

    def table(self, grid: Grid) -> Iterator[Paragraph]:
        cells: dict[int, Cell] = {id(cell): self.runs(cell) for row in grid.rows for cell in row}
        return table_paragraphs([[cells[id(cell)] for cell in row] for row in grid.rows])
