"""Layer 4: a claim that is surer than its source, about a cause or about anything else."""

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.passages import Passage
from assay.language.causes import states_cause
from assay.language.clauses import segment_around
from assay.language.cues import find_cue, find_cues, has_cue, whole_words
from assay.language.sentences import Span
from assay.language.words import coverage, word_keys

_SAME_SUBJECT = 0.5
_REACH = 3  # sentences in which a study's design or caveat may stand


def cause_from_correlation(inquiry: Inquiry) -> Discrepancy | None:
    """ "Causes" where the source found only that two things go together."""
    if not states_cause(inquiry.claim) or has_cue("negation", inquiry.statement):
        return None
    nearby = [inquiry.anchor, *inquiry.anchor.neighbours(_REACH, _REACH)]
    caveat = next((passage for passage in nearby if has_cue("cause_unknown", passage.text)), None)
    if any(_is_experiment(passage) for passage in nearby) and not caveat:
        return None
    if has_cue("hedge", inquiry.claim) and any(_suggests_cause(passage) for passage in nearby):
        return None
    for passage in inquiry.ranked[:3]:
        is_caveat = has_cue("cause_unknown", passage.text)
        if inquiry.relatedness(passage) < _SAME_SUBJECT - (0.1 if caveat else 0):
            continue
        link = find_cue("association", passage.text)
        if states_cause(passage.text) and not is_caveat and not (link and caveat):
            return None
        if link:
            shown = (passage, caveat) if caveat else (passage,)
            return Discrepancy(
                reason="cause_from_correlation", passages=shown, actual=whole_words(passage.text, link)
            )
    if caveat and inquiry.relatedness(inquiry.anchor) >= _SAME_SUBJECT:
        return Discrepancy(reason="cause_from_correlation", passages=(caveat, inquiry.anchor))
    return None


def _is_experiment(passage: Passage) -> bool:
    return has_cue("experiment", passage.text) and not has_cue("negation", passage.text)


def _suggests_cause(passage: Passage) -> bool:
    return states_cause(passage.text) and has_cue("hedge", passage.text)


def hedge_dropped(inquiry: Inquiry) -> Discrepancy | None:
    """A fact where the source has a "may"."""
    if any(has_cue(kind, inquiry.claim) for kind in ("hedge", "soft_hedge", "condition")):
        return None
    passage = inquiry.anchor
    for hedge in find_cues("hedge", passage.text):
        if _governs_the_claim(inquiry, passage, Span(*hedge.span())):
            return Discrepancy(
                reason="hedge_dropped", passages=(passage,), actual=whole_words(passage.text, hedge)
            )
    for following in passage.neighbours(0, 2):
        if doubt := find_cue("doubt", following.text):
            return Discrepancy(
                reason="hedge_dropped",
                passages=(following, passage),
                actual=whole_words(following.text, doubt),
            )
    return None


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
