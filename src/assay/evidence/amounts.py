"""Layer 2, for quantities."""

import math
from dataclasses import replace

from assay.evidence.agreement import agrees, allows, comparable, leaves_open
from assay.evidence.derivations import Derivation, derivations_for
from assay.evidence.figures import Figures, true_counterpart
from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.mentions import Mention, alignment, is_on_subject
from assay.evidence.trends import compare_change
from assay.evidence.verdicts import Reason
from assay.language.cues import has_cue
from assay.language.directions import find_directions
from assay.language.quantities import Quantity
from assay.language.sentences import Span

_RELATED = 0.45
_COUNTABLE_BY_HAND = 12  # a source may list this many things without giving their number
_ARITHMETIC_SIGNS = {"sum": " + ", "share": " / "}


def compare_amounts(inquiry: Inquiry, figures: Figures) -> None:
    """Add to `figures` what the source says of each quantity in the statement."""
    claimed = inquiry.quantities
    if not claimed:
        return
    passages = dict.fromkeys([*inquiry.ranked, *inquiry.anchor.neighbours(1, 1)])
    mentions = [Mention(passage, quantity) for passage in passages for quantity in passage.quantities]
    matches = {quantity: _best_match(inquiry, quantity, mentions) for quantity in claimed}
    for quantity, match in matches.items():
        if match:
            figures.confirm(_wording(quantity), match)
    others = [mention for mention in mentions if mention not in matches.values()]
    for quantity, match in matches.items():
        if match:
            _check_match(inquiry, figures, quantity, match, others)
            compare_change(inquiry, figures, quantity, match)
        else:
            _check_unmatched(inquiry, figures, quantity, mentions, others)


def _wording(quantity: Quantity) -> Span:
    return Span(quantity.bound_start, quantity.span.end)


def _best_match(
    inquiry: Inquiry, claimed: Quantity, mentions: list[Mention[Quantity]]
) -> Mention[Quantity] | None:
    scores = {
        mention: alignment(inquiry, claimed.span, mention) + 0.2 * (mention.figure.value == claimed.value)
        for mention in mentions
        if agrees(claimed, mention.figure)
    }
    if claimed.bound in ("above", "below"):
        # Many numbers satisfy a bound, so one counts only if it is about the same thing.
        scores = {mention: score for mention, score in scores.items() if score >= 0.2}
    return max(scores, key=scores.__getitem__, default=None)


def _check_match(
    inquiry: Inquiry,
    figures: Figures,
    claimed: Quantity,
    match: Mention[Quantity],
    others: list[Mention[Quantity]],
) -> None:
    """A figure that is in the source may still belong to something else there."""
    span, actual = _wording(claimed), match.figure
    # "Under 30" in both is one group of people, not an amount that could belong to something else.
    is_same_bound = claimed.bound == actual.bound in ("above", "below") and claimed.value == actual.value
    rivals = [] if is_same_bound and claimed.kind == "count" else _rivals(claimed, others)
    ends = [rival for rival in rivals if rival.passage is match.passage and rival.figure.role == "end"]
    moved = {claimed.role, actual.role} == {"change", "end"} and inquiry.statement.isascii()
    if (claimed.role, actual.role) == ("end", "start") and ends and is_on_subject(inquiry, span, match):
        figures.differ("number_mismatch", span, ends[0], f"{match.text} → {ends[0].text}")
    elif moved and not inquiry.is_translated and alignment(inquiry, span, match) >= _RELATED:
        lead = match.passage.text[: actual.bound_start].split()[-2:]
        figures.differ("number_mismatch", span, match, " ".join([*lead, match.text]))
    elif rival := true_counterpart(inquiry, figures, span, match, rivals):
        figures.differ("number_mismatch", span, rival)
    elif (claimed.bound, actual.bound) == ("exact", "below") and claimed.value == actual.value:
        limit = match.passage.text[actual.bound_start : actual.span.end]
        if limit != match.text and not has_cue("hedge", inquiry.claim):
            figures.discrepancies.append(
                Discrepancy(reason="hedge_dropped", passages=(match.passage,), actual=limit)
            )


