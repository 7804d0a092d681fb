"""The sentences, among all that was read, which could stand for a view of the subject."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assay.checking.cues import cue
from assay.checking.explorer.subject import Subject
from assay.checking.explorer.tone import valence
from assay.encoders.models import Embedder
from assay.evidence.copies import is_copy
from assay.language.cues import has_cue
from assay.language.scripts import is_hangul
from assay.language.sentences import Span, split_sentences
from assay.language.words import content_words, coverage, find_words, topic_words, word_keys
from assay.sources.records import Source
from assay.sources.shelf import Hit, Shelf

_PASSAGES = 24
_PASSAGES_PER_SOURCE = 4
_LEADING = 6  # the best passages, whose shared words widen the search
_WIDENING_WORDS = 5
_MOST_EMBEDDED = 64
_LENGTHS = range(12, 450)
_FEWEST_WORDS = 2
_ON_TOPIC = 0.33  # the cosine that a source's best sentence must reach
_RELATED = 0.15  # and that any of its others must
_TAKES_A_SIDE = 0.15
_LEANS_BACK = 0.1
_LIKE_THE_LEADING = 0.3

Vector = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Excerpt:
    """One sentence of a source."""

    source: Source
    span: Span

    @property
    def text(self) -> str:
        """As written."""
        return self.span.of(self.source.text)


@dataclass(frozen=True, eq=False)
class Candidate(Excerpt):
    """A sentence that bears on the subject."""

    vector: Vector
    merit: float  # as the main claim of a view; comparable only within one search


def find_candidates(
    subject: Subject, document: Source, shelves: Sequence[Shelf], embedder: Embedder
) -> list[Candidate]:
    """The best first. A second search uses the words that the first one's results share."""
    hits = _search(shelves, subject.query, document)
    if words := _shared_words(hits, subject):
        hits += _search(shelves, f"{subject.query} {words}", document)
    scored = _sentences(hits, subject, document)
    if not scored:
        return []
    aims = embedder.embed([subject.thesis, subject.query]).mean(axis=0)
    vectors = embedder.embed([excerpt.text for excerpt, _ in scored])
    cosines = vectors @ aims / np.linalg.norm(aims)
    merits = (cosines + np.array([score for _, score in scored])) / 2
    merits += _LIKE_THE_LEADING * (vectors @ vectors[np.argsort(-merits)[:_LEADING]].mean(axis=0))
    on_topic = {
        excerpt.source.snapshot
        for (excerpt, _), cosine in zip(scored, cosines, strict=True)
        if cosine >= _ON_TOPIC
    }
    candidates = [
        Candidate(excerpt.source, excerpt.span, vector, float(merit))
        for (excerpt, _), vector, cosine, merit in zip(scored, vectors, cosines, merits, strict=True)
        if excerpt.source.snapshot in on_topic and cosine >= _RELATED
    ]
    return sorted(candidates, key=lambda candidate: -candidate.merit)


def statements(source: Source, start: int, end: int) -> Iterator[Excerpt]:
    """The sentences of a stretch that state something: no headings, questions or orders to a model."""
    skipped = [
        Span(block.start, block.end)
        for block in source.blocks
        if block.kind not in ("list_item", "quote") and block.start < end and start < block.end
    ]
    is_one_line = "\n" not in source.text.strip()
    for inner in split_sentences(source.text[start:end]):
        excerpt = Excerpt(source, Span(start + inner.start, start + inner.end))
        text = excerpt.text
        is_finished = (
            is_one_line or any(mark in text[-8:] for mark in ".!。") or text.endswith(("다", "함", "음"))
        )
        if (
            is_finished
            and len(text) in _LENGTHS
            and len(content_words(text)) >= _FEWEST_WORDS
            and not text.endswith("?")
            and not any(map(excerpt.span.overlaps, skipped))
            and not has_cue("instruction", text)
        ):
            yield excerpt


def sidedness(text: str) -> int:
    """From 0, for background, to 2, for a sentence that both argues and judges."""
    return bool(cue("argues", __package__).search(text)) + bool(valence(text))


def _search(shelves: Sequence[Shelf], query: str, document: Source) -> list[Hit]:
    hits = [hit for shelf in shelves for hit in shelf.search(query, _PASSAGES, _PASSAGES_PER_SOURCE)]
    sources = {hit.source.snapshot: hit.source for hit in hits}
    usable = {
        name for name, source in sources.items() if not source.retracted and not is_copy(document, source)
    }
    return sorted((hit for hit in hits if hit.source.snapshot in usable), key=lambda hit: -hit.score)


def _shared_words(hits: Sequence[Hit], subject: Subject) -> str:
    """The other side often has words of its own for the same thing."""
    known = set(content_words(subject.query))
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for hit in hits[:_LEADING]:
        new = {word.stem: word for word in topic_words(hit.text) if word.stem not in known}
        counts.update(new.keys())
        spellings |= {stem: stem if is_hangul(stem) else word.span.of(hit.text) for stem, word in new.items()}
    return " ".join(spellings[stem] for stem, count in counts.most_common(_WIDENING_WORDS) if count > 1)


def _sentences(hits: Sequence[Hit], subject: Subject, document: Source) -> list[tuple[Excerpt, float]]:
    """Each with a score from its passage and its wording, which decides what is worth embedding."""
    asked = find_words(subject.query)
    scored: dict[str, tuple[Excerpt, float]] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        passage = list(statements(hit.source, hit.start, hit.end))
        for excerpt in passage:
            text, score = excerpt.text, hit.score
            if len(passage) > 1:
                score += 2 * _TAKES_A_SIDE * (sidedness(text) - 1) + coverage(asked, word_keys(text)) / 4
            if excerpt.span.start and cue("leans_back", __package__).match(text):
                score -= 2 * _LEANS_BACK
            if text not in document.text:
                scored.setdefault(text, (excerpt, score))
    return sorted(scored.values(), key=lambda pair: -pair[1])[:_MOST_EMBEDDED]
