"""Deciding whether the sources answer a question, and with which excerpts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from assay.lab.research.cues import cue, shows
from assay.lab.research.excerpts import Excerpt, title_of
from assay.lab.research.questions import Question
from assay.lab.research.relevance import SHORT_DOCUMENT, Match, measure, rank
from assay.lab.research.sides import figures_in, is_measured_change, side_of
from assay.lab.research.weighing import Embed, Weighed, covered, with_synonyms
from assay.language.dates import find_dates
from assay.language.sentences import split_sentences
from assay.sources.records import Source
from assay.sources.shelf import Hit

Scored = tuple[Excerpt, float]

_GROUNDS = {"problems": ("problems",), "opposition": ("problems", "costs")}
_WORTH_HEARING = 0.55  # of the best score
_STANDS_ALONE = 0.8  # of the best score; a weaker excerpt's source has to name the same subject
_FALLS_SHORT = 0.35  # of the question, beside the best excerpt
_FOREMOST = 0.68  # of the best hit's score
_TO_THE_POINT = 0.75  # of the leading excerpts' best cosine
_BESIDE_THE_POINT = 0.42  # a cosine
_REWORDED = 0.7  # a cosine
_MOST_VOICES = 5
_CRUX = 0.3  # of a question's weight, in one term
_MOST_FOR_A_FACT = 9
_NEARLY_AS_GOOD = 0.72  # of the best score
_NEARLY_AS_NEAR = 0.88  # of the best cosine
_MOST_FOR_A_SUBJECT = 40
_MOST_SOURCES = 8
_NAMES_IT = 0.3
_ABOUT = 0.6
_WHOLLY_ABOUT = 0.8
_OPENING = 300
_MOST_READABLE_FIGURES = 5
_TRANSLATED_ANSWERS = 0.5  # a cosine


def choose(question: Question, terms: list[Weighed], hits: Sequence[Hit], embed: Embed) -> list[Scored]:
    """What bears on the question, best first; nothing if the sources are only on a nearby subject."""
    if not terms:
        return []
    if found := _choose(question, terms, hits, embed):
        return found
    widened = with_synonyms(terms, hits, embed)
    return _choose(question, widened, hits, embed) if widened != terms else []


def _choose(question: Question, terms: list[Weighed], hits: Sequence[Hit], embed: Embed) -> list[Scored]:
    if question.is_broad and (found := _on_the_subject(question, terms, hits, embed)):
        return found
    ranked = rank(question, terms, hits, embed)
    if max(map(odds, ranked[: 6 if question.is_claim else 3]), default=-1) < 0:
        return []
    best = ranked[0]
    equals = [it for it in ranked if it is best or (odds(it) >= -1 and _is_nearly_as_good(it, best))]
    heard = _voices(ranked, equals, terms, hits) if question.is_claim else equals
    good = [(it.excerpt, it.score) for it in heard]
    # What the best source concludes and admits goes with what it found, and an objection with its grounds.
    grounds = [ground for side in question.sides for ground in _GROUNDS.get(side, ())]
    beside = [
        (match.excerpt, 0.0)
        for match in measure(question, terms, [hit for hit in hits if hit.source is best.excerpt.source])
        if side_of(match.excerpt.text) in grounds or (match.worded >= _NAMES_IT and _sums_up(match.excerpt))
    ]
    return _apart([*_apart(good)[:_MOST_FOR_A_FACT], *beside[: 4 if grounds else 2]])


def _sums_up(excerpt: Excerpt) -> bool:
    sentence = excerpt.focus.of(excerpt.source.text)
    return shows("limits", sentence) or shows("verdict", sentence)


def _voices(
    ranked: list[Match], equals: list[Match], terms: list[Weighed], hits: Sequence[Hit]
) -> list[Match]:
    """One source seldom settles a claim, so each other that speaks to it is heard. Best first."""
    best = ranked[0]
    foremost = {hit.source.snapshot for hit in hits if hit.score >= _FOREMOST * hits[0].score}
    nearest = max(it.cosine for it in ranked[:3])
    said = f"{title_of(best.excerpt.source)}\n{best.excerpt.text}"
    subject = max(terms, key=lambda it: it.weight * (it.share_in(said) >= 0.5))

    def is_to_the_point(match: Match) -> bool:
        return match.cosine >= max(_BESIDE_THE_POINT, _TO_THE_POINT * nearest) and (
            match.score >= _STANDS_ALONE * best.score or subject.share_in(_surroundings(match)) >= 0.5
        )

    voices = {best.excerpt.source.snapshot: best}
    for it in ranked:
        is_alike = it.excerpt.source.snapshot in foremost and it.own >= best.own - _FALLS_SHORT
        # A source that disagrees often does so in other words.
        is_reworded = it.cosine >= max(_REWORDED, 0.95 * nearest)
        is_fit = it.score >= _WORTH_HEARING * best.score and odds(it) >= -1.5
        if len(voices) < _MOST_VOICES and is_fit and (is_reworded or (is_alike and is_to_the_point(it))):
            voices.setdefault(it.excerpt.source.snapshot, it)
    more = [it for it in equals if is_to_the_point(it) and it not in voices.values()]
    return sorted([*voices.values(), *more][:_MOST_FOR_A_FACT], key=lambda it: -it.score)


def _surroundings(match: Match) -> str:
    source, (start, end) = match.excerpt.source, match.excerpt.span
    return f"{title_of(source)}\n{source.text[max(0, start - SHORT_DOCUMENT) : end + SHORT_DOCUMENT]}"


def _is_nearly_as_good(match: Match, best: Match) -> bool:
    if match.is_translated or best.is_translated:
        return match.cosine >= _NEARLY_AS_NEAR * best.cosine
    # Under a fitting title every sentence scores well, so it has to add something of its own.
    is_own = match.worded >= _NEARLY_AS_GOOD * best.own or is_measured_change(match.excerpt.text)
    is_near = min(match.score / best.score, match.own / (best.own or 1)) >= _NEARLY_AS_GOOD
    return is_near and is_own and match.lacks_kind <= best.lacks_kind


def odds(match: Match) -> float:
    """The log-odds that an excerpt answers, and is not just on a nearby subject.

    The weights began as a logistic regression's, and were adjusted on the benchmark's tuning rows.
    """
    if match.is_translated:
        return 10 * (match.cosine + 0.3 * match.worded - _TRANSLATED_ANSWERS) - match.lacks_kind
    held = 0.8 * match.own + 1.2 * match.setting + 2 * min(match.matched, 4) + 4.6 * match.cosine
    lacked = 2 * match.gap + 3 * match.absent + 0.5 * match.lacks_name + 1.8 * match.lacks_kind
    if not match.question.is_claim:
        lacks_number = match.lacks_kind and match.question.wanted == "number"
        return held - lacked - 4.4 - 3 * match.is_only_named - 1.5 * lacks_number
    # A claim is usually worded further from its evidence, and a long one has words that do not matter.
    leeway = min(1.5, 0.3 * max(0, len(match.question.terms) - 5)) + 5 * max(0, match.cosine - _REWORDED)
    # In a short one, the word that is missing is usually the very thing that is asked.
    lacks_crux = match.gap_share >= _CRUX and match.setting < 0.5 and match.cosine < _REWORDED
    return held - lacked - 2.8 + leeway - 2.5 * lacks_crux


def _on_the_subject(
    question: Question, terms: list[Weighed], hits: Sequence[Hit], embed: Embed
) -> list[Scored]:
    """What the sources that are about a subject have found, concluded, objected and proposed."""
    sources = {hit.source.snapshot: hit.source for hit in hits}
    about = {snapshot: _aboutness(terms, source) for snapshot, source in sources.items()}
    absent = [it.is_absent and not it.term.is_light for it in terms]
    is_unknown = any(absent) and (len(terms) < 4 or covered(terms, [*map(float, absent)]) >= 0.5)
    if max(about.values(), default=0) < _ABOUT or is_unknown:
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
        (match.excerpt, salience + 0.2 * about[match.excerpt.source.snapshot])
        for match in matches
        if (salience := _salience(match, about[match.excerpt.source.snapshot]))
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
    # A subject's common words count here too, so the weights are evened out. "Scheme" names no subject.
    evened = [replace(it, weight=0 if it.term.is_light else math.sqrt(it.weight)) for it in terms]
    return covered(evened, shares)


def _salience(match: Match, aboutness: float) -> float:
    """Zero for a sentence that is beside the point. One that does not name the subject has to say more."""
    text = match.excerpt.text
    side, figures = side_of(text), figures_in(text)
    is_finding = shows("verdict", text) or is_measured_change(text)
    is_definition = match.excerpt.focus.start < _OPENING and bool(cue("defines").search(text))
    names_it = match.worded >= _NAMES_IT
    if side is None:
        stands = match.worded >= _ABOUT and (bool(figures) or bool(find_dates(text)) or is_definition)
    elif side == "results":
        is_measured = len(figures) >= (1 if aboutness >= _WHOLLY_ABOUT else 2)
        stands = names_it or is_finding or is_measured
    else:
        stands = names_it or side == "limits" or aboutness >= _WHOLLY_ABOUT
    weight = 0.25 * shows("verdict", text) + 0.15 * shows("last_word", text) + 0.25 * is_measured_change(text)
    weight -= 0.2 * (len(figures) > _MOST_READABLE_FIGURES)
    # A source leads with what matters most, and a whole says more than its parts.
    weight += (
        0.2 * (1 - match.excerpt.focus.start / len(match.excerpt.source.text)) * (not shows("verdict", text))
    )
    return stands * (0.25 + weight + 0.12 * bool(side) + 0.12 * (0 < len(figures) <= 3) + 0.2 * match.worded)


def _apart(scored: Iterable[Scored]) -> list[Scored]:
    """Without those that overlap a better one."""
    kept: list[Scored] = []
    for excerpt, score in scored:
        if not any(
            it.source.snapshot == excerpt.source.snapshot and it.span.overlaps(excerpt.span) for it, _ in kept
        ):
            kept.append((excerpt, score))
    return kept
