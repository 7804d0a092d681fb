"""What an answer says: a belief, a choice from a list, the finding that it bears on."""

import re
from collections.abc import Sequence

from assay.checking.cues import cue
from assay.checking.socrates.facts import Fact
from assay.encoders.models import Embedder
from assay.language.scripts import detect_language
from assay.language.words import Word, find_words, word_keys

# Scores: a cosine, plus what shared words add.
NEAREST = 0.35
BEARS_ON = 0.55
PLAINLY_ABOUT = 0.75

_PER_RARE_WORD = 0.25
_PER_FIGURE = 0.4
_TERSE_WORDS = 2  # "the hospital bit" gives an embedding little to go on
_TERSE_WEIGHT = 2.5
_ACROSS_LANGUAGES = 0.15  # in place of the words that cannot be shared
_LEAST_IN_KOREAN = 0.32  # the embedder puts spoken and written Korean far apart, even on one subject
_MOST_FROM_WORDS = 0.6
_MOST_EMBEDDED = 24
_BELIEF = re.compile(
    r"(?<![\d.,])([1-5])\s*(?:/\s*5|out of (?:5|five)|점|정도)(?!\d)"
    r"|(?:^|[.,;!]\s+|\b(?:belief|say|give it|now|still|maybe|about|at|to|an?)\W+"
    r"|(?:믿음|지금|이제)[은는]?\s*|[요다]\s+)"
    r"([1-5])(?:요|이요|입니다|이에요|예요)?(?:\s+now)?\s*(?:[.!]?$|[.,;]\s)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"(?:\b(?:view|claim|number|no\.|option)\s*|#)(\d{1,3})\b|(?<![\d.,])(\d{1,3})\s?번(?!째)|^(\d{1,3})(?:\W*$|[,.:]\s)",
    re.IGNORECASE,
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def split_belief(message: str) -> tuple[str, int | None]:
    """A belief that was typed among the words, and the words: none if the belief was all."""
    found = list(_BELIEF.finditer(message))
    if not found:
        return message, None
    rest = message[: found[-1].start()] + message[found[-1].end() :]
    return message if len(find_words(rest)) > 0 else "", int(found[-1][1] or found[-1][2])


def picked(message: str, listed: Sequence[Fact], numbered: Sequence[Fact]) -> Fact | None:
    """What "view 2" names among `numbered`, or "the second one" among `listed`."""
    if found := _NUMBERED.search(message):
        number = int(found[found.lastindex or 0])
        return next((it for it in numbered if (thing := it.view or it.claim) and thing.id == number), None)
    places = {**{name: index for index, name in enumerate(_ORDINALS[: len(listed)])}, "last": -1}
    return next(
        (listed[at] for name, at in places.items() if listed and cue(name, __package__).search(message)), None
    )


def subject_words(message: str) -> list[Word]:
    """Each content word once, less those that are about the dialogue itself."""
    return list(
        {word.stem: word for word in find_words(cue("chatter", __package__).sub(" ", message))}.values()
    )


def bearing_on(
    message: str, facts: Sequence[Fact], embedder: Embedder, least: float = BEARS_ON
) -> list[Fact]:
    """The facts that an answer speaks of, the nearest first."""
    words, language = subject_words(message), detect_language(message)
    if not words or not facts:
        return []
    shared = _shared_words(words, facts)
    likely = sorted(range(len(facts)), key=lambda it: (-shared[it], -facts[it].gravity))[:_MOST_EMBEDDED]
    said, *vectors = embedder.embed([message, *(facts[index].about for index in likely)])
    scores = {}
    for index, vector in zip(likely, vectors, strict=True):
        cosine = float(vector @ said)
        if detect_language(facts[index].about) != language:
            cosine += _ACROSS_LANGUAGES
        elif language == "ko" and shared[index]:
            cosine = max(cosine, _LEAST_IN_KOREAN)
        scores[index] = cosine + shared[index]
    return [facts[index] for index in sorted(scores, key=lambda it: -scores[it]) if scores[index] >= least]


def _shared_words(words: Sequence[Word], facts: Sequence[Fact]) -> list[float]:
    """For each fact. A word that few facts have counts for most."""
    keys = [word_keys(fact.about) for fact in facts]
    scores = [0.0] * len(facts)
    for word in words:
        holders = [index for index, known in enumerate(keys) if word.share_in(known) > 0.5]
        weight = _PER_FIGURE if word.stem[0].isdigit() else _PER_RARE_WORD
        for index in holders if len(word.stem) > 1 else ():
            scores[index] += weight / len(holders) ** 0.5
    return [
        min(score * (_TERSE_WEIGHT if len(words) <= _TERSE_WORDS else 1), _MOST_FROM_WORDS)
        for score in scores
    ]
