"""From what the layers found to one status. A pure function of an examination and the fitted odds."""

from dataclasses import dataclass

from assay.evidence.examination import Examination
from assay.evidence.inquiry import Discrepancy
from assay.evidence.odds import Odds
from assay.evidence.verdicts import STATUS_OF, Status

_GRAVITY: list[Status] = ["distorted", "context_missing", "unverifiable"]
_UNMEASURED_PRECISION = 0.8
_SAME_SUBJECT = 0.45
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
    if is_denied and inquiry.relatedness(inquiry.anchor) >= _SAME_SUBJECT:
        denial = Discrepancy(reason="contradicted", passages=(inquiry.anchor,))
        return Decision(status="distorted", discrepancies=[denial], confidence=refuted)
    if supported >= odds.supported.threshold and not examination.absent:
        return Decision(status="verified", discrepancies=[], confidence=supported)
    lacking = next(iter(examination.absent), support.unsupported_clause)
    is_partial = support.unsupported_clause is not None or supported >= _PARTLY
    gap = Discrepancy(
        reason="partly_supported" if is_partial else "not_in_source",
        passages=(inquiry.anchor,),
        claimed=lacking or "",
    )
    # A claim with a figure that the source lacks is seldom supported, however well the rest reads.
    doubt = (1 - supported * (0.3 if examination.absent else 1)) * (1 - refuted)
    return Decision(status="unverifiable", discrepancies=[gap], confidence=doubt)


def by_gravity(discrepancies: list[Discrepancy], odds: Odds) -> Decision:
    """`distorted` outranks `context_missing`, which outranks `unverifiable`."""
    ordered = sorted(discrepancies, key=lambda found: _GRAVITY.index(STATUS_OF[found.reason]))
    reason = ordered[0].reason
    return Decision(
        status=STATUS_OF[reason],
        discrepancies=ordered,
        confidence=odds.precision.get(reason, _UNMEASURED_PRECISION),
    )
