"""Layer 4: a claim that is wider than its source: all people, everywhere."""

import re

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.passages import Passage
from assay.language.causes import states_cause
from assay.language.cues import find_cue, find_cues, has_cue, whole_words
from assay.language.directions import find_directions
from assay.language.quantities import figure_spans
from assay.language.sentences import Span
from assay.language.words import coverage, find_words, topic_words, word_keys

_OPENING = 8  # characters
_REACH = 3
_DENIED = 0.5
_SHORT_PART = 4  # words
_KEPT = 0.6  # of a limit's words, in the claim
_KEPT_IN_TRANSLATION = 0.55


def species_dropped(inquiry: Inquiry) -> Discrepancy | None:
    """A finding in mice or in a dish, told as if it held for people."""
    if any(has_cue(kind, inquiry.claim) for kind in ("non_human", "other_animal", "laboratory")):
        return None
    anchor = inquiry.anchor
    nearby = [anchor, *anchor.neighbours(_REACH, 0), *anchor.neighbours(0, 2)]
    # Who paid for a study is no less true for its having used mice.
    if not anchor.within.is_one_account and not _states_an_effect(inquiry.claim):
        nearby = [anchor]
    if not any(has_cue("treatment", passage.text) for passage in nearby):
        return None
    for passage in nearby:
        subject = find_cue("non_human", passage.text)
        if has_cue("human", passage.text) and not has_cue("untested", passage.text):
            is_about_people = not subject or not re.search(
                r"\bhuman (?:\w+ ){0,3}(?:cells|tissue)|세포", passage.text
            )
            if is_about_people:
                return None
        if subject:
            shown = tuple(dict.fromkeys([passage, anchor]))
            return Discrepancy(
                reason="scope_dropped", passages=shown, actual=whole_words(passage.text, subject)
            )
    return None


def _states_an_effect(claim: str) -> bool:
    return states_cause(claim) or bool(find_directions(claim))


def part_for_whole(inquiry: Inquiry) -> Discrepancy | None:
    """A finding in one group or place, told as if it held for all."""
    anchor = inquiry.anchor
    around = anchor.neighbours(_REACH, _REACH)
    if not anchor.within.is_one_account:
        # Among several topics, a sentence with a finding and a limit of its own is about that finding.
        around = [
            passage
            for passage in around
            if abs(passage.position - anchor.position) == 1 or has_cue("sample", passage.text)
            if has_cue("not_general", passage.text)
            or not (has_cue("turn", passage.text[_OPENING:]) or "; " in passage.text)
        ]
    contrast = next((passage for passage in (anchor, *around) if _says_not_elsewhere(passage, anchor)), None)
    contrast = contrast or _denied_elsewhere(inquiry)
    for match in _restrictions(anchor):
        is_limit = _is_marked(inquiry, match) or (contrast and not _keeps_a_limit(inquiry, anchor))
        if is_limit and not _is_kept(inquiry, match["part"]):
            shown = tuple(dict.fromkeys([anchor, contrast or anchor]))
            return Discrepancy(reason="scope_dropped", passages=shown, actual=match[0].strip())
    if _keeps_a_limit(inquiry, anchor):
        return None
    if contrast is anchor and not inquiry.is_translated and not has_cue("elsewhere", inquiry.claim):
        opening = topic_words(anchor.text)[:2]
        if has_cue("the_rest", anchor.text) and not coverage(opening, word_keys(inquiry.claim)):
            return Discrepancy(reason="scope_dropped", passages=(anchor,))
    for passage in (anchor, *around):
        only = find_cue("exclusive", passage.text)
        is_narrow = has_cue("narrow_sample", passage.text) or (passage is anchor and contrast is not None)
        is_sampled = only and is_narrow and not _is_kept(inquiry, _around(passage.text, only))
        if is_sampled or (has_cue("not_general", passage.text) and not _names_the_sample(inquiry)):
            return Discrepancy(reason="scope_dropped", passages=tuple(dict.fromkeys([passage, anchor])))
    return None


def _restrictions(passage: Passage) -> list[re.Match[str]]:
    """Phrases that name a group or place; one that holds only figures and dates limits nothing."""
    found = []
    for match in find_cues("restriction", passage.text):
        part = match["part"]
        figures = figure_spans(part)
        if any(not any(map(word.span.overlaps, figures)) for word in find_words(part)) or has_cue(
            "group", part
        ):
            found.append(match)
    return found


