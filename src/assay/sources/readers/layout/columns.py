"""Finding columns of prose, and the order in which to read them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from assay.sources.readers.layout.words import Line, lines_of
from assay.sources.readers.tables import is_figure

_CANDIDATES = 6
_MIN_WIDTH = 9  # in font sizes
_MAX_DEPTH = 8


def reading_regions(lines: Sequence[Line], depth: int = 0) -> Iterator[Sequence[Line]]:
    """Groups of lines that are each one column wide, in reading order."""
    splits = [split for edge in _edges(lines) for split in _splits(lines, edge)] if depth < _MAX_DEPTH else []
    if not splits:
        if lines:
            yield lines
        return
    start, end, edge = max(splits, key=lambda split: split[1] - split[0])
    left, right = _sides(lines[start:end], edge)
    for part in (lines[:start], left, right, lines[end:]):
        yield from reading_regions(part, depth + 1)


def _edges(lines: Sequence[Line]) -> list[float]:
    """Places just left of where several stretches of text begin."""
    margin = min((line.left for line in lines), default=0)
    starts = Counter(
        round(segment.left - 0.5 * segment.size)
        for line in lines
        for segment in line.segments()
        if segment.left - margin > _MIN_WIDTH * segment.size
    )
    return [edge for edge, count in starts.most_common(_CANDIDATES) if count > 1]


def _splits(lines: Sequence[Line], edge: float) -> Iterator[tuple[int, int, float]]:
    """Each stretch of lines that has prose on both sides of a gutter."""
    start = 0
    for is_crossed, group in groupby(lines, lambda line: _crosses(line, edge)):
        end = start + len(list(group))
        if not is_crossed and end - start > 2:
            # The short last line of a paragraph that spans the page lies above the columns.
            is_tail = (
                start and lines[start].right < edge and _gap(lines, start) < 0.8 * _gap(lines, start + 1)
            )
            first = start + bool(is_tail)
            left, right = _sides(lines[first:end], edge)
            if _is_prose(left, 3) and _is_prose(right, 2):
                yield first, end, edge
        start = end


def _gap(lines: Sequence[Line], index: int) -> float:
    return lines[index].baseline - lines[index - 1].baseline


def _crosses(line: Line, edge: float) -> bool:
    return any(segment.left < edge < segment.right for segment in line.segments())


def _sides(lines: Sequence[Line], edge: float) -> tuple[list[Line], list[Line]]:
    words = [word for line in lines for word in line.words]
    return (
        lines_of(word for word in words if word.left < edge),
        lines_of(word for word in words if word.left >= edge),
    )


def _is_prose(lines: Sequence[Line], enough: int) -> bool:
    """Many lines are long and about as long as each other, unlike the cells of a table."""
    widths = [
        max(
            (part.right - part.left) / part.size if len(part.words) > 2 and not is_figure(part.text) else 0
            for part in line.segments()
        )
        for line in lines
    ]
    long = sorted(width for width in widths if width >= _MIN_WIDTH)
    full = sum(width >= 0.8 * long[len(long) // 2] for width in long)
    return full >= max(enough, 0.4 * len(lines))
