"""Finding tables: by the lines that are drawn around their cells, or by aligned gaps."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from assay.sources.readers.layout.words import Line, Page, Rule, Word, lines_of
from assay.sources.readers.tables import is_figure

_TOLERANCE = 3
_MAX_EDGES = 300  # more than this is a drawing
_MAX_CELL_WORDS = 120
_MARKER = re.compile(r"\W|[\[(]?\d{1,3}[\]).]|\w[.)]|[ㅇo①-⑳]")


class Grid(NamedTuple):
    """Rows of cells, each of some lines. A merged cell is the same list in each place that it covers."""

    rows: list[list[list[Line]]]
    top: float
    right: float  # where the last column begins


def ruled_grids(page: Page) -> tuple[list[Grid], list[Word]]:
    """The tables that are drawn, and the words outside them."""
    grids, words = [], list(page.words)
    for boxes in _drawn_tables(page.rules):
        inside = {box: [word for word in words if _holds(box, word)] for box in boxes}
        cells = {box: lines_of(held) for box, held in inside.items()}
        lefts, tops = sorted({box.left for box in boxes}), sorted({box.top for box in boxes})
        places = {
            (top, left): cells[box]
            for box in boxes
            for top in tops
            if box.top <= top < box.bottom
            for left in lefts
            if box.left <= left < box.right
        }
        rows = [[places.get((top, left), []) for left in lefts] for top in tops]
        is_table = sum(len({id(cell) for cell in row if cell}) > 1 for row in rows) > 1
        # A frame around prose, or a table with no lines between its rows.
        is_frame = any(len(held) > _MAX_CELL_WORDS for held in inside.values()) or any(
            len(cell) > 1 and all(is_figure(line.text) and "(" not in line.text for line in cell)
            for cell in cells.values()
        )
        if is_table and not is_frame:
            grids.append(Grid([row for row in rows if any(row)], tops[0], lefts[-1]))
            taken = {word for held in inside.values() for word in held}
            words = [word for word in words if word not in taken]
    return grids, words


def aligned_grids(lines: Sequence[Line]) -> Iterator[Line | Grid]:
    """The lines in order, with a grid in place of each run whose gaps line up."""
    rows = [_cells(line) for line in lines]
    start = 0
    while start < len(lines):
        end = start
        while end < len(lines) and _belongs(lines, rows, start, end):
            end += 1
        grid = _grid(rows[start:end]) if end - start > 1 else None
        yield grid or lines[start]
        start = end if grid else start + 1


def _holds(box: Rule, word: Word) -> bool:
    across, down = (word.left + word.right) / 2, word.baseline - 0.3 * word.size
    return box.left <= across < box.right and box.top <= down < box.bottom


def _drawn_tables(rules: Sequence[Rule]) -> list[list[Rule]]:
    if not any(rule.left == rule.right for rule in rules) or len(rules) < 4:
        return []
    from pdfplumber import table

    edges = table.merge_edges([_edge(rule) for rule in rules], *[_TOLERANCE] * 4)
    edges = [
        edge for edge in edges if max(edge["x1"] - edge["x0"], edge["bottom"] - edge["top"]) > _TOLERANCE
    ]
    if len(edges) > _MAX_EDGES:
        return []
    edges = table.merge_edges([*edges, *map(_edge, _open_sides(edges))], *[_TOLERANCE] * 4)
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, _TOLERANCE, _TOLERANCE))
    return [[Rule(*cell) for cell in found] for found in table.cells_to_tables(cells)]


def _edge(rule: Rule) -> dict[str, Any]:
    sizes = {"width": rule.right - rule.left, "height": rule.bottom - rule.top}
    places = {"x0": rule.left, "x1": rule.right, "top": rule.top, "bottom": rule.bottom, "doctop": rule.top}
    return {"orientation": "v" if rule.left == rule.right else "h"} | sizes | places


def _open_sides(edges: Sequence[dict[str, Any]]) -> Iterator[Rule]:
    """Many tables, and most Korean ones, have no line at their left and right."""
    for upright in (edge for edge in edges if edge["orientation"] == "v"):
        top, bottom = upright["top"], upright["bottom"]
        met = [
            edge
            for edge in edges
            if edge["x0"] < upright["x0"] < edge["x1"]
            and top - _TOLERANCE <= edge["top"] <= bottom + _TOLERANCE
        ]
        if len(met) > 2:
            for side in (min(edge["x0"] for edge in met), max(edge["x1"] for edge in met)):
                yield Rule(side, top, side, bottom)


def _cells(line: Line) -> list[Line]:
    segments = line.segments()
    return [line] if len(segments) == 2 and _MARKER.fullmatch(segments[0].text) else segments


def _belongs(lines: Sequence[Line], rows: Sequence[list[Line]], start: int, index: int) -> bool:
    """A row has several cells; a short line between rows is a group's name or a cell's second line."""
    if index > start and lines[index].baseline - lines[index - 1].baseline > 3.2 * lines[index].size:
        return False
    if len(rows[index]) > 1:
        return True
    is_between = start < index < len(rows) - 1 and len(rows[index + 1]) > 1 and len(rows[index - 1]) > 1
    return is_between and lines[index].right < rows[index + 1][1].left


def _grid(rows: Sequence[list[Line]]) -> Grid | None:
    width = max(map(len, rows))
    fullest = [row for row in rows if len(row) == width]
    columns = [
        (min(cell.left for cell in cells), max(cell.right for cell in cells))
        for cells in zip(*fullest, strict=True)
    ]
    is_aligned = all(columns[index][1] < columns[index + 1][0] for index in range(width - 1))
    has_figures = any(is_figure(cell.text) for row in rows for cell in row[1:])
    if not is_aligned or 2 * len(fullest) < len(rows) or not (len(fullest) > 2 or has_figures):
        return None
    placed: list[list[list[Line]]] = []
    for row in rows:
        cells: list[list[Line]] = [[] for _ in columns]
        for cell in row:
            overlaps = [min(right, cell.right) - max(left, cell.left) for left, right in columns]
            best = overlaps.index(max(overlaps))
            cells[best].append(cell)
            for index, overlap in enumerate(overlaps):
                if overlap > 0 and not cells[index]:
                    cells[index] = cells[best]
        if placed and len(row) == 1 and row[0].text[0].islower():
            placed[-1][0].append(row[0])
        else:
            placed.append(cells)
    return Grid(placed, rows[0][0].baseline, columns[-1][0])
