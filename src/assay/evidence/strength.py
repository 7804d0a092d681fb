"""Layer 4: a claim that is surer than its source, about a cause or about anything else."""

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.passages import Passage
from assay.language.causes import states_cause, states_general_cause
from assay.language.clauses import segment_around
from assay.language.cues import find_cue, find_cues, has_cue, whole_words
from assay.language.sentences import Span
from assay.language.words import coverage, word_keys

_SAME_SUBJECT = 0.42
_OFFERED_AS_THE_GROUND = 0.3
_REACH = 3  # sentences in which a study's design or caveat may stand


def cause_from_correlation(inquiry: Inquiry) -> Discrepancy | None:
    """ "Causes" where the source found only that two things go together."""
    if not states_cause(inquiry.claim) or has_cue("negation", inquiry.statement):
        return None
    nearby = [inquiry.anchor, *inquiry.anchor.neighbours(_REACH, _REACH)]
    caveat = next((passage for passage in nearby if has_cue("cause_unknown", passage.text)), None)
    if any(_is_experiment(passage) for passage in nearby) and not caveat:
        return None
    if has_cue("hedge", inquiry.claim) and any(map(_suggests_cause, nearby)):
        return None
    # "The tax cut sales" may only report what followed; "sugar harms teeth" states a law.
    is_law = states_general_cause(inquiry.claim)
    for passage in sorted(inquiry.ranked[:3], key=inquiry.relatedness, reverse=True):
        is_caveat = has_cue("cause_unknown", passage.text)
        if inquiry.relatedness(passage) < same_subject(passage) - (0.1 if caveat else 0):
            continue
        link = find_cue("association", passage.text)
        if states_cause(passage.text) and not is_caveat and not (link and caveat):
            return None
        if link := link or (find_cue("comparison", passage.text) if is_law or caveat else None):
            shown = (passage, caveat) if caveat else (passage,)
            return Discrepancy(
                reason="cause_from_correlation", passages=shown, actual=whole_words(passage.text, link)
            )
    # A caveat that reports a link of its own was not related enough above, so it is about something else.
    is_general = caveat and not has_cue("association", caveat.text)
    if caveat and is_general and inquiry.relatedness(inquiry.anchor) >= _SAME_SUBJECT:
        return Discrepancy(reason="cause_from_correlation", passages=(caveat, inquiry.anchor))
    return None


def same_subject(passage: Passage) -> float:
    """How related a passage must be. One that is given as the whole source is meant as the claim's ground."""
    return _SAME_SUBJECT if len(passage.within.passages) > 1 else _OFFERED_AS_THE_GROUND


def _is_experiment(passage: Passage) -> bool:
    return has_cue("experiment", passage.text) and not has_cue("negation", passage.text)


def _suggests_cause(passage: Passage) -> bool:
    hedge = find_cue("hedge", passage.text)
    return hedge is not None and (states_cause(passage.text) or states_cause(passage.text[hedge.start() :]))


def hedge_dropped(inquiry: Inquiry) -> Discrepancy | None:
    """A fact where the source has a "may"."""
    if any(has_cue(kind, inquiry.claim) for kind in ("hedge", "soft_hedge", "condition")):
        return None
    passage = inquiry.anchor
    # "Is linked to" says no more than "may cause" does.
    is_only_linked = has_cue("association", inquiry.claim) and not states_cause(inquiry.claim)
    if is_only_linked and not has_cue("association", passage.text):
        return None
    for hedge in find_cues("hedge", passage.text):
        if _governs_the_claim(inquiry, passage, Span(*hedge.span())):
            return Discrepancy(
                reason="hedge_dropped", passages=(passage,), actual=whole_words(passage.text, hedge)
            )
    for other in inquiry.ranked[1:3]:
        caution = find_cue("hedge", other.text)
        if caution and _is_the_only_support(inquiry, other):
            return Discrepancy(
                reason="hedge_dropped", passages=(other,), actual=whole_words(other.text, caution)
            )
    for following in passage.neighbours(0, 2):
        if doubt := find_cue("doubt", following.text):
            return Discrepancy(
                reason="hedge_dropped",
                passages=(following, passage),
                actual=whole_words(following.text, doubt),
            )
    return None


def _is_the_only_support(inquiry: Inquiry, passage: Passage) -> bool:
    """The nearest passage may only name the subject, and leave the finding to another."""
    if inquiry.quantities and inquiry.anchor.quantities:
        return False
    if passage.position != inquiry.anchor.position + 1 or inquiry.relatedness(passage) < _SAME_SUBJECT:
        return False
    rest = [other for other in inquiry.premise if other is not passage]
    with_it = inquiry.judge([*rest, passage], inquiry.statement).entails
    return with_it >= 0.5 and inquiry.judge(rest, inquiry.statement).entails < with_it - 0.25


def _governs_the_claim(inquiry: Inquiry, passage: Passage, hedge: Span) -> bool:
    """A hedge reaches forward in English and backward in Korean; one in a later aside limits only that."""
    if inquiry.is_translated:
        return True
    segment = segment_around(passage.text, hedge)
    is_korean = passage.within.language == "ko"
    hedged = passage.text[segment.start : None]
    plain = passage.text[: segment.start]
    if is_korean and has_cue("doubt", passage.text):
        return True
    return coverage(inquiry.words, word_keys(hedged)) >= 0.7 * coverage(inquiry.words, word_keys(plain))
