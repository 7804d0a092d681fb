"""Which excerpts bear on a question, and whether any of them answers it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from assay.lab.research.cues import cue, shows
from assay.lab.research.excerpts import Excerpt, excerpts_in, title_of
from assay.lab.research.questions import Question
from assay.lab.research.sides import side_of
from assay.lab.research.weighing import Embed, Weighed, covered, shares_in
from assay.language.cues import has_cue
from assay.language.dates import find_dates
from assay.language.quantities import find_quantities
from assay.language.scripts import detect_language
from assay.language.sentences import Span
from assay.sources.shelf import Hit

SHORT_DOCUMENT = 6_000  # characters; one this short is read whole
_IMPLIED = 0.75
_OPENING = 400
_SETTING = 1_500
_EMBEDDED = 8
_FROM_EACH = 2
_EMBEDDED_ACROSS_LANGUAGES = 40


@dataclass(frozen=True, kw_only=True)
class Match:
    """An excerpt measured against a question. The shares run from 0 to 1."""

    question: Question
    excerpt: Excerpt
    worded: float  # of the question, in the sentence itself
    own: float  # or implied by the title or a pronoun
    near: float  # with its neighbours and the title
    setting: float  # in its document, or its part of a long one
    matched: float  # the weight of the terms in `near`, not as a share
    gap: float  # the weight of the weightiest term that the setting lacks
    gap_share: float  # that weight as a share
    absent: float  # the share of the question that no source has
    lacks_name: bool  # the setting lacks a name that the question gives
    is_only_named: bool  # of the question, the sources have only names: who or where, but not what is asked
    is_translated: bool
    retrieval: float
    cosine: float = 0

    @property
    def by_words(self) -> float:
        """The part of the score that is cheap to compute."""
        return 0.36 * self.own + 0.2 * self.near + 0.14 * self.setting + 0.1 * self.retrieval

    @cached_property
    def lacks_kind(self) -> bool:
        """A date or number is wanted, and the excerpt has none."""
        return not _has_kind(self.question, self.excerpt.text)

    @cached_property
    def merit(self) -> float:
        """What the kind of sentence adds or takes away."""
        sentence = self.excerpt.focus.of(self.excerpt.source.text)
        is_finding = self.question.wanted == "other" and side_of(self.excerpt.text) == "results"
        is_supposed = _supposes(sentence) and not _supposes(self.question.text)
        flaws = 0.12 * self.lacks_kind + 0.1 * shows("method", sentence) + 0.06 * is_supposed
        return 0.04 * is_finding - 0.03 * (not self.excerpt.is_anchored) - flaws

    @property
    def score(self) -> float:
        """How well it answers, roughly from 0 to 1."""
        meaning = (0.4 if self.question.is_claim else 0.2) * self.cosine
        return self.merit + (self.cosine if self.is_translated else self.by_words + meaning)


def rank(question: Question, terms: list[Weighed], hits: Sequence[Hit], embed: Embed) -> list[Match]:
    """The excerpts in and around the hits, best first. Only the likeliest are embedded."""
    matches = measure(question, terms, hits)
    native = sorted(
        (match for match in matches if not match.is_translated), key=lambda match: -match.by_words
    )
    # Each source's best two stay in the running, since words alone may favour the wrong source.
    seen: Counter[str] = Counter()
    likely = []
    for place, match in enumerate(native):
        seen[match.excerpt.source.snapshot] += 1
        if place < _EMBEDDED or seen[match.excerpt.source.snapshot] <= (
            _FROM_EACH if question.is_claim else 0
        ):
            likely.append(match)
    foreign = sorted((match for match in matches if match.is_translated), key=lambda match: -match.retrieval)
    chosen = [*likely, *foreign[:_EMBEDDED_ACROSS_LANGUAGES]]
    if not chosen:
        return []
    vectors = embed([question.search_text, *(match.excerpt.text for match in chosen)])
    cosines = vectors[1:] @ vectors[0]
    embedded = [replace(match, cosine=float(cosine)) for match, cosine in zip(chosen, cosines, strict=True)]
    return sorted(embedded, key=lambda match: -match.score)


def measure(question: Question, terms: list[Weighed], hits: Sequence[Hit]) -> list[Match]:
    """Every excerpt of the hits, by its words alone."""
    found: dict[tuple[str, Span], Match] = {}
    whole = sum(item.weight for item in terms)
    asked = [item.is_absent for item in terms if not (item.term.is_name or item.term.is_light)]
    for hit in hits:
        text, title = hit.source.text, title_of(hit.source)
        is_short = len(text) <= SHORT_DOCUMENT
        nearby = text[max(0, hit.start - _SETTING) : hit.end + _SETTING]
        setting = shares_in(terms, f"{title}\n{text if is_short else text[:_OPENING] + nearby}")
        is_translated = detect_language(hit.text) != detect_language(question.text)
        # Every sentence is in some measure about what the title names.
        titled = [0 if item.term.side else _IMPLIED * item.share_in(title) for item in terms]
        lacking = [item for item, share in zip(terms, setting, strict=True) if share < 0.5]
        gap = max((item.weight for item in lacking if not item.term.is_direction), default=0)
        for excerpt in excerpts_in(hit.source, Span(0, len(text)) if is_short else Span(hit.start, hit.end)):
            is_hit = excerpt.focus.overlaps(Span(hit.start, hit.end))
            key = hit.source.snapshot, excerpt.focus
            if key in found and (not is_hit or found[key].retrieval >= hit.score):
                continue
            if key in found:
                found[key] = replace(found[key], retrieval=hit.score)
                continue
            near = covered(terms, shares_in(terms, f"{title}\n{excerpt.around.of(text)}"))
            sentence = shares_in(terms, excerpt.focus.of(text))
            leaned_on = [
                _IMPLIED * share for share in shares_in(terms, text[excerpt.span.start : excerpt.focus.start])
            ]
            found[key] = Match(
                question=question,
                excerpt=excerpt,
                worded=covered(terms, sentence),
                own=covered(terms, list(map(max, titled, leaned_on, sentence))),
                near=near,
                setting=covered(terms, setting),
                matched=near * whole,
                gap=gap,
                gap_share=gap / whole if whole else 0,
                absent=covered(terms, [item.is_absent for item in terms]),
                lacks_name=any(item.term.is_name for item in lacking),
                is_only_named=bool(asked) and all(asked),
                is_translated=is_translated,
                retrieval=hit.score if is_hit else hit.score * 0.8,
            )
    return list(found.values())


def _supposes(text: str) -> bool:
    return has_cue("forecast", text) or has_cue("condition", text)


def _has_kind(question: Question, text: str) -> bool:
    if question.wanted == "date":
        return bool(find_dates(text))
    if question.wanted != "number":
        return True
    quantities = find_quantities(text)
    if "costs" in question.sides or cue("asks_money").search(question.text):
        return any(quantity.kind == "money" for quantity in quantities)
    if cue("asks_extent").search(question.text):
        return any(quantity.unit in ("time", "length") for quantity in quantities)
    return bool(quantities) or any(map(str.isdigit, text))
