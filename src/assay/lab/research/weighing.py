"""How much of a question a text holds, counting rare words for more."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from assay.lab.research.cues import cue, shows
from assay.lab.research.questions import Question, Term
from assay.language.directions import find_directions
from assay.language.scripts import is_hangul, search_terms
from assay.language.words import word_keys

_LIGHT = 0.3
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

    def share_in(self, text: str) -> float:
        """How much of the term a text has."""
        held = _keys_of(text)
        share = sum(part for key, part in self.keys.items() if key in held)
        return 1.0 if share < 1 and self.term.is_direction and _has_direction(text) else share


def weigh(question: Question, frequencies: Mapping[str, int], total: int) -> list[Weighed]:
    """`frequencies` counts, by key, the passages that have it among `total`."""

    def rarity(key: str) -> float:
        if key not in frequencies:
            return _UNCOUNTED
        return max(_LEAST, math.log(1 + total / max(frequencies[key], 1)) / math.log(2 + total))

    weighed = []
    for term in question.terms:
        stem, keys = term.word.stem, set(term.word.keys)
        if is_hangul(stem) and len(stem) > _LONGEST_NAME and frequencies.get(stem[:2]):
            keys = {key for key in keys if frequencies.get(key)}
        rarities = {key: _UNCOUNTED if len(key) == 1 else rarity(key) for key in keys}
        weighed.append(
            Weighed(
                term=term,
                weight=max(rarities.values()) * (_LIGHT if term.is_light else 1),
                keys={key: value / sum(rarities.values()) for key, value in rarities.items()},
                is_absent=len(stem) > 1 and any(frequencies.get(key) == 0 for key in keys),
            )
        )
    return weighed


def shares_in(question: Question, terms: list[Weighed], text: str) -> list[float]:
    """Each term's share in a text. A word such as "problems" is held by any text that shows one."""
    shown = [cue(f"asks_{side}") for side in question.sides if shows(side, text)]
    return [
        1.0 if any(asks.fullmatch(item.term.written) for asks in shown) else item.share_in(text)
        for item in terms
    ]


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
