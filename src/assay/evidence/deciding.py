"""From what the layers found to one status. A pure function of an examination and the fitted odds."""

from dataclasses import dataclass

from assay.evidence.examination import Examination
from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.odds import Odds
from assay.evidence.verdicts import STATUS_OF, Status

_GRAVITY: list[Status] = ["distorted", "context_missing", "unverifiable"]
_UNMEASURED_PRECISION = 0.8
_SAME_SUBJECT = 0.45
_SAME_WORDS = 0.55
_LEAST_ENTAILED = 0.1
_LEAST_IN_A_LONG_SOURCE = 0.02  # where the model often misses what is there
_MOSTLY = 0.6  # of a statement's words
_PARTLY = 0.2  # the chance of support from which "partly" says more than "not"


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A status, and the discrepancies behind it: the gravest first, and none for `verified`."""

    status: Status
    discrepancies: list[Discrepancy]
    confidence: float


def decide(examination: Examination, odds: Odds) -> Decision:
    """When unsure, `unverifiable`."""
    inquiry, support = examination.inquiry, examination.support
    supported = odds.supported.probability(support.signals)
    refuted = odds.refuted.probability(support.signals)
    found = [*examination.exact, *examination.judged]
    if found:
        return by_gravity(found, odds)
    # The model reads a denial into any negated sentence, however unrelated, so the subject is checked too.
    is_denied = refuted >= odds.refuted.threshold and not examination.absent
    if is_denied and _is_on_the_subject(inquiry):
        denial = Discrepancy(reason="contradicted", passages=(inquiry.anchor,))
        return Decision(status="distorted", discrepancies=[denial], confidence=refuted)
    # Shared words and no denial can add up to good odds, but they do not make a source say something.
    if support.entails < (_LEAST_ENTAILED if inquiry.anchor.within.is_short else _LEAST_IN_A_LONG_SOURCE):
        supported = min(supported, _LEAST_ENTAILED)
    if supported >= odds.supported.threshold and not examination.absent:
        return Decision(status="verified", discrepancies=[], confidence=supported)
    lacking = next(iter(examination.absent), support.unsupported_clause)
    is_partial = support.unsupported_clause is not None or (
        supported >= _PARTLY
        and (support.entails >= _LEAST_ENTAILED or inquiry.shared_words(inquiry.premise) >= _MOSTLY)
    )
    gap = Discrepancy(
        reason="partly_supported" if is_partial else "not_in_source",
        passages=(inquiry.anchor,),
        claimed=inquiry.as_claimed(lacking or ""),
    )
    # A claim with a figure that the source lacks is seldom supported, however well the rest reads.
    doubt = (1 - supported * (0.3 if examination.absent else 1)) * (1 - refuted)
    return Decision(status="unverifiable", discrepancies=[gap], confidence=doubt)


def _is_on_the_subject(inquiry: Inquiry) -> bool:
    if not inquiry.is_translated and inquiry.shared_words(inquiry.premise) >= _SAME_WORDS:
        return True
    return any(inquiry.relatedness(passage) >= _SAME_SUBJECT for passage in inquiry.ranked[:3])


def by_gravity(discrepancies: list[Discrepancy], odds: Odds) -> Decision:
    """`distorted` outranks `context_missing`, which outranks `unverifiable`."""
    ordered = sorted(discrepancies, key=lambda found: _GRAVITY.index(STATUS_OF[found.reason]))
    reason = ordered[0].reason
    return Decision(
        status=STATUS_OF[reason],
        discrepancies=ordered,
        confidence=odds.precision.get(reason, _UNMEASURED_PRECISION),
    )
