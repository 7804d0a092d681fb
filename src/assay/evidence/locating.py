"""Layer 1: finding the passages that bear on a statement, by words and by meaning."""

import heapq
import math
from collections.abc import Sequence

from assay.evidence.agreement import agrees
from assay.evidence.meaning import Meaning
from assay.evidence.passages import IndexedSource, Passage
from assay.language.cues import has_cue
from assay.language.quantities import find_quantities
from assay.language.scripts import detect_language
from assay.language.words import Word, coverage, find_words
from assay.sources.readers.wrapping import columns

_SHORTLIST = 12
_SCANNED_FOR_MEANING = 80  # passages
_MOST_SCANNED = 600
_NEAR_IN_MEANING = 0.6
_RERANKED = 5
_SCANNED_IN_ONE_LANGUAGE = 30
_CLEAR_MATCH = 0.6  # of a statement's weight, in one passage: meaning would not reorder the top
_FEW_WORDS_MATCH = 0.3
_FIGURE_WEIGHT = 0.25
_WHOLE_SOURCE_COLUMNS = 600
_WHOLE_SOURCE_PASSAGES = 7
_PREMISE_CHARACTERS = 700
_PREMISE_PASSAGES = 5
_WORTH_ADDING = 0.06  # of a statement's weight
_FRAGMENT_KEYS = 4
_RIVAL_PLACES = 3
_NEARLY_AS_GOOD = 0.85


def rank_passages(statement: str, sources: Sequence[IndexedSource], meaning: Meaning) -> list[Passage]:
    """The passages most likely to settle a statement, best first."""
    words = find_words(statement)
    language = detect_language(statement)
    weights = key_weights(words, sources)
    held = {source: sum(weights[key] for key in source.keys.intersection(weights)) for source in sources}
    by_words: dict[Passage, float] = {}
    for source in sources:
        # A sentence leaves its subject to the rest of its source, so that counts too.
        standing = (1 + held[source] / (max(held.values()) or 1)) / 2
        by_words |= {
            passage: standing * sum(weights[key] for key in passage.keys.intersection(weights))
            for passage in source.passages
        }
    best = heapq.nlargest(2 * _SHORTLIST, by_words, key=by_words.__getitem__)
    candidates = [passage for passage in best if passage.is_evidence][:_SHORTLIST]
    top = by_words[candidates[0]] if candidates else 0
    scores = {passage: by_words[passage] for passage in candidates}
    doubtful = candidates[:_RERANKED] if top < _CLEAR_MATCH else []
    for source in sources:
        is_small = len(source.passages) <= _SCANNED_IN_ONE_LANGUAGE
        if top < _CLEAR_MATCH and (source.language != language or (top < _FEW_WORDS_MATCH and is_small)):
            doubtful += _worth_embedding(statement, source, meaning)
    doubtful = [passage for passage in dict.fromkeys(doubtful) if passage.is_evidence]
    if len(doubtful) > 1:
        meanings = meaning.similarities(statement, [passage.text for passage in doubtful])
        for passage, similarity in zip(doubtful, meanings, strict=True):
            weight = 0.6 if passage.within.language == language else 1.2
            scores[passage] = by_words[passage] + weight * max(similarity, 0)
    elif doubtful:
        scores.setdefault(doubtful[0], 0)
    shortlist = heapq.nlargest(_SHORTLIST, scores, key=scores.__getitem__)
    claimed = find_quantities(statement)
    for passage in shortlist:
        stated = sum(any(agrees(one, other) for other in passage.quantities) for one in claimed)
        scores[passage] += _FIGURE_WEIGHT * stated / max(1, len(claimed))
        # A title repeats a statement's words but seldom asserts it.
        if passage.text[-1] not in '.!"”’)' or len(passage.keys) < _FRAGMENT_KEYS:
            scores[passage] *= 0.7 if passage.position == 0 else 0.85
    return sorted(shortlist, key=scores.__getitem__, reverse=True)


def _worth_embedding(statement: str, source: IndexedSource, meaning: Meaning) -> list[Passage]:
    """Embedding is slow, so more of a long source is tried only when the likeliest part has nothing near."""
    if len(source.passages) <= _SCANNED_FOR_MEANING:
        return source.passages
    texts = [passage.text for passage in source.passages]
    places = meaning.likeliest(statement, texts, _SCANNED_FOR_MEANING)
    if max(meaning.similarities(statement, [texts[place] for place in places])) < _NEAR_IN_MEANING:
        places = meaning.likeliest(statement, texts, _MOST_SCANNED)
    return [source.passages[place] for place in places]


def key_weights(words: Sequence[Word], sources: Sequence[IndexedSource]) -> dict[str, float]:
    """How well each key of the words tells one passage from the others; together, 1."""
    passages = sum(len(source.passages) for source in sources)

    def rarity(key: str) -> float:
        return math.log(1 + (passages + 2) / (sum(source.frequency[key] for source in sources) + 1))

    weights = {key: rarity(key) / len(word.keys) for word in words for key in word.keys}
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def covering(statement: str, ranked: Sequence[Passage]) -> list[Passage]:
    """The best passage, then those that bring the most of what it lacks, however far away they lie."""
    chosen = [ranked[0]]
    missing = key_weights(find_words(statement), [ranked[0].within])
    while len(chosen) < _PREMISE_PASSAGES:
        missing = {key: weight for key, weight in missing.items() if key not in chosen[-1].keys}
        gains = {passage: sum(missing.get(key, 0) for key in passage.keys) for passage in ranked}
        best = max(gains, key=gains.__getitem__)
        if gains[best] < _WORTH_ADDING:
            break
        chosen.append(best)
    return chosen


def bearing_sources(statement: str, ranked: Sequence[Passage]) -> set[IndexedSource]:
    """The sources that speak to a statement. Stray words in the others would only seem to support it."""
    words, best = find_words(statement), ranked[0]
    lacking = [word for word in words if word.share_in(best.within.keys) < 1]
    bearing = {best.within}
    for place, passage in enumerate(ranked):
        is_rival = place < _RIVAL_PLACES and (
            passage.within.language != best.within.language
            or coverage(words, passage.keys) >= _NEARLY_AS_GOOD * coverage(words, best.keys)
        )
        brought = sum(word.share_in(passage.keys) for word in lacking)
        if is_rival or brought >= max(2, len(lacking) / 3):
            bearing.add(passage.within)
    return bearing


def with_antecedent(passage: Passage) -> list[Passage]:
    """A passage, after the one before it if it opens with a word such as "it" or "이는"."""
    return [*(passage.neighbours(1, 0) if has_cue("refers_back", passage.text) else []), passage]


def premise_for(statement: str, ranked: Sequence[Passage]) -> list[Passage]:
    """As much of the sources as the entailment model reads well at once."""
    best = ranked[0]
    is_brief = columns(best.within.text[: _WHOLE_SOURCE_COLUMNS + 1]) <= _WHOLE_SOURCE_COLUMNS
    is_brief = is_brief and len(best.within.passages) <= _WHOLE_SOURCE_PASSAGES
    if is_brief and all(passage.within is best.within for passage in ranked):
        return [passage for passage in best.within.passages if passage.is_evidence]
    chosen: list[Passage] = []
    for passage in (best, *with_antecedent(best), *covering(statement, ranked), *ranked[:2]):
        size = sum(len(other.text) for other in (*chosen, passage))
        if passage not in chosen and (size <= _PREMISE_CHARACTERS or not chosen):
            chosen.append(passage)
    return chosen
