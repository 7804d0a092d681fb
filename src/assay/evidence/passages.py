"""A source as sentences that can be looked up by their words."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from assay.evidence.receipts import Receipt, make_receipt
from assay.language.cues import has_cue
from assay.language.dates import Date, find_dates
from assay.language.quantities import Quantity, with_elided_units
from assay.language.scripts import detect_language
from assay.language.sentences import Span, split_sentences
from assay.language.synonyms import Group, find_abbreviations
from assay.language.words import word_keys
from assay.language.wraps import unwrapped
from assay.sources.records import Source

LONGEST_PASSAGE = 700  # characters; text with no full stops is cut into overlapping windows of this size
_WINDOW_OVERLAP = 150
_SHORT_SOURCE = 15  # sentences
_ONE_ACCOUNT = 8  # sentences
_TEXTS_REMEMBERED = 64


@dataclass(frozen=True)
class _Sentences:
    text: str  # the snapshot with wrapped lines joined, which moves no character
    spans: list[Span]
    keys: list[frozenset[str]]
    frequency: Counter[str]

    @cached_property
    def abbreviations(self) -> list[Group]:
        return find_abbreviations(self.text)


class IndexedSource:
    """A source split into passages."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._sentences = sentences = _sentences_of(source)
        self.text = sentences.text
        self.frequency = sentences.frequency
        self.language = detect_language(source.text)
        self.passages = [
            Passage(self, position, span, keys)
            for position, (span, keys) in enumerate(zip(sentences.spans, sentences.keys, strict=True))
        ]

    @property
    def is_short(self) -> bool:
        """Whether the source is so brief that all of it is likely to be about one thing."""
        return len(self.passages) <= _SHORT_SOURCE

    @property
    def is_one_account(self) -> bool:
        """Whether it is briefer still, so that any two of its sentences may belong together."""
        return len(self.passages) <= _ONE_ACCOUNT

    @cached_property
    def keys(self) -> frozenset[str]:
        """What a word can match anywhere in the source, its title, publisher and date included."""
        return frozenset(self.frequency) | word_keys(f"{self.heading} {self.source.date or ''}")

    @cached_property
    def heading(self) -> str:
        """Who speaks in this source and of what, which its sentences seldom repeat."""
        opening = self.passages[0].text if self.passages else ""
        is_title = len(opening) < 100 and opening[-1:] not in '.!?"”'
        parts = (self.source.title, self.source.publisher, opening if is_title else None)
        return ". ".join(dict.fromkeys(part for part in parts if part))

    @property
    def abbreviations(self) -> list[Group]:
        """The names that this source shortens."""
        return self._sentences.abbreviations


@dataclass(frozen=True, eq=False)
class Passage:
    """One sentence of a source."""

    within: IndexedSource
    position: int
    span: Span
    keys: frozenset[str]

    @cached_property
    def text(self) -> str:
        """The sentence on one line."""
        return " ".join(self.span.of(self.within.text).split())

    @cached_property
    def quantities(self) -> list[Quantity]:
        """The quantities in `text`."""
        return with_elided_units(
            self.text, self.within.passages[self.position - 1].text if self.position else ""
        )

    @cached_property
    def dates(self) -> list[Date]:
        """The dates in `text`."""
        return find_dates(self.text)

    @cached_property
    def is_evidence(self) -> bool:
        """A question asserts nothing, and neither does an order to whoever checks the text."""
        return not self.text.endswith("?") and not has_cue("instruction", self.text)

    def neighbours(self, before: int, after: int) -> list["Passage"]:
        """The passages around this one, nearest first."""
        around = self.within.passages[max(0, self.position - before) : self.position + after + 1]
        others = [passage for passage in around if passage is not self and passage.is_evidence]
        return sorted(others, key=lambda passage: abs(passage.position - self.position))

    def receipt(self) -> Receipt:
        """The sentence as a slice of its snapshot."""
        return make_receipt(self.within.source, *self.span)


_remembered: OrderedDict[tuple[str, bool], _Sentences] = OrderedDict()
_remembering = threading.Lock()


def _sentences_of(source: Source) -> _Sentences:
    """Many claims cite one source, so its split is kept for a while."""
    key = (source.snapshot, source.url is None)
    with _remembering:
        if key in _remembered:
            _remembered.move_to_end(key)
            return _remembered[key]
    # A reader has already joined the lines of a file or page; text given directly is as it came.
    text = unwrapped(source.text) if source.url is None else source.text
    spans = [window for span in split_sentences(text) for window in _windows(text, span)]
    keys = [word_keys(span.of(text)) for span in spans]
    sentences = _Sentences(text, spans, keys, Counter(key for found in keys for key in found))
    with _remembering:
        _remembered[key] = sentences
        if len(_remembered) > _TEXTS_REMEMBERED:
            _remembered.popitem(last=False)
    return sentences


def _windows(text: str, span: Span) -> Iterator[Span]:
    start = span.start
    while span.end - start > LONGEST_PASSAGE:
        limit = start + LONGEST_PASSAGE
        space = text.rfind(" ", limit - _WINDOW_OVERLAP, limit)
        end = space if space > 0 else limit
        yield Span(start, end)
        start = text.find(" ", end - _WINDOW_OVERLAP, end) + 1 or end - _WINDOW_OVERLAP
    yield Span(start, span.end)
