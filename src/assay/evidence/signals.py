"""What the fitted odds weigh besides the entailment model's answers."""

import math

from assay.evidence.inquiry import Inquiry
from assay.evidence.locating import covering
from assay.evidence.passages import Passage
from assay.language.cues import has_cue
from assay.language.directions import find_directions
from assay.language.names import find_names
from assay.language.scripts import detect_language
from assay.language.words import coverage, find_words, word_keys

_TYPICAL_SHARE_LACKING = 0.3  # stands in across languages, where words cannot be compared
WIDEST_SPREAD = 30  # sentences

# The model loses its way in evidence that is spread out, where a word that is lacking tells more.
_INTERACTIONS = {
    "spread": ("entails", "contradicts", "share_lacking", "share_lacking_nearby"),
    "is_long": ("entails", "share_lacking_nearby"),
    "passages_needed": ("entails",),
    "length": ("entails",),
    "is_korean": ("entails", "share_lacking", "length"),
    "is_short_english": ("entails", "length"),
}


def word_signals(inquiry: Inquiry, premise: list[Passage]) -> dict[str, float]:
    """What the sources lack of a statement's words, and what kind of statement and source these are."""
    statement, anchor = inquiry.statement, inquiry.anchor
    is_long = not anchor.within.is_short
    lacking = lacking_nearby = _TYPICAL_SHARE_LACKING
    names = []
    if not inquiry.is_translated:
        lacking = 1 - coverage(inquiry.words, inquiry.source_keys)
        lacking_nearby = 1 - inquiry.shared_words(premise)
        names = [name for name in find_names(statement) if not name.kind]
    numbers = [word for word in find_words(statement) if is_long and word.stem[0].isdigit()]
    claimed = {direction.rising for direction in find_directions(statement)}
    actual = {direction.rising for direction in find_directions(anchor.text)}
    return {
        "share_lacking": lacking,
        "share_lacking_nearby": lacking_nearby,
        "words_lacking": min(lacking * len(inquiry.words), 8),
        "names_lacking": min(sum(not name.keys <= inquiry.source_keys for name in names), 2),
        "numbers_lacking": min(sum(not word.keys <= inquiry.source_keys for word in numbers), 2),
        "negation_differs": has_cue("negation", statement) != has_cue("negation", anchor.text),
        "direction_differs": bool(claimed and actual and claimed.isdisjoint(actual)),
        "length": math.log(1 + len(word_keys(statement))),
        "spread": math.log(min(len(anchor.within.passages), WIDEST_SPREAD)),
        "is_long": is_long,
        "passages_needed": len(covering(statement, inquiry.ranked)),
        "is_korean": detect_language(statement) == "ko",
        "is_hedged": has_cue("hedge", inquiry.claim) or has_cue("soft_hedge", inquiry.claim),
        "is_absolute": has_cue("absolute", inquiry.claim),
        "is_negated": has_cue("negation", inquiry.claim),
    }


def with_interactions(signals: dict[str, float]) -> dict[str, float]:
    """The signals, and the products of those whose worth depends on another."""
    signals = signals | {"is_short_english": not (signals["is_long"] or signals["is_korean"])}
    return signals | {
        f"{setting}_by_{name}": signals[setting] * signals[name]
        for setting, names in _INTERACTIONS.items()
        for name in names
    }
