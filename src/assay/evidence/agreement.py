"""Whether a stated quantity is a fair way to say another."""

import math

from assay.language.quantities import Quantity

_ROUND_NUMBER_SLACK = 0.05  # 4,000 may stand for 4,150, but not for 4,400
_ABOUT_SLACK = 0.10
_NEARLY_SLACK = 0.13
_CONVERSION_SLACK = 0.01
_EPSILON = 1e-9
_ALIKE_COUNTERS = [
    {"곳", "개", "개국"},
    {"가구", "세대", "호", "채"},
    {"회", "차례", "번", "건"},
    {"세", "살"},
]


def comparable(claimed: Quantity, actual: Quantity) -> bool:
    """Whether two quantities could measure the same thing."""
    if claimed.kind != actual.kind:
        return False
    if claimed.kind != "count":
        return claimed.unit == actual.unit
    # Korean counters are a closed set, so two that differ count different things. English nouns vary freely.
    are_counters = not claimed.unit.isascii() and not actual.unit.isascii()
    units = {claimed.unit, actual.unit}
    return not are_counters or len(units) == 1 or any(units <= alike for alike in _ALIKE_COUNTERS)


def agrees(claimed: Quantity, actual: Quantity) -> bool:
    """Whether `claimed` says `actual`, with the rounding that its own precision implies."""
    # An English count may name a unit that is not listed, and "11 points" may be percentage points.
    if {claimed.kind, actual.kind} == {"count", "points"} and "points" in (claimed.unit, actual.unit):
        return claimed.unit == actual.unit and allows(claimed, actual.value)
    if not comparable(claimed, actual):
        return False
    if claimed.bound in ("above", "below") and actual.bound not in (claimed.bound, "exact", "about"):
        return actual.bound == "nearly" and allows(claimed, actual.value * (1 - _CONVERSION_SLACK))
    if claimed.period and actual.period and claimed.period[0] != actual.period[0]:
        return allows(claimed, actual.value * claimed.period[0] / actual.period[0], converted=True)
    is_converted = not math.isclose(claimed.value * actual.written, actual.value * claimed.written)
    return allows(claimed, actual.value, converted=is_converted)


def allows(claimed: Quantity, value: float, *, converted: bool = False) -> bool:
    """Whether a value lies in the range that a quantity's wording covers."""
    slack = _rounding(claimed) + claimed.value * (_CONVERSION_SLACK if converted else _EPSILON)
    difference = value - claimed.value
    past_the_bound = claimed.value * (2 * _CONVERSION_SLACK if converted else _EPSILON)
    match claimed.bound:
        case "above":
            return difference >= -past_the_bound
        case "below":
            return difference <= past_the_bound
        case "nearly":
            return -max(slack, _NEARLY_SLACK * claimed.value) <= difference <= min(slack, claimed.value / 100)
        case "about":
            loose = min(_ABOUT_SLACK * claimed.value, _coarsest_step(claimed) * 0.75)
            return abs(difference) <= max(slack, loose, claimed.value * (0.08 if claimed.in_words else 0.02))
        case "exact":
            # 25,000 is also written for 25,961.
            coarsest = _coarsest_step(claimed)
            is_cut_short = coarsest > claimed.step * 10 and 0 < difference < min(coarsest, claimed.value / 25)
            return abs(difference) <= slack or is_cut_short


def leaves_open(claimed: Quantity, actual: Quantity) -> bool:
    """Whether the source is too vague to say that `claimed` is wrong, as "over 40" is for 45."""
    if actual.bound == "exact" and not actual.in_words:
        return claimed.step < actual.step and abs(claimed.value - actual.value) < actual.step / 2
    return allows(actual, claimed.value)


def _rounding(quantity: Quantity) -> float:
    by_trailing_zeros = min(_coarsest_step(quantity) / 2, _ROUND_NUMBER_SLACK * quantity.value)
    if quantity.kind in ("percent", "points") and not quantity.in_words:
        by_trailing_zeros = min(by_trailing_zeros, 1)
    return max(quantity.step / 2, by_trailing_zeros)


def _coarsest_step(quantity: Quantity) -> float:
    """The place of the last digit that is not zero: 100 for 4,300."""
    step = quantity.step
    units = round(quantity.value / step) if step else 0
    while units and units % 10 == 0:
        units, step = units // 10, step * 10
    return step
