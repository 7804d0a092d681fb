"""Deciding whether the sources answer a question, and with which excerpts."""

import math
from collections.abc import Iterable, Sequence

from assay.lab.research.cues import SIDES, shows
from assay.lab.research.excerpts import Excerpt, title_of
from assay.lab.research.questions import Question
from assay.lab.research.relevance import SHORT_DOCUMENT, Embed, Match, measure, rank
from assay.lab.research.weighing import Weighed, covered
from assay.language.directions import find_directions
from assay.language.quantities import find_quantities
from assay.language.sentences import split_sentences
from assay.sources.records import Source
from assay.sources.shelf import Hit

Scored = tuple[Excerpt, float]

ANSWERS = 0.5
_MOST_FOR_A_FACT = 8
_NEARLY_AS_GOOD = 0.72  # of the best score
_MOST_FOR_A_SUBJECT = 40
_MOST_SOURCES = 8
_ABOUT = 0.6
_OPENING = 300
_TRANSLATED_ANSWERS = 0.52  # a cosine


def choose(question: Question, terms: list[Weighed], hits: Sequence[Hit], embed: Embed) -> list[Scored]:
    """What bears on the question, best first; nothing if the sources are only on a nearby subject."""
    if not terms:
        return []
    if question.is_broad and (found := _on_the_subject(question, terms, hits, embed)):
        return found
    ranked = rank(question, terms, hits, embed)
    chances = [chance(question, terms, match) for match in ranked]
    if max(chances[:3], default=0) < ANSWERS:
        return []
    best = ranked[0]
    good = [
        (match.excerpt, match.score)
        for match, odds in zip(ranked, chances, strict=True)
        if match is best or (match.score >= _NEARLY_AS_GOOD * best.score and odds >= ANSWERS / 2)
    ]
    # What the best source concludes and admits goes with what it found.
    beside = [
        (match.excerpt, 0.0)
        for match in measure(question, terms, [hit for hit in hits if hit.source is best.excerpt.source])
        if match.own >= 0.2 and (shows("limits", match.excerpt.text) or shows("verdict", match.excerpt.text))
    ]
    return _apart([*_apart(good)[:_MOST_FOR_A_FACT], *beside[:2]])


def signals(question: Question, terms: list[Weighed], match: Match) -> dict[str, float]:
    """What tells an answer from a sentence on a nearby subject."""
    whole = sum(item.weight for item in terms)
    return {
        "own": match.own,
        "near": match.near,
        "setting": match.setting,
        "matched": min(match.matched, 4),
        "gap": match.gap,
        "absent": sum(item.weight for item in terms if item.is_absent) / whole,
        "lacks_name": match.lacks_name,
        "lacks_kind": match.lacks_kind,
        "cosine": match.cosine,
    }


_WEIGHTS = {
    "own": 2,
    "near": 2,
    "setting": 3,
    "matched": 1,
    "gap": -1,
    "absent": -3,
    "lacks_name": -1,
    "lacks_kind": -1.5,
    "cosine": 4,
}
_BIAS = -6.0


def chance(question: Question, terms: list[Weighed], match: Match) -> float:
    """Roughly how likely an excerpt is to answer."""
    if match.is_translated:
        return ANSWERS + match.cosine - _TRANSLATED_ANSWERS - 0.1 * match.lacks_kind
    odds = _BIAS + sum(_WEIGHTS[name] * value for name, value in signals(question, terms, match).items())
    return 1 / (1 + math.exp(-odds))


def _on_the_subject(
    question: Question, terms: list[Weighed], hits: Sequence[Hit], embed: Embed
) -> list[Scored]:
    """What the sources that are about a subject have found, concluded, objected and proposed."""
    sources = {hit.source.snapshot: hit.source for hit in hits}
    about = {snapshot: _aboutness(terms, source) for snapshot, source in sources.items()}
    if max(about.values(), default=0) < _ABOUT or (
        any(it.is_absent and not it.term.is_light for it in terms) and len(terms) < 4
    ):
        return []
    chosen = sorted((name for name in about if about[name] >= _ABOUT), key=lambda name: -about[name])[
        :_MOST_SOURCES
    ]
    matches = [
        match
        for match in measure(question, terms, [hit for hit in hits if hit.source.snapshot in chosen])
        if match.excerpt.is_anchored
        and not shows("method", match.excerpt.text)
        and (len(match.excerpt.source.text) <= SHORT_DOCUMENT or match.near >= 0.5)
    ]
    scored = [
        (match.excerpt, _salience(match) + 0.2 * about[match.excerpt.source.snapshot])
        for match in matches
        if _salience(match)
    ]
    scored = sorted(scored, key=lambda pair: -pair[1])[: 2 * _MOST_FOR_A_SUBJECT]
    if not scored:
        return []
    vectors = embed([question.search_text, *(excerpt.text for excerpt, _ in scored)])
    cosines = vectors[1:] @ vectors[0]
    scored = [(it, score + 0.4 * float(cosine)) for (it, score), cosine in zip(scored, cosines, strict=True)]
    return _apart(sorted(scored, key=lambda pair: -pair[1]))[:_MOST_FOR_A_SUBJECT]


def _aboutness(terms: list[Weighed], source: Source) -> float:
    """A term counts in full if it is in the title or the opening, or comes up again and again."""
    opening = f"{title_of(source)}\n{source.text[:_OPENING]}"
    text = source.text[: 4 * SHORT_DOCUMENT]
    sentences = [span.of(text) for span in split_sentences(text)]
    shares = []
    for item in terms:
        mentions = sum(item.share_in(sentence) >= 0.7 for sentence in sentences)
        shares.append(max(item.share_in(opening), min(1, mentions / max(2, len(sentences) / 10))))
    return covered(terms, shares)


def _salience(match: Match) -> float:
    """Zero for a sentence that shows no side of the subject."""
    text = match.excerpt.text
    has_figure = any(not quantity.in_words for quantity in find_quantities(text))
    is_change = has_figure and bool(find_directions(text))
    sides = any(shows(side, text) for side in (*SIDES, "limits") if side != "causes")
    weight = 0.3 * shows("verdict", text) + 0.25 * is_change + 0.12 * shows("results", text) + 0.12 * sides
    if not weight and match.own < (0.3 if has_figure else 0.6):
        return 0
    return weight + 0.12 * has_figure + 0.2 * match.own


def _apart(scored: Iterable[Scored]) -> list[Scored]:
    """Without those that overlap a better one."""
    kept: list[Scored] = []
    for excerpt, score in scored:
        if not any(
            it.source.snapshot == excerpt.source.snapshot and it.span.overlaps(excerpt.span) for it, _ in kept
        ):
            kept.append((excerpt, score))
    return kept
