"""Whether a sentence says that one thing brings about another."""

import re
from functools import cache

from assay.language.cues import cue_list, find_cue, find_cues, has_cue
from assay.language.scripts import detect_language

# After one of these, "increase" and "lower" are nouns or adjectives, or describe a state.
_NOT_A_VERB_AFTER = (
    "a|an|the|of|in|with|and|or|at|for|on|by|had|have|has|is|are|was|were|be|been|this|that|their|its|any|no|"
    "over|about|nearly|show|showed|reported|found|much|slightly|between|from|than|climate"
)
_NOT_AN_OBJECT = (
    r"in|by|to|from|with|over|at|of|among|after|during|when|as|than|and|or|was|were"
    r"|is|are|for|on|last|since|concerns?|questions?|doubts?|hopes?|fears?|\w+ly"
)
_PAST = re.compile(r"\w+ed\b|(?:led|drove|made|cut|hurt|because|due|thanks|as a)\b", re.I)


@cache
def _effect_verb() -> re.Pattern[str]:
    forms = (rf"{verb.removesuffix('e')}(?:e?s?|{verb[-1]}?ed)" for verb in cue_list("effect_verb", "en"))
    return re.compile(
        r"\b(?P<before>[\w%]+) (?:(?:to|\w+ly) )?"
        rf"(?P<verb>{'|'.join(forms)}) (?!(?:{_NOT_AN_OBJECT})\b)[a-z]",
        re.I,
    )


def states_cause(sentence: str) -> bool:
    """Whether a cause is asserted, and not merely reported as going together with its effect."""
    return bool(_asserted(sentence))


def states_general_cause(sentence: str) -> bool:
    """Whether a cause is asserted as something that holds, and not as something that once happened."""
    if detect_language(sentence) == "ko":
        return states_cause(sentence) and not has_cue("past", sentence[-6:])
    return any(
        not _PAST.match(sentence, start) and not sentence.endswith(" to ", 0, start)
        for start in _asserted(sentence)
    )


def _asserted(sentence: str) -> list[int]:
    """Where each word that asserts a cause begins."""
    link = find_cue("association", sentence)
    starts = [match.start() for match in find_cues("cause", sentence)]
    starts += [
        match.start("verb")
        for match in _effect_verb().finditer(sentence)
        if not re.fullmatch(_NOT_A_VERB_AFTER, match["before"], re.I) and not match["before"][0].isdigit()
    ]
    if link is None:
        return starts
    # The main verb comes first in English and last in Korean.
    return [start for start in starts if (start < link.start()) == link[0].isascii()]