def _says_not_elsewhere(passage: Passage, anchor: Passage) -> bool:
    text = passage.text
    if has_cue("not_general", text) or (has_cue("elsewhere", text) and has_cue("no_effect", text)):
        return True
    if passage.position != anchor.position + 1:
        return False
    if not has_cue("the_rest", text):
        return has_cue("no_effect", text) and has_cue("exclusive", anchor.text)
    ways = [{direction.rising for direction in find_directions(one.text)} for one in (passage, anchor)]
    return bool(ways[1]) and (has_cue("negation", text) or bool(ways[0] and ways[0] != ways[1]))


def _denied_elsewhere(inquiry: Inquiry) -> Passage | None:
    """The next sentence, if it says the opposite of some other group: "On the mainland they still fall."."""
    anchor = inquiry.anchor
    ways = {direction.rising for direction in find_directions(inquiry.statement)}
    for passage in anchor.neighbours(0, 1) if anchor.within.is_short else ():
        text = passage.text
        is_opposite = bool(ways) and any(direction.rising not in ways for direction in find_directions(text))
        is_nil = has_cue("no_effect", text) or has_cue("negation", text)
        is_wider = has_cue("elsewhere", text)
        is_set_apart = has_cue("other_setting", text) and (is_opposite or is_nil)
        if (is_wider or is_set_apart) and inquiry.judge([passage], inquiry.statement).contradicts >= _DENIED:
            return passage if is_opposite or is_nil or not passage.quantities else None
    return None


def _is_marked(inquiry: Inquiry, restriction: re.Match[str]) -> bool:
    """Whether the source itself sets the group or place apart, as "only in" and "among women" do."""
    text, part = restriction.string, restriction["part"]
    if part.isascii():
        opening = Span(restriction.start() - 1, restriction.start("part") + 1)
        if any(opening.overlaps(Span(cue.start(), cue.end() + 1)) for cue in find_cues("exclusive", text)):
            return True
        words = part.split()
        if len(words) <= _SHORT_PART and has_cue("exclusive_after", words[-1]):
            return True
        narrows = has_cue("group", part) and not has_cue("group", inquiry.claim)
    elif has_cue("exclusive", text[restriction.start() : restriction.end() + 8]):
        return True
    else:
        # "Among those surveyed" is everyone that the source knows of.
        narrows = has_cue("group", part) or not has_cue("whole_sample", part)
    return narrows and has_cue("subgroup_opener", restriction[0])


def _is_kept(inquiry: Inquiry, limit: str) -> bool:
    words = [word for word in find_words(limit) if not has_cue("sample", word.span.of(limit))]
    numbers = [word for word in words if word.stem[0].isdigit()]
    if numbers and has_cue("group", limit) and coverage(numbers, word_keys(inquiry.claim)) == 1:
        return True
    if not inquiry.is_translated and coverage(words, word_keys(inquiry.claim)) >= _KEPT:
        return True
    own = [match["part"] for match in find_cues("restriction", inquiry.claim)]
    own += [whole_words(inquiry.claim, match) for match in find_cues("group", inquiry.claim)]
    threshold = _KEPT_IN_TRANSLATION if inquiry.is_translated else 0.8
    return bool(own) and max(inquiry.meaning.similarities(limit, own)) >= threshold


def _keeps_a_limit(inquiry: Inquiry, anchor: Passage) -> bool:
    if has_cue("exclusive", inquiry.claim):
        return True
    return any(
        (has_cue("group", match["part"]) or has_cue("subgroup_opener", match[0]))
        and _is_kept(inquiry, match["part"])
        for match in _restrictions(anchor)
    )


def _names_the_sample(inquiry: Inquiry) -> bool:
    return has_cue("whole_sample", inquiry.statement)


def _around(text: str, only: re.Match[str]) -> str:
    """The words that "only" applies to: after it in English, before it in Korean."""
    if only[0].isascii():
        return " ".join(re.split("[,;.]", text[only.end() :])[0].split()[:7])
    return " ".join(text[: only.end()].split()[-4:])