def _check_unmatched(
    inquiry: Inquiry,
    figures: Figures,
    claimed: Quantity,
    mentions: list[Mention[Quantity]],
    others: list[Mention[Quantity]],
) -> None:
    span, rivals = _wording(claimed), _rivals(claimed, others)
    implied = _aligned_derivations(inquiry, claimed, mentions)
    # "Most" is true of too many chance ratios: only the likeliest reading counts.
    candidates = implied[:1] if claimed.bound in ("above", "below") else implied
    # Where the source sets an earlier figure against a later one, a change can mean nothing else.
    if implied and implied[0].rising is not None:
        candidates = [
            found for found in candidates if found.rising is not None or found.operation in ("share", "sum")
        ]
    if derivation := next(
        (found for found in candidates if allows(claimed, found.value, converted=claimed.bound == "exact")),
        None,
    ):
        _accept(inquiry, figures, claimed, derivation)
    elif confusion := _confused_unit(inquiry, claimed, mentions):
        reason, mention, actual = confusion
        period = claimed.period[1] if claimed.period and mention.figure.period else span
        figures.differ(reason, span, mention, actual)
        said = inquiry.statement[min(span.start, period.start) : max(span.end, period.end)]
        figures.discrepancies[-1] = replace(figures.discrepancies[-1], claimed=said)
    elif rival := _out_by_tens(inquiry, claimed, rivals) or true_counterpart(
        inquiry, figures, span, None, rivals
    ):
        same_digits = math.isclose(claimed.written, rival.figure.written)
        figures.differ("unit_mismatch" if same_digits else "number_mismatch", span, rival)
    elif implied and _settles(inquiry, claimed, implied[0]):
        figures.discrepancies.append(_against(inquiry, "number_mismatch", span, implied[0]))
    elif _may_go_unstated(inquiry, claimed):
        figures.unconfirmed += 1
    else:
        figures.absent.append(claimed.span.of(inquiry.statement))


def _rivals(claimed: Quantity, mentions: list[Mention[Quantity]]) -> list[Mention[Quantity]]:
    return [
        mention
        for mention in mentions
        if comparable(claimed, mention.figure)
        and not agrees(claimed, mention.figure)
        and not leaves_open(claimed, mention.figure)
        and not _is_another_period(claimed, mention.figure)
    ]


def _out_by_tens(
    inquiry: Inquiry, claimed: Quantity, rivals: list[Mention[Quantity]]
) -> Mention[Quantity] | None:
    """The same two or more digits with a slipped zero or scale, on the same subject, are no coincidence."""

    def digits(quantity: Quantity) -> str:
        return f"{quantity.value:.6e}".partition("e")[0].rstrip("0")

    for rival in rivals if len(digits(claimed)) > len("1.") else ():
        if digits(rival.figure) == digits(claimed) and is_on_subject(inquiry, claimed.span, rival):
            return rival
    return None


def _is_another_period(claimed: Quantity, actual: Quantity) -> bool:
    """$30 a month may be what a source calls $360, without saying for how long."""
    return bool(claimed.period and not actual.period) and any(
        math.isclose(claimed.value * times, actual.value) for times in (7, 12, 52, 365)
    )


def _aligned_derivations(
    inquiry: Inquiry, claimed: Quantity, mentions: list[Mention[Quantity]]
) -> list[Derivation]:
    """What the figures about the claim's subject imply, the likeliest reading first."""
    scores = {mention: alignment(inquiry, claimed.span, mention) for mention in mentions}
    on_subject = {mention: is_on_subject(inquiry, claimed.span, mention) for mention in mentions}

    def likelihood(derivation: Derivation) -> float:
        first, last = derivation.operands[0], derivation.operands[-1]
        if derivation.operation == "share":
            return scores[first] + 0.15 * scores[last] + 0.1 * _is_the_whole(last, mentions)
        is_paired = 0.2 * (first.passage is last.passage) + 0.2 * (derivation.rising is not None)
        return (scores[first] + scores[last]) / 2 + is_paired

    related = [
        derivation
        for derivation in derivations_for(claimed, mentions)
        if any(on_subject[operand] for operand in derivation.operands)
    ]
    return sorted(related, key=likelihood, reverse=True)


def _is_the_whole(mention: Mention[Quantity], mentions: list[Mention[Quantity]]) -> bool:
    alike = (other.figure for other in mentions if comparable(mention.figure, other.figure))
    return all(other.value <= mention.figure.value for other in alike)


