"""Whether a sentence says that one thing brings about another."""

import re
from functools import cache

from assay.language.cues import cue_list, find_cue, find_cues

# After one of these, "increase" and "lower" are nouns or adjectives, or describe a state.
_NOT_A_VERB_AFTER = (
    "a|an|the|of|in|with|and|or|at|for|on|by|had|have|has|is|are|was|were|be|been|this|that|their|its|any|no|"
    "show|showed|reported|found|much|slightly|between|from|than|climate"
)
_NOT_AN_OBJECT = r"in|by|to|from|with|over|at|of|among|after|during|when|as|than|and|or|was|were|is|are|for|on|last|since|\w+ly"


@cache
def _effect_verb() -> re.Pattern[str]:
    forms = (rf"{verb.removesuffix('e')}(?:e?s?|{verb[-1]}?ed)" for verb in cue_list("effect_verb", "en"))
    return re.compile(
        rf"\b(?P<before>[\w%]+) (?:(?:to|\w+ly) )?(?P<verb>{'|'.join(forms)}) (?!(?:{_NOT_AN_OBJECT})\b)[a-z]",
        re.I,
    )


def states_cause(sentence: str) -> bool:
    """Whether a cause is asserted, and not merely reported as going together with its effect."""
    link = find_cue("association", sentence)
    starts = [match.start() for match in find_cues("cause", sentence)]
    starts += [
        match.start("verb")
        for match in _effect_verb().finditer(sentence)
        if not re.fullmatch(_NOT_A_VERB_AFTER, match["before"], re.I) and not match["before"][0].isdigit()
    ]
    if link is None:
        return bool(starts)
    # The main verb comes first in English and last in Korean.
    return any(start < link.start() if link[0].isascii() else start > link.start() for start in starts)
