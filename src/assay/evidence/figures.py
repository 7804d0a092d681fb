"""Layer 2: each number and date of a claim against the one in the source that measures the same thing.

The entailment model cannot count, but it can tell what a number is about. So code compares the values, and
the model is asked only about the claim rewritten with the source's own figure.
"""

from dataclasses import dataclass, field

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.mentions import Figure, Mention, alignment
from assay.evidence.passages import Passage
from assay.evidence.verdicts import Reason
from assay.language.sentences import Span

_BETTER_ALIGNED = 0.12
_RIVALS_TRIED = 3
_ENTAILED = 0.6
_ALIGNED = 0.3
_PLAINLY_ALIGNED = 0.7


@dataclass
class Figures:
    """What the comparison of a statement's figures found."""

    statement: str
    discrepancies: list[Discrepancy] = field(default_factory=list)
    rewrites: dict[Span, str] = field(
        default_factory=dict
    )  # the source's spelling of each figure that agrees
    shown_by: list[Passage] = field(default_factory=list)
    computed: list[str] = field(default_factory=list)  # figures that the source only implies
    absent: list[str] = field(default_factory=list)  # figures that it neither states nor implies
    confirmed: int = 0
    unconfirmed: int = 0  # loose wording, or figures that stand only far from the passages

    def restated(self, changes: dict[Span, str] | None = None) -> str:
        """The statement with the source's spellings, and any further changes."""
        changes = changes or {}
        kept = {span: text for span, text in self.rewrites.items() if not any(map(span.overlaps, changes))}
        statement = self.statement
        for span, text in sorted((kept | changes).items(), reverse=True):
            statement = statement[: span.start] + text + statement[span.end :]
        return statement

    def confirm(self, span: Span, mention: Mention[Figure]) -> None:
        """Note that the source states a figure."""
        self.confirmed += 1
        self.shown_by.append(mention.passage)
        if mention.text not in span.of(self.statement):
            self.rewrites[span] = mention.text

    def differ(self, reason: Reason, span: Span, mention: Mention[Figure], actual: str | None = None) -> None:
        """Note that the source gives another figure."""
        self.discrepancies.append(
            Discrepancy(
                reason=reason,
                passages=(mention.passage,),
                claimed=span.of(self.statement),
                actual=actual or mention.text,
            )
        )
        self.rewrites[span] = mention.text


def true_counterpart(
    inquiry: Inquiry,
    figures: Figures,
    span: Span,
    agreeing: Mention[Figure] | None,
    rivals: list[Mention[Figure]],
) -> Mention[Figure] | None:
    """The rival that measures what the figure at `span` claims to, if one does so better than `agreeing`."""
    scores = {rival: alignment(inquiry, span, rival) for rival in rivals}
    floor, to_beat = _ALIGNED, _ENTAILED
    if agreeing:
        if not inquiry.is_translated:
            floor = max(floor, alignment(inquiry, span, agreeing) + _BETTER_ALIGNED)
        if not any(score >= floor for score in scores.values()):
            return None
        to_beat = max(to_beat, _fits(inquiry, figures, span, agreeing) + 0.2)
    tried = sorted(
        (rival for rival in rivals if scores[rival] >= floor), key=scores.__getitem__, reverse=True
    )
    for rival in tried[:_RIVALS_TRIED]:
        if _fits(inquiry, figures, span, rival) >= to_beat:
            return rival
    if tried and not agreeing and scores[tried[0]] >= _PLAINLY_ALIGNED:
        is_denied = inquiry.judge_alone(tried[0].passage, figures.restated()).contradicts >= _ENTAILED
        rewritten = inquiry.judge_alone(tried[0].passage, figures.restated({span: tried[0].text}))
        return tried[0] if is_denied and rewritten.contradicts < 0.5 else None
    return None


def _fits(inquiry: Inquiry, figures: Figures, span: Span, mention: Mention[Figure]) -> float:
    """How surely the claim would be true with this figure in place of its own."""
    hypothesis = figures.restated({span: mention.text})
    alone = inquiry.judge_alone(mention.passage, hypothesis)
    if alone.neutral < 0.5 or inquiry.is_translated:
        return alone.entails
    # The sentence may lack only a name or a date that stands elsewhere.
    without_figures = [p for p in inquiry.premise if p is not inquiry.anchor or not (p.quantities or p.dates)]
    return max(alone.entails, inquiry.judge([mention.passage, *without_figures], hypothesis).entails)
