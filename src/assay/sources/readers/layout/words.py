"""Words and lines on a page. Lengths are in any one unit, and y grows downwards."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from assay.sources.readers.paragraphs import Run
from assay.sources.readers.superscripts import superscript

WIDE_GAP = 0.85  # in font sizes: more than a space, and less than a gutter or the gap between cells


class Word(NamedTuple):
    """Characters in one font, with no space among them."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    page: int = 0
    target: str | None = None
    is_joined: bool = False  # no space stands before it
    is_bold: bool = False
    is_raised: bool = False


class Rule(NamedTuple):
    """A level or upright line that is drawn on the page."""

    left: float
    top: float
    right: float
    bottom: float


class Page(NamedTuple):
    """What is on one page."""

    words: Sequence[Word]
    height: float
    rules: Sequence[Rule] = ()

    def scaled(self, factor: float) -> "Page":
        """In another unit of length."""
        words = [
            it._replace(
                left=it.left * factor,
                right=it.right * factor,
                baseline=it.baseline * factor,
                size=it.size * factor,
            )
            for it in self.words
        ]
        rules = [Rule(*(length * factor for length in rule)) for rule in self.rules]
        return Page(words, self.height * factor, rules)


class Line:
    """Words on one baseline, from left to right."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.left, self.right = words[0].left, max(word.right for word in words)
        level = [word for word in words if not word.is_raised] or words
        self.size = median(word.size for word in level)
        self.baseline = median(word.baseline for word in level)
        self.is_bold = all(word.is_bold for word in level)
        self.runs = [
            Run(
                ("" if word.is_joined or not index else " ")
                + (superscript(word.text) if word.is_raised else word.text),
                word.target,
                word.page,
            )
            for index, word in enumerate(words)
        ]
        self.text = "".join(run.text for run in self.runs)

    def segments(self) -> list["Line"]:
        """The stretches between wide gaps."""
        groups = [[self.words[0]]]
        for word in self.words[1:]:
            if word.left - groups[-1][-1].right > WIDE_GAP * self.size:
                groups.append([])
            groups[-1].append(word)
        return [Line(group) for group in groups] if len(groups) > 1 else [self]


def lines_of(words: Iterable[Word]) -> list[Line]:
    """The lines from top to bottom, each with its raised and lowered marks."""
    rows: list[list[Word]] = []
    anchor = None
    for word in sorted(words, key=lambda word: word.baseline):
        if anchor is None or word.baseline - anchor.baseline > _reach(anchor, word):
            rows.append([])
            anchor = word
        elif word.size > anchor.size:
            anchor = word
        rows[-1].append(word)
    return [_line(sorted(row, key=lambda word: word.left)) for row in rows]


def _reach(first: Word, second: Word) -> float:
    small, large = sorted((first.size, second.size))
    return min(0.55 * large, 0.8 * small)


def _line(row: list[Word]) -> Line:
    words: list[Word] = []
    for index, word in enumerate(row):
        before = words[-1] if words else None
        if before and before.text == word.text and word.left - before.left < 0.1 * word.size:
            continue  # drawn twice, to look bold
        is_raised = any(
            word.size < 0.9 * other.size and other.baseline - word.baseline > 0.15 * other.size
            for other in row[max(0, index - 1) : index + 2]
            if max(word.left - other.right, other.left - word.right) < other.size
        )
        gap = (word.left - before.right) / word.size if before else 1.0
        # PDFium takes a step up or down for a new line.
        is_beside_mark = is_raised or bool(before and before.is_raised)
        is_joined = gap < 0.6 if word.is_joined else is_beside_mark and gap < 0.12
        words.append(word._replace(is_raised=is_raised, is_joined=is_joined))
    return Line(words)
