"""Sums, shares and changes that a source implies without stating them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Literal

from assay.evidence.agreement import comparable
from assay.evidence.chronology import in_time_order
from assay.evidence.mentions import Mention
from assay.language.cues import has_cue
from assay.language.directions import find_directions
from assay.language.quantities import Quantity

Operation = Literal["multiple", "change", "difference", "share", "sum", "rest", "average"]

_FARTHEST_APART = 2  # sentences
_FARTHEST_APART_IN_TIME_ORDER = 4
_MOST_OPERANDS = 24
_RANGE_JOINTS = ("to", "-", "–", "~", "∼")
_POINTS = ("points", "포인트")


@dataclass(frozen=True, kw_only=True)
class Derivation:
    """A value computed from one or two of a source's figures."""

    operation: Operation
    value: float
    operands: tuple[Mention[Quantity], ...]  # the earlier value first, where the source says which that is
    rising: bool | None = None  # None where it does not
    is_far_fetched: bool = False  # the figures stand far apart, so it can bear a claim out but not refute one


def derivations_for(claimed: Quantity, mentions: Sequence[Mention[Quantity]]) -> Iterator[Derivation]:
    """Every value of the claimed kind that the mentions imply."""
    usable = [mention for mention in mentions if mention.figure.value > 0][:_MOST_OPERANDS]
    for mention in usable:
        yield from _restated_change(claimed, mention)
    for first, second in pairs_of(usable):
        yield from _from_pair(claimed, first, second)
    for first, second in permutations(usable, 2):
        yield from _from_parts(claimed, first, second)


def pairs_of(mentions: Sequence[Mention[Quantity]]) -> Iterator[tuple[Mention[Quantity], Mention[Quantity]]]:
    """The figures that stand near each other and could measure the same thing."""
    for first, second in combinations(mentions, 2):
        if first.passage.within is second.passage.within and comparable(first.figure, second.figure):
            if _is_a_range(first, second):
                continue
            apart = abs(first.passage.position - second.passage.position)
            if (
                apart <= _FARTHEST_APART
                or first.passage.within.is_one_account
                or (apart <= _FARTHEST_APART_IN_TIME_ORDER and in_time_order(first, second))
            ):
                yield first, second


def _is_a_range(first: Mention[Quantity], second: Mention[Quantity]) -> bool:
    """ "Seven to eight hours" is one figure, where "from seven to eight" is two."""
    between = first.passage.text[first.figure.span.end : second.figure.span.start].strip()
    return first.passage is second.passage and between in _RANGE_JOINTS and first.figure.role != "start"


def _from_parts(claimed: Quantity, one: Mention[Quantity], other: Mention[Quantity]) -> Iterator[Derivation]:
    """A change as a share of its level, an amount for each of many, or what two distant figures give."""
    part, base = one.figure, other.figure
    if one.passage is not other.passage:
        is_far_back = (
            one.passage.within is other.passage.within
            and other.passage.position < one.passage.position - _FARTHEST_APART
            and not one.passage.within.is_one_account
        )
        if not is_far_back or not comparable(part, base) or part.kind == "percent":
            return
        if comparable(claimed, part) and claimed.bound not in ("above", "below"):
            total = part.value + base.value
            yield Derivation(operation="sum", value=total, operands=(other, one), is_far_fetched=True)
        elif claimed.kind == "percent" and claimed.role != "change" and part.value < base.value:
            value = 100 * part.value / base.value
            yield Derivation(operation="share", value=value, operands=(one, other), is_far_fetched=True)
    elif comparable(claimed, part) and part.kind != "count" == base.kind:
        yield Derivation(operation="average", value=part.value / base.value, operands=(one, other))
    elif (claimed.kind, claimed.role) == ("percent", "change") and comparable(part, base):
        ways = find_directions(one.segment.of(one.passage.text))
        if part.role == "change" != base.role and part.kind != "percent" and ways:
            rising = ways[0].rising
            old = base.value if base.role == "start" else base.value - part.value * (1 if rising else -1)
            if old > 0:
                value = 100 * part.value / old
                yield Derivation(operation="change", value=value, operands=(other, one), rising=rising)


def _restated_change(claimed: Quantity, mention: Mention[Quantity]) -> Iterator[Derivation]:
    """ "Doubled" is "up 100%", and the other way round."""
    actual = mention.figure
    if claimed.kind == "multiple" and (actual.kind, actual.role) == ("percent", "change"):
        for direction in find_directions(mention.segment.of(mention.passage.text))[:1]:
            value = 1 + actual.value / 100 * (1 if direction.rising else -1)
            yield Derivation(operation="multiple", value=value, operands=(mention,), rising=direction.rising)
    elif (claimed.kind, claimed.role, actual.kind) == ("percent", "change", "multiple"):
        value = abs(actual.value - 1) * 100
        yield Derivation(operation="change", value=value, operands=(mention,), rising=actual.value > 1)


def _from_pair(
    claimed: Quantity, first: Mention[Quantity], second: Mention[Quantity]
) -> Iterator[Derivation]:
    order = in_time_order(first, second)
    same_kind = comparable(claimed, first.figure)
    are_levels = "change" not in (first.figure.role, second.figure.role)
    for operands in [order] if order else [(first, second), (second, first)]:
        old, new = (operand.figure.value for operand in operands)
        values: dict[Operation, float] = {}
        if claimed.kind == "multiple" or (claimed.kind == "percent" and claimed.in_words and order):
            values["multiple"] = new / old * (1 if claimed.kind == "multiple" else 100)
        if claimed.kind == "percent" and (claimed.role == "change" or (claimed.in_words and order)):
            values["change"] = abs(new - old) / old * 100
        elif (claimed.unit in _POINTS and first.figure.kind == "percent") or (
            same_kind and claimed.role == "change"
        ):
            values["difference"] = abs(new - old)
        for operation, value in values.items() if are_levels else ():
            yield Derivation(operation=operation, value=value, operands=operands, rising=order and new > old)
    part, whole = sorted((first, second), key=lambda mention: mention.figure.value)
    if claimed.kind == "percent" and claimed.role != "change" and first.figure.kind != "percent":
        share = 100 * part.figure.value / whole.figure.value
        yield Derivation(operation="share", value=share, operands=(part, whole))
    if same_kind and not order and claimed.bound not in ("above", "below"):
        if first.passage is second.passage and has_cue("the_rest", first.passage.text):
            rest = whole.figure.value - part.figure.value
            yield Derivation(operation="rest", value=rest, operands=(whole, part))
        yield Derivation(
            operation="sum", value=part.figure.value + whole.figure.value, operands=(first, second)
        )