def _accept(inquiry: Inquiry, figures: Figures, claimed: Quantity, derivation: Derivation) -> None:
    directions = {direction.rising for direction in find_directions(inquiry.statement)}
    is_change = derivation.operation in ("change", "difference") and derivation.rising is not None
    if is_change and directions == {not derivation.rising}:
        word = find_directions(inquiry.statement)[0]
        flipped = _against(inquiry, "direction_flipped", word.span, derivation)
        figures.discrepancies.append(replace(flipped, claimed=word.whole_word(inquiry.statement)))
    else:
        figures.confirmed += 1
        figures.computed.append(claimed.span.of(inquiry.statement))
        figures.shown_by += [operand.passage for operand in derivation.operands]


def _confused_unit(
    inquiry: Inquiry, claimed: Quantity, mentions: list[Mention[Quantity]]
) -> tuple[Reason, Mention[Quantity], str] | None:
    """The right digits with the wrong unit: percent for points, a month for a year, miles for kilometres."""
    as_points = replace(claimed, kind="points", unit="points")
    for mention in mentions:
        actual = mention.figure
        same_digits = allows(
            replace(claimed, bound="exact"), actual.written * claimed.value / (claimed.written or 1)
        )
        if not same_digits:
            continue
        is_other_change = {claimed.kind, actual.kind} == {"percent", "points"} and actual.role == "change"
        if (
            is_other_change
            and mention.passage.within.is_short
            and inquiry.shared_words(inquiry.premise) >= _RELATED
        ):
            return "percent_vs_points", mention, mention.text
        if not is_on_subject(inquiry, claimed.span, mention):
            continue
        if {claimed.kind, actual.kind} == {"percent", "points"} and inquiry.relatedness(
            mention.passage
        ) >= _RELATED:
            return "percent_vs_points", mention, mention.text
        if claimed.period and actual.period and claimed.period[0] != actual.period[0]:
            edges = (*actual.span, *actual.period[1])
            return "unit_mismatch", mention, mention.passage.text[min(edges) : max(edges)].strip()
        if claimed.kind == actual.kind in ("money", "measure") and claimed.written == actual.written:
            return "unit_mismatch", mention, mention.text
    if (claimed.kind, claimed.role) == ("percent", "change"):
        for derivation in _aligned_derivations(inquiry, as_points, mentions)[:1]:
            if allows(as_points, derivation.value):
                return "percent_vs_points", derivation.operands[-1], _working(derivation)
    return None


def _settles(inquiry: Inquiry, claimed: Quantity, derivation: Derivation) -> bool:
    """Whether a derivation is so plainly the claim's subject that its failing makes the claim wrong."""
    first, last = derivation.operands[0], derivation.operands[-1]
    if derivation.operation == "share":
        is_aligned = not inquiry.is_translated and alignment(inquiry, claimed.span, first) >= 0.4
        return claimed.in_words and (
            is_aligned or inquiry.judge(inquiry.premise, inquiry.statement).contradicts >= 0.6
        )
    is_one_comparison = derivation.rising is not None or first.passage is last.passage
    aligned = max(alignment(inquiry, claimed.span, operand) for operand in (first, last))
    is_about_it = aligned >= (0.35 if derivation.rising is None else 0.28)
    return derivation.operation != "sum" and is_one_comparison and is_about_it


def _against(inquiry: Inquiry, reason: Reason, span: Span, derivation: Derivation) -> Discrepancy:
    passages = tuple(dict.fromkeys(operand.passage for operand in derivation.operands))
    return Discrepancy(
        reason=reason, passages=passages, claimed=span.of(inquiry.statement), actual=_working(derivation)
    )


def _working(derivation: Derivation) -> str:
    return _ARITHMETIC_SIGNS.get(derivation.operation, " → ").join(
        operand.text for operand in derivation.operands
    )


def _may_go_unstated(inquiry: Inquiry, claimed: Quantity) -> bool:
    if claimed.in_words and claimed.bound in ("above", "below"):
        return True
    if (claimed.kind == "count" or claimed.unit == "time") and (
        claimed.written <= _COUNTABLE_BY_HAND or claimed.in_words
    ):
        return True
    # Only the likeliest passages of a long source were searched for it.
    return not inquiry.anchor.within.is_short and f"{claimed.written:.12g}" in inquiry.source_keys
