"""Tables as lines, in which every value stands with its header and its row's label."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from assay.sources.readers.paragraphs import Paragraph, Run, text_of

Cell = Sequence[Run]
Row = Sequence[Cell]  # a merged cell is repeated in each place that it covers

_FIGURE = re.compile(r"[-+−(<>~$€£₩ ]*\d[\d,. ]*\s?(?:%p?|[a-z]{1,2}|[가-힣]{1,3})?\)?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:년|[-/.]\d\d?)?|\d\d?(?:월|분기|학년|차)|\d0대")
_UNIT = re.compile(r"[(\[].{1,20}[)\]]|[%$€£₩명원건개]|[천만억] ?[명원]|°[CF]|[kmc]?[gm]|USD|KRW|EUR")
_MAX_HEADER_ROWS = 3
_MAX_HEADER_CHARACTERS = 120
_MAX_SPAN = 200


def table_paragraphs(rows: Sequence[Row], header_rows: int | None = None) -> Iterator[Paragraph]:
    """`Route: 6; Journeys: 1,100; On time: 84%.` for each row. Headers are found if they were not marked."""
    texts = [[text_of(cell) for cell in row] for row in rows]
    used = sorted({column for row in texts for column, text in enumerate(row) if text})
    headers: list[str] | None = None
    index = 0
    while index < len(rows):
        filled = [cell for cell, text in zip(rows[index], texts[index], strict=True) if text]
        if len(used) == 1 or _is_caption(filled, texts[index], used[0] if used else 0, headers):
            yield Paragraph(filled[0] if filled else [])
            index += 1
        elif headers is None:
            count = _count_header_rows(texts[index:], used) if header_rows is None else header_rows - index
            count = max(0, min(count, len(rows) - index - 1))
            headers = _merge_headers(texts[index : index + count])
            index += count
        else:
            yield _row_paragraph(rows[index], texts[index], headers)
            index += 1


def sheet_paragraphs(rows: Sequence[Row]) -> Iterator[Paragraph]:
    """A sheet may hold several tables: after an empty row, a row of headers over figures starts another."""
    texts = [[text for cell in row if (text := text_of(cell))] for row in rows]
    start, has_figures = 0, False
    for index, row in enumerate(texts):
        if has_figures and row and not texts[index - 1]:
            following = [later for later in texts[index : index + 5] if len(set(later)) > 1][:2]
            if [any(map(is_figure, later)) for later in following] == [False, True]:
                yield from table_paragraphs(rows[start:index])
                start, has_figures = index, False
        has_figures |= len(row) > 1 and any(map(is_figure, row))
    yield from table_paragraphs(rows[start:])


def spread(rows: Sequence[Sequence[tuple[Cell, int, int]]]) -> list[list[Cell]]:
    """A grid from cells that each span some rows and columns."""
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell, height, width in row:
            while column in grid[index]:
                column += 1
            width = max(1, min(width, _MAX_SPAN - column))
            for covered in grid[index : index + max(1, min(height, _MAX_SPAN))]:
                covered.update(dict.fromkeys(range(column, column + width), cell))
    return [[row.get(column, ()) for column in range(max(row, default=-1) + 1)] for row in grid]


def is_figure(text: str) -> bool:
    """Whether a cell holds a measured value. Years and months head columns, so they do not count."""
    return bool(_FIGURE.fullmatch(text)) and not _PERIOD.fullmatch(text)


def _is_caption(filled: Sequence[Cell], texts: Sequence[str], first: int, headers: list[str] | None) -> bool:
    """A title, a unit or a note: one cell across the table, or alone above it or in its first column."""
    if any(cell is not filled[0] for cell in filled):
        return False
    return len(filled) != 1 or headers is None or bool(texts[first])


def _count_header_rows(texts: Sequence[Sequence[str]], used: Sequence[int]) -> int:
    first = texts[0]
    if any(is_figure(text) or len(text) > _MAX_HEADER_CHARACTERS for text in first):
        return 0
    count = 1
    # A header that covers several columns has their own headers under it.
    while count < min(_MAX_HEADER_ROWS, len(texts) - 1) and not any(map(is_figure, texts[count])):
        above = [texts[count - 1][column] if column < len(texts[count - 1]) else "" for column in used]
        has_groups = len(set(above[1:])) < len(above[1:]) or "" in above[1:]
        label_is_blank = texts[count][used[0] :][:1] in ([""], above[:1])
        is_full_over_figures = all(texts[count][used[0] :]) and any(map(is_figure, texts[count + 1]))
        is_units = label_is_blank and all(_UNIT.fullmatch(text) for text in texts[count] if text)
        if not (is_units or (has_groups and (label_is_blank or is_full_over_figures))):
            break
        count += 1
    return count


def _merge_headers(rows: Sequence[Sequence[str]]) -> list[str]:
    filled = []
    for row in rows[:-1]:
        # Where merging was lost, as in CSV, a group's name stands over its first column only.
        last = ""
        filled.append([last := text or last for text in row])
    return [
        " ".join(text for text, _ in groupby(filter(None, column)))
        for column in zip_longest(*filled, *rows[-1:], fillvalue="")
    ]


def _row_paragraph(row: Row, texts: Sequence[str], headers: Sequence[str]) -> Paragraph:
    runs: list[Run] = []
    page = next((run.page for cell in row for run in cell), 0)
    shown = 0
    for column, (cell, text) in enumerate(zip(row, texts, strict=True)):
        header = headers[column].rstrip(":") if column < len(headers) else ""
        if not text or (column and cell is row[column - 1]):
            continue
        if shown:
            is_after_label = shown == 1 and not headers
            runs.append(Run(": " if is_after_label else "; ", page=page))
        if header:
            runs.append(Run(f"{header}: ", page=page))
        runs.extend(_trimmed(cell))
        shown += 1
    if not runs[-1].text.endswith((".", "!", "?", "。")):
        runs.append(Run(".", page=page))
    return Paragraph(runs, "table_row")


def _trimmed(cell: Cell) -> list[Run]:
    runs = list(cell)
    while len(runs) > 1 and not runs[-1].text.strip():
        runs.pop()
    return [*runs[:-1], runs[-1]._replace(text=runs[-1].text.rstrip().removesuffix(":"))]
