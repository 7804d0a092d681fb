"""A word exchanged for another: the claim fails as it stands, and holds with the source's word put back."""

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.passages import Passage
from assay.language.directions import find_directions
from assay.language.names import Name, find_names
from assay.language.sentences import Span
from assay.language.words import coverage, word_keys

_HOLDS = 0.75
_DENIED = 0.5
_SAME_WORDING = 0.45
_MOST_OF_IT = 0.6
_SWAPS_TRIED = 3


def flipped_direction(inquiry: Inquiry, statement: str) -> Discrepancy | None:
    """ "Rose" where the source says "fell"."""
    for passage in inquiry.ranked[:2]:
        actual = find_directions(passage.text)
        for direction in find_directions(statement)[:2]:
            opposite = next((other for other in actual if other.rising != direction.rising), None)
            if opposite is None or inquiry.judge_alone(passage, statement).contradicts < _DENIED:
                continue
            flipped = _with(statement, direction.span, direction.opposite)
            if inquiry.judge(inquiry.premise, flipped).entails >= _HOLDS:
                return Discrepancy(
                    reason="direction_flipped",
                    passages=(passage,),
                    claimed=direction.whole_word(statement),
                    actual=opposite.whole_word(passage.text),
                )
    return None


def wrong_name(inquiry: Inquiry, statement: str) -> Discrepancy | None:
    """One person, body or place where the source names another."""
    if inquiry.is_translated or inquiry.shared_words(inquiry.ranked[:2]) < _SAME_WORDING:
        return None
    own_keys = word_keys(statement)
    swaps = [
        (name, passage, other)
        for name in find_names(statement)
        for passage in inquiry.ranked[:2]
        if not name.keys <= passage.keys
        and not name.keys <= word_keys(passage.within.heading)
        and _has_the_rest(inquiry, name, passage)
        for other in find_names(passage.text)
        if other.kind == name.kind and _are_different(name, other, own_keys)
    ]
    for name, passage, other in swaps[:_SWAPS_TRIED]:
        if inquiry.judge(inquiry.premise, statement).entails >= _HOLDS and name.keys <= inquiry.source_keys:
            naming = [found for found in inquiry.ranked if name.keys <= found.keys]
            if len(naming) != 1 or inquiry.judge_alone(naming[0], statement).contradicts < _DENIED:
                continue
        as_claimed = inquiry.judge_alone(passage, statement)
        if as_claimed.contradicts < _DENIED:
            continue
        actual = other.span.of(passage.text)
        if inquiry.judge(inquiry.premise, _with(statement, name.span, actual)).entails >= _HOLDS:
            claimed = name.span.of(statement)
            return Discrepancy(reason="name_mismatch", passages=(passage,), claimed=claimed, actual=actual)
    return None


def _has_the_rest(inquiry: Inquiry, name: Name, passage: Passage) -> bool:
    """Whether a passage says much of what the claim says of a name. Long sources name many others."""
    rest = [word for word in inquiry.words if not word.keys & name.keys]
    return passage.within.is_short or coverage(rest, passage.keys) >= _MOST_OF_IT


def _are_different(name: Name, other: Name, claim_keys: frozenset[str]) -> bool:
    """A surname alone, or a name with its title, is the same name."""
    # Codes such as SARS-CoV-2 and COVID-19 often name one thing in two ways.
    if any(key[0].isdigit() for key in name.keys | other.keys):
        return False
    return not other.keys <= claim_keys and not name.keys <= other.keys


def _with(text: str, span: Span, replacement: str) -> str:
    return text[: span.start] + replacement + text[span.end :]
