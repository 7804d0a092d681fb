"""Layer 5: a language model may settle what layers 3 and 4 left unsure, if code can bear it out."""

from assay.evidence.deciding import Decision
from assay.evidence.examination import Examination
from assay.evidence.inquiry import Discrepancy
from assay.evidence.opinions import SecondOpinion
from assay.evidence.passages import Passage
from assay.evidence.verdicts import STATUS_OF

_SURE = 0.93
_RELATED = 0.45
_PASSAGES_SHOWN = 12
_CONFIDENCE = 0.75  # not fitted: it depends on the model


def reviewed(
    examination: Examination, decision: Decision, ask: SecondOpinion
) -> tuple[Decision, list[Passage]]:
    """The decision after a second opinion, and the passages that the model relied on if it was followed."""
    inquiry = examination.inquiry
    if examination.exact or examination.absent or decision.confidence >= _SURE:
        return decision, []
    cited = [passage for found in decision.discrepancies for passage in found.passages]
    nearby = [*inquiry.premise, *cited, *inquiry.anchor.neighbours(1, 1), *inquiry.ranked]
    shown = list(dict.fromkeys(nearby))[:_PASSAGES_SHOWN]
    opinion = ask(inquiry.claim, [passage.text for passage in shown])
    if opinion is None or opinion.status == decision.status:
        return decision, []
    if not all(0 <= index < len(shown) for index in opinion.passages):
        return decision, []
    relied_on = [shown[index] for index in opinion.passages]
    if opinion.status != "unverifiable" and not _bears_out(
        examination, relied_on, opinion.status == "verified"
    ):
        return decision, []
    if opinion.status == "verified":
        return Decision(status="verified", discrepancies=[], confidence=_CONFIDENCE), relied_on
    if opinion.reason is None or STATUS_OF[opinion.reason] != opinion.status:
        return decision, []
    found = Discrepancy(reason=opinion.reason, passages=tuple(relied_on) or (inquiry.anchor,))
    return Decision(status=opinion.status, discrepancies=[found], confidence=_CONFIDENCE), relied_on


def _bears_out(examination: Examination, passages: list[Passage], as_support: bool) -> bool:
    """The cited passages are about the claim and, if offered as support, do not deny it."""
    inquiry = examination.inquiry
    if not passages or max(map(inquiry.relatedness, passages)) < _RELATED:
        return False
    return not as_support or inquiry.judge(passages, inquiry.statement).contradicts < 0.5
