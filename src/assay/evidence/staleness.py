"""Layer 4: what once held, told as if it held today."""

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.language.cues import find_cue, has_cue
from assay.language.dates import find_dates
from assay.language.words import coverage, word_keys

STALE_AFTER_YEARS = 5
_LASTING = 4  # a count this small, of gates or of islands, is seldom one that goes stale


def outdated(inquiry: Inquiry, this_year: int) -> Discrepancy | None:
    """An old figure, told as today's."""
    statement, anchor = inquiry.statement, inquiry.anchor
    if any(date.year for date in find_dates(inquiry.claim)) or has_cue("present", anchor.text):
        return None
    says_now = has_cue("present", statement)
    is_present = has_cue("present_tense", statement) and not has_cue("past", statement)
    if is_present and (ended := _has_ended(inquiry)):
        return ended
    if not says_now and not (
        is_present and any(claimed.written > _LASTING for claimed in inquiry.quantities)
    ):
        return None
    for passage in (anchor, *anchor.neighbours(2, 0), *anchor.neighbours(0, 1)):
        years = [date.year for date in passage.dates if date.year]
        if years and (has_cue("tally", passage.text) or (says_now and passage is anchor)):
            if max(years) > this_year - STALE_AFTER_YEARS:
                return None
            shown = tuple(dict.fromkeys([passage, anchor]))
            return Discrepancy(reason="outdated", passages=shown, actual=str(max(years)))
    published = anchor.within.source.date
    if says_now and published and int(published[:4]) <= this_year - STALE_AFTER_YEARS:
        return Discrepancy(reason="outdated", passages=(anchor,), actual=published[:4])
    return None


def _has_ended(inquiry: Inquiry) -> Discrepancy | None:
    """ "Is the longest" where the source says "was the longest until 1998"."""
    for passage in inquiry.ranked[:2] if not has_cue("negation", inquiry.statement) else ():
        ended = find_cue("no_longer", passage.text)
        if ended and coverage(inquiry.words[-2:], word_keys(ended[0])) >= 0.5:
            return Discrepancy(reason="outdated", passages=(passage,), actual=ended[0], wording="no_longer")
    return None
