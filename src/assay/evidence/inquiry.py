"""One claim set against its sources: what every layer works from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from assay.encoders.loading import Encoders
from assay.evidence.locating import bearing_sources, premise_for, rank_passages, with_antecedent
from assay.evidence.meaning import Meaning
from assay.evidence.passages import IndexedSource, Passage
from assay.evidence.rewording import in_the_sources_terms
from assay.evidence.verdicts import Reason
from assay.language.asides import without_asides
from assay.language.qualifiers import bound_end
from assay.language.quantities import Quantity, find_quantities
from assay.language.scripts import detect_language
from assay.language.sentences import Span
from assay.language.words import Word, coverage, topic_words, word_keys


class Judgement(NamedTuple):
    """The entailment model's probabilities."""

    entails: float
    neutral: float
    contradicts: float


@dataclass(frozen=True, kw_only=True)
class Discrepancy:
    """One way in which a claim departs from its source."""

    reason: Reason
    passages: tuple[Passage, ...]  # the one that shows it comes first
    claimed: str = ""  # the words that differ, on each side
    actual: str = ""
    wording: str = ""  # names the explanation, where the reason's usual one does not fit


class Inquiry:
    """A statement, the passages that bear on it, and the encoders' answers so far."""

    def __init__(
        self, claim: str, statement: str, sources: Sequence[IndexedSource], encoders: Encoders
    ) -> None:
        self.claim = claim  # as written: its hedges and limits may sit in the attribution
        self.statement = statement
        self.sources = sources
        self._encoders = encoders
        self._judged: dict[tuple[str, str], Judgement] = {}
        self.meaning = Meaning(encoders)
        self.ranked = self.rank(statement)
        if len(sources) > 1 and self.ranked:
            bearing = bearing_sources(statement, self.ranked)
            self.sources = [source for source in sources if source in bearing]
            self.ranked = self.rank(statement)
        self._own_terms: dict[str, str] = {}
        if self.ranked:
            self.statement, self._own_terms = in_the_sources_terms(statement, self.ranked)
        if self._own_terms:
            self.ranked = self.rank(self.statement)

    def as_claimed(self, words: str) -> str:
        """Words of the statement, with the claim's own terms again in place of the source's."""
        for theirs, own in self._own_terms.items():
            words = words.replace(theirs, own)
        return words

    @property
    def anchor(self) -> Passage:
        """The passage that comes nearest to the statement."""
        return self.ranked[0]

    @cached_property
    def premise(self) -> list[Passage]:
        """The passages that the statement is judged against."""
        return premise_for(self.statement, self.ranked)

    @cached_property
    def quantities(self) -> list[Quantity]:
        """The quantities in the statement."""
        return find_quantities(self.statement)

    @cached_property
    def words(self) -> list[Word]:
        """What the statement is about. Quantities are left out: their values are compared instead."""
        figures = [
            Span(quantity.bound_start, bound_end(self.statement, quantity.span))
            for quantity in self.quantities
        ]
        return [word for word in topic_words(self.statement) if not any(map(word.span.overlaps, figures))]

    @cached_property
    def is_translated(self) -> bool:
        """Whether statement and passage differ in language, so that words cannot be compared."""
        return detect_language(self.statement) != detect_language(self.anchor.text)

    @cached_property
    def source_keys(self) -> frozenset[str]:
        """What a word can match anywhere in the sources."""
        return frozenset().union(*(source.keys for source in self.sources))

    def rest_on(self, passage: Passage) -> None:
        """Make a passage the anchor, once it has turned out to be the one that says the statement."""
        self.ranked = [passage, *(other for other in self.ranked if other is not passage)]

    def rank(self, statement: str) -> list[Passage]:
        """The passages for the statement or for a part of it, best first."""
        return rank_passages(statement, self.sources, self.meaning)

    def judge(self, passages: Sequence[Passage], hypothesis: str) -> Judgement:
        """Whether the passages, read in their order under their source's heading, entail a hypothesis."""
        return self.judge_text(self.read_together(passages), hypothesis)

    def judge_alone(self, passage: Passage, hypothesis: str) -> Judgement:
        """The same for one passage, free of what its neighbours add or take back."""
        return self.judge(with_antecedent(passage), hypothesis)

    def judge_text(self, premise: str, hypothesis: str) -> Judgement:
        """Whether one text entails another."""
        pair = (premise, hypothesis)
        if pair not in self._judged:
            self._judged[pair] = Judgement(*map(float, self._encoders.entailment.judge([pair])[0]))
        return self._judged[pair]

    def read_together(self, passages: Sequence[Passage]) -> str:
        """The passages as one text."""
        parts = []
        for source in self.sources:
            own = sorted({p for p in passages if p.within is source}, key=lambda passage: passage.position)
            said = frozenset().union(*(passage.keys for passage in own))
            if own and word_keys(source.heading) & word_keys(self.statement) - said:
                parts.append(source.heading)
            parts += [without_asides(passage.text, self.statement) for passage in own]
        return " ".join(part + "." if part[-1].isalnum() else part for part in parts)

    def shared_words(self, passages: Sequence[Passage]) -> float:
        """The share of the statement's words that the passages or their headings have."""
        keys = frozenset().union(*(passage.keys | word_keys(passage.within.heading) for passage in passages))
        return coverage(self.words, keys)

    def relatedness(self, passage: Passage) -> float:
        """How surely a passage speaks of what the statement does, whatever it says of it: up to 1."""
        in_context = with_antecedent(passage)
        similarity = self.meaning.similarities(self.statement, [" ".join(part.text for part in in_context)])[
            0
        ]
        return similarity if self.is_translated else max(similarity, self.shared_words(in_context))
