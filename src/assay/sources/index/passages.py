"""Cutting a source into the passages that are searched."""

from collections.abc import Iterator
from typing import NamedTuple

from assay.language.scripts import detect_language, search_terms
from assay.language.sentences import Span, split_sentences
from assay.messages import Language
from assay.sources.readers.wrapping import columns
from assay.sources.records import Source

# About what the embedding model reads of a text, in either language.
_PASSAGE_COLUMNS = 520
_LONGEST_SENTENCE = 800


class Passage(NamedTuple):
    """A few sentences of a document."""

    start: int
    end: int
    language: Language
    terms: str  # separated by spaces


def cut_passages(source: Source) -> list[Passage]:
    """Whole sentences, packed in order. Each passage is also found by its document's title."""
    title = search_terms((source.title or "")[:150])
    passages = []
    for start, end in _packed(source.text):
        text = source.text[start:end]
        terms = search_terms(text)
        present = set(terms)
        terms += [term for term in title if term not in present]
        passages.append(Passage(start, end, detect_language(text), " ".join(terms)))
    return passages


def _packed(text: str) -> Iterator[Span]:
    start = end = width = 0
    for sentence in _sentences(text):
        needed = columns(sentence.of(text))
        if width and width + needed > _PASSAGE_COLUMNS:
            yield Span(start, end)
            width = 0
        start, end, width = start if width else sentence.start, sentence.end, width + needed
    if width:
        yield Span(start, end)


def _sentences(text: str) -> Iterator[Span]:
    """Text without full stops is cut at spaces."""
    for start, end in split_sentences(text):
        while end - start > _LONGEST_SENTENCE:
            space = text.rfind(" ", start + 1, start + _PASSAGE_COLUMNS)
            cut = space if space > 0 else start + _PASSAGE_COLUMNS
            yield Span(start, cut)
            start = cut + (space > 0)
        yield Span(start, end)
