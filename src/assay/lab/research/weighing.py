"""How much of a question a text holds, counting rare words for more."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from assay.lab.research.cues import shows
from assay.lab.research.questions import Question, Term
from assay.language.directions import find_directions
from assay.language.scripts import is_hangul, search_terms
from assay.language.sentences import split_sentences
from assay.language.words import Word, topic_words, word_keys
from assay.sources.shelf import Hit

Embed = Callable[[Sequence[str]], np.ndarray]

_SYNONYM = 0.7  # the cosine of two words
_MOST_SYNONYMS = 3
_MOST_REWORDED = 2
_MOST_WORDS_COMPARED = 160
_LIGHT = 0.3
_DIRECTION = 0.5
_IMPLIED = 0.8
_SUBJECT = 0.75
_SMALL_SHELF = 60  # passages
_SAMPLE = 6_000  # characters
_OPENING_SENTENCES = 3
_UNCOUNTED = 0.6  # of the greatest weight, for a word that the index cannot count
_LEAST = 0.25  # of the greatest: on a shelf about one subject, its name is everywhere and still matters
_LONGEST_NAME = 3  # syllables; what follows them in a longer word may be an ending
_SPACED_HANGUL = re.compile(r"(?<=[가-힣]) (?=[가-힣])")


@dataclass(frozen=True, kw_only=True)
class Weighed:
    """A term with its weight on one shelf, from 0 to 1."""

    term: Term
    weight: float
    keys: Mapping[str, float]  # each key's share of the term
    is_absent: bool  # from the whole shelf
    synonyms: tuple[Word, ...] = ()  # the sources' own words for an absent one

    def share_in(self, text: str) -> float:
        """How much of the term a text has."""
        held = _keys_of(text)
        share = sum(part for key, part in self.keys.items() if key in held)
        if self.term.side == "opposition" and not shows("opposition", text):
            return 0  # most uses of "against" oppose nothing
        # Any problem answers "problems", and any rise or fall answers "rose".
        side, is_direction = self.term.side, self.term.is_direction
        is_implied = share < _IMPLIED and (
            (side and shows(side, text)) or (is_direction and _has_direction(text))
        )
        return _IMPLIED if is_implied or any(word.keys <= held for word in self.synonyms) else share


def weigh(
    question: Question, frequencies: Mapping[str, int], total: int, hits: Sequence[Hit]
) -> list[Weighed]:
    """`frequencies` counts, by key, the passages that have it among `total`."""

    def rarity(key: str) -> float:
        if key not in frequencies or len(key) == 1:
            return _UNCOUNTED
        return max(_LEAST, math.log(1 + total / max(frequencies[key], 1)) / math.log(2 + total))

    texts = list({hit.source.snapshot: hit.source.text[:_SAMPLE] for hit in hits}.values())
    weighed = []
    for term in question.terms:
        stem, keys = term.word.stem, set(term.word.keys)
        if is_hangul(stem) and len(stem) > _LONGEST_NAME and frequencies.get(stem[:2]):
            keys = {key for key in keys if frequencies.get(key)}
        rarities = {key: rarity(key) for key in keys}
        # On a small shelf, what most sources dwell on is its subject, and says little about any one sentence.
        spread = max(0, sum(_dwells_on(text, keys) for text in texts) - 1) / max(1, len(texts) - 1)
        commonness = 0 if term.side else _SUBJECT * spread * min(1, _SMALL_SHELF / max(1, total))
        share = _LIGHT if term.is_light else _DIRECTION if term.is_direction else 1
        weighed.append(
            Weighed(
                term=term,
                weight=max(rarities.values()) * share * (1 - commonness),
                keys={key: value / sum(rarities.values()) for key, value in rarities.items()},
                is_absent=len(stem) > 1 and not term.side and any(frequencies.get(key) == 0 for key in keys),
            )
        )
    return weighed


def _dwells_on(text: str, keys: set[str]) -> bool:
    """Whether a text opens with a word or comes back to it."""
    if not keys <= _keys_of(text):
        return False
    places = (n for n, span in enumerate(split_sentences(text)) if keys <= _keys_of(span.of(text)))
    return next(places, 0) < _OPENING_SENTENCES or next(places, None) is not None


def with_synonyms(terms: list[Weighed], hits: Sequence[Hit], embed: Embed) -> list[Weighed]:
    """A word or two that no source has may be ones that they say another way: "scrapped" and "removed"."""
    absent = [it for it in terms if it.is_absent and not (it.term.is_light or it.term.is_direction)]
    if len(absent) > _MOST_REWORDED or any(it.term.is_name or it.term.written[0].isdigit() for it in absent):
        return terms
    asked = {it.term.word.stem for it in terms}
    words = {
        _spelled(word, word.span.of(hit.text)): word
        for hit in (hits if absent else ())
        for word in topic_words(hit.text)
        if len(word.stem) > 1 and word.stem not in asked
    }
    if not (spellings := list(words)[:_MOST_WORDS_COMPARED]):
        return terms
    cosines = embed([_spelled(it.term.word, it.term.written) for it in absent]) @ embed(spellings).T
    found = {
        it.term: tuple(
            words[spelling] for spelling, cosine in zip(spellings, row, strict=True) if cosine >= _SYNONYM
        )
        for it, row in zip(absent, cosines, strict=True)
    }
    # The embedding model puts words that it hardly knows near everything.
    if not all(0 < len(synonyms) <= _MOST_SYNONYMS for synonyms in found.values()):
        return terms
    return [
        replace(it, synonyms=found[it.term], is_absent=False) if found.get(it.term) else it for it in terms
    ]


def _spelled(word: Word, written: str) -> str:
    return word.stem if is_hangul(written) else written.lower()


def shares_in(terms: list[Weighed], text: str) -> list[float]:
    """Each term's share in a text."""
    return [item.share_in(text) for item in terms]


def covered(terms: list[Weighed], shares: list[float]) -> float:
    """The weighted share of the terms, from 0 to 1."""
    whole = sum(item.weight for item in terms)
    return sum(item.weight * share for item, share in zip(terms, shares, strict=True)) / whole if whole else 0


@lru_cache(maxsize=512)
def _keys_of(text: str) -> frozenset[str]:
    # Korean is spaced in more than one way, so syllables also pair across spaces.
    return word_keys(text) | {term for term in search_terms(_SPACED_HANGUL.sub("", text)) if is_hangul(term)}


@lru_cache(maxsize=512)
def _has_direction(text: str) -> bool:
    return bool(find_directions(text))
