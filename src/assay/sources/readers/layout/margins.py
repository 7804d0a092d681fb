"""What stands at the edges of pages and would interrupt a sentence: running heads, numbers, footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from assay.sources.readers.layout.words import Line, Page, Word, lines_of
from assay.sources.readers.wrapping import SENTENCE_END

_MARGIN = 0.1  # of the page's height
_EDGE = 0.04  # where a browser prints the date and the address
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:page |p\. ?)?\d{1,4}(?: ?(?:/|of) ?\d{1,4})? ?쪽?[-–—\s]*", re.IGNORECASE
)
_NOTE_LABEL = re.compile(r"(\d{1,3})[.)]?")


def without_running_heads(pages: Sequence[Page]) -> list[Page]:
    """The pages without their numbers, and without what most of them repeat at the top or the bottom."""
    outer = [_outer_lines(page) for page in pages]
    repeats = Counter(key for lines in outer for key in {_key(line) for line in lines})
    enough = max(2, len(pages) // 3)
    kept = []
    for page, lines in zip(pages, outer, strict=True):
        sizes = [word.size for word in page.words]
        running = (
            line
            for line in lines
            if repeats[_key(line)] >= enough
            or _PAGE_NUMBER.fullmatch(line.text)
            or (not _EDGE < line.baseline / page.height < 1 - _EDGE and line.size < 0.9 * median(sizes))
        )
        dropped = {(word.left, word.baseline) for line in running for word in line.words}
        kept.append(
            page._replace(words=[word for word in page.words if (word.left, word.baseline) not in dropped])
        )
    return kept


def _outer_lines(page: Page) -> list[Line]:
    """The first and the last line, where they stand apart in the margin."""
    lines = lines_of(page.words)
    if len(lines) < 2:
        return []
    return [
        line
        for line, inner in ((lines[0], lines[1]), (lines[-1], lines[-2]))
        if not _MARGIN < line.baseline / page.height < 1 - _MARGIN
        and abs(line.baseline - inner.baseline) > 1.8 * line.size
        and (not SENTENCE_END.search(line.text) or line.size < 0.95 * inner.size)
    ]


def _key(line: Line) -> tuple[str, int, int]:
    return re.sub(r"\d+", "#", line.text), round(line.size), round(line.baseline / 4)


def lift_notes(regions: list[list[Line]], body_size: float, taken: set[str]) -> list[tuple[str, list[Line]]]:
    """Take one page's footnotes out of its regions, and write `[^label]` for their markers."""
    markers = {
        _label(word) for lines in regions for line in lines for word in line.words[1:] if word.is_raised
    }
    labels: dict[str | None, str] = {}
    notes: list[tuple[str, list[Line]]] = []
    for lines in regions:
        start = len(lines)
        while start and lines[start - 1].size < 0.95 * body_size:
            start -= 1
        opening = [index for index in range(start, len(lines)) if _opens_note(lines[index], markers)]
        for first, end in zip(opening, [*opening[1:], len(lines)], strict=False):
            number = _label(lines[first].words[0])
            labels[number] = f"n{len(taken) + 1}" if number in taken else str(number)
            taken.add(labels[number])
            notes.append((labels[number], [Line(lines[first].words[1:]), *lines[first + 1 : end]]))
        del lines[min(opening, default=len(lines)) :]
    for lines in regions if labels else ():
        lines[:] = [Line([_marked(word, labels) for word in line.words]) for line in lines]
    return notes


def _label(word: Word) -> str | None:
    found = _NOTE_LABEL.fullmatch(word.text)
    return found[1] if found else None


def _opens_note(line: Line, markers: set[str | None]) -> bool:
    return len(line.words) > 1 and _label(line.words[0]) in markers - {None}


def _marked(word: Word, labels: dict[str | None, str]) -> Word:
    label = labels.get(_label(word)) if word.is_raised else None
    return word._replace(text=f"[^{label}]") if label else word
