"""Layer 4: a promise or forecast told without its condition."""

import re

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.language.cues import find_cue, has_cue
from assay.language.words import coverage, find_words, word_keys

_KEPT = 0.6  # of a condition's words, in the claim


def condition_dropped(inquiry: Inquiry) -> Discrepancy | None:
    """A forecast that holds only if something happens, told without the "if"."""
    if has_cue("condition", inquiry.claim):
        return None
    anchor = inquiry.anchor
    for passage in (anchor, *anchor.neighbours(1, 1)):
        condition = find_cue("condition", passage.text)
        applies = passage is anchor or (
            has_cue("refers_back", passage.text) and passage.position > anchor.position
        )
        applies = applies or has_cue("assumption", passage.text)
        is_promise = has_cue("forecast", anchor.text) or has_cue("entitlement", anchor.text)
        if condition and applies and (is_promise or has_cue("exclusive", passage.text)):
            limit = _condition_text(passage.text, condition)
            is_about_the_condition = coverage(inquiry.words, word_keys(limit)) >= _KEPT
            is_kept = coverage(find_words(limit), word_keys(inquiry.claim)) >= _KEPT
            if inquiry.is_translated or not (is_kept or is_about_the_condition):
                shown = tuple(dict.fromkeys([passage, anchor]))
                return Discrepancy(reason="condition_dropped", passages=shown, actual=limit)
    return None


def _condition_text(text: str, condition: re.Match[str]) -> str:
    if condition[0].isascii():
        return re.split(r"[,;.](?: |$)", text[condition.start() :])[0]
    end = text.find(" ", condition.end())
    return " ".join(text[: end if end > 0 else None].split()[-6:]).rstrip(",.")
