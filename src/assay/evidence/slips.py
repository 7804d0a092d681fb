"""The right digits put wrongly: percent for points, a month for a year, miles for kilometres, a zero lost."""

from dataclasses import replace

from assay.evidence.agreement import allows
from assay.evidence.implied import implied_by, working
from assay.evidence.inquiry import Inquiry
from assay.evidence.mentions import Mention, alignment, is_on_subject
from assay.evidence.verdicts import Reason
from assay.language.quantities import Quantity

_RELATED = 0.45
_FARTHEST = 400  # days may be misread as years, but hours hardly
_BY_CHANCE_UP_TO = 2  # a text is full of ones and twos


def confused_unit(
    inquiry: Inquiry, claimed: Quantity, mentions: list[Mention[Quantity]]
) -> tuple[Reason, Mention[Quantity], str] | None:
    """The figure that has the claim's digits in another unit, and the words that show it."""
    for mention in mentions:
        actual = mention.figure
        in_claimed_units = actual.written * claimed.value / (claimed.written or 1)
        if not allows(replace(claimed, bound="exact"), in_claimed_units):
            continue
        aligned = alignment(inquiry, claimed.span, mention)
        if {claimed.kind, actual.kind} == {"percent", "points"}:
            if _is_the_same_change(inquiry, aligned, mention):
                return "percent_vs_points", mention, mention.text
        elif not is_on_subject(inquiry, aligned, mention):
            continue
        elif claimed.period and actual.period and claimed.period[0] != actual.period[0]:
            edges = (*actual.span, *actual.period[1])
            return "unit_mismatch", mention, mention.passage.text[min(edges) : max(edges)].strip()
        elif _differs_in_unit_alone(claimed, actual, aligned):
            return "unit_mismatch", mention, mention.text
    if (claimed.kind, claimed.role) == ("percent", "change"):
        as_points = replace(claimed, kind="points", unit="points")
        for derivation in implied_by(inquiry, as_points, mentions)[:1]:
            if allows(as_points, derivation.value):
                return "percent_vs_points", derivation.operands[-1], working(derivation)
    return None


def _is_the_same_change(inquiry: Inquiry, aligned: float, mention: Mention[Quantity]) -> bool:
    is_the_only_topic = mention.passage.within.is_short and inquiry.shared_words(inquiry.premise) >= _RELATED
    if mention.figure.role == "change" and is_the_only_topic:
        return True
    return is_on_subject(inquiry, aligned, mention) and inquiry.relatedness(mention.passage) >= _RELATED


def _differs_in_unit_alone(claimed: Quantity, actual: Quantity, aligned: float) -> bool:
    is_chance = claimed.unit == "time" and claimed.written <= _BY_CHANCE_UP_TO and aligned < _RELATED + 0.15
    is_alike = claimed.kind == actual.kind in ("money", "measure") and claimed.written == actual.written
    is_far = claimed.unit == "time" and max(claimed.value, actual.value) > _FARTHEST * min(
        claimed.value, actual.value
    )
    return is_alike and not is_chance and not is_far


def out_by_tens(
    inquiry: Inquiry, claimed: Quantity, rivals: list[Mention[Quantity]]
) -> Mention[Quantity] | None:
    """The same two or more digits with a slipped zero or scale, on the same subject, are no coincidence."""

    def digits(quantity: Quantity) -> str:
        return f"{quantity.value:.6e}".partition("e")[0].rstrip("0")

    beside = inquiry.anchor.neighbours(0, 1) if inquiry.shared_words([inquiry.anchor]) >= _RELATED else []
    for rival in rivals if len(digits(claimed)) > len("1.") else ():
        if digits(rival.figure) == digits(claimed) and (
            rival.passage in beside or is_on_subject(inquiry, alignment(inquiry, claimed.span, rival), rival)
        ):
            return rival
    return None
