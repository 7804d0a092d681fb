"""Figures in passages, and how surely one measures what a claim's figure does."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from assay.evidence.inquiry import Inquiry
from assay.evidence.locating import with_antecedent
from assay.evidence.passages import Passage
from assay.language.clauses import segment_around
from assay.language.cues import has_cue
from assay.language.dates import Date
from assay.language.quantities import Quantity
from assay.language.sentences import Span
from assay.language.words import word_keys

Figure = TypeVar("Figure", Quantity, Date)

_SAME_SENTENCE = 0.6
_SOMEWHAT_ALIGNED = 0.25
_SAME_MEANING = 0.55
_NEARBY = 0.3
_OTHER_SEGMENT_OF_CLAIM = 0.4


@dataclass(frozen=True)
class Mention(Generic[Figure]):
    """A quantity or date where a source states it."""

    passage: Passage
    figure: Figure

    @property
    def text(self) -> str:
        """The figure as written."""
        return self.figure.span.of(self.passage.text)

    @property
    def segment(self) -> Span:
        """The part of the passage that is about this figure."""
        return segment_around(self.passage.text, self.figure.span)


def alignment(inquiry: Inquiry, claimed: Span, mention: Mention[Figure]) -> float:
    """How much of what the claim says around its figure is said around this one, from 0 to 1."""
    passage = mention.passage
    if inquiry.is_translated:
        return inquiry.meaning.similarities(inquiry.statement, [passage.text])[0]
    beside = word_keys(mention.segment.of(passage.text))
    nearby = word_keys(passage.within.heading).union(*(other.keys for other in passage.neighbours(2, 0)))
    # "The rest" are those of whom the sentence before does not hold.
    sentences = [passage] if has_cue("the_rest", passage.text) else with_antecedent(passage)
    in_sentence = frozenset().union(*(part.keys for part in sentences))
    own_segment = segment_around(inquiry.statement, claimed)
    total = found = 0.0
    for word in inquiry.words:
        if not word.span.overlaps(claimed):
            weight = 1 if word.span.overlaps(own_segment) else _OTHER_SEGMENT_OF_CLAIM
            total += weight
            found += weight * max(
                word.share_in(beside),
                _SAME_SENTENCE * word.share_in(in_sentence),
                _NEARBY * word.share_in(nearby),
            )
    return found / total if total else 0.0


def has_own_words(inquiry: Inquiry, mention: Mention[Figure], other: Mention[Figure]) -> bool:
    """Whether the claim has a word that stands beside one figure and not beside the other."""
    own, others = mention.passage.keys, other.passage.keys
    if mention.passage is other.passage:
        own, others = (word_keys(one.segment.of(one.passage.text)) for one in (mention, other))
    return any(word.share_in(own) - word.share_in(others) >= 0.5 for word in inquiry.words)


def is_on_subject(inquiry: Inquiry, aligned: float, mention: Mention[Figure]) -> bool:
    """Whether a figure bears on the claim at all: by its `alignment` or, if nearest, by its meaning."""
    if aligned >= _SOMEWHAT_ALIGNED:
        return True
    return mention.passage is inquiry.anchor and inquiry.relatedness(mention.passage) >= _SAME_MEANING
