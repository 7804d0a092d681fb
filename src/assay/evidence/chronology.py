"""Which of two figures is the earlier."""

from assay.evidence.mentions import Mention
from assay.language.cues import find_cues
from assay.language.quantities import Quantity
from assay.language.sentences import Span

_EARLIER, _NOW = 1, 9999  # as years, before and after any that is written out

Pair = tuple[Mention[Quantity], Mention[Quantity]]


def in_time_order(first: Mention[Quantity], second: Mention[Quantity]) -> Pair | None:
    """The earlier figure and then the later, or None where the source does not say."""
    if first.passage is second.passage and (first.figure.role == "start") != (second.figure.role == "start"):
        is_ordered = first.figure.role == "start"
        times = _time_of(first), _time_of(second)
        if times[0] and times[1] and times[0] != times[1]:
            is_ordered = times[0] < times[1]
        return (first, second) if is_ordered else (second, first)
    one, other = _time_of(first), _time_of(second)
    if one is None or other is None or one == other:
        return None
    # "Last year" may be earlier or later than a year that is written out.
    if _EARLIER in (one, other) and _NOW not in (one, other):
        return None
    return (first, second) if one < other else (second, first)


def _time_of(mention: Mention[Quantity]) -> int | None:
    """The time written nearest to a figure: after it in English, before it in Korean."""
    passage, span = mention.passage, mention.figure.span
    times = [(date.span, date.year) for date in passage.dates if date.year]
    for kind, time in (("earlier", _EARLIER), ("now", _NOW)):
        times += [(Span(*cue.span()), time) for cue in find_cues(kind, passage.text)]
    times = [time for time in times if not time[0].overlaps(span)]
    beside = [time for time in times if time[0].overlaps(mention.segment)] or times[: len(times) == 1]
    is_korean = passage.within.language == "ko"
    on_its_side = [time for time in beside if (time[0] < span) == is_korean] or beside
    nearest = min(on_its_side, key=lambda time: abs(time[0].start - span.start), default=None)
    return nearest[1] if nearest else None
