"""Which sentences are claims, and which claims the text most depends on."""

import re
from collections.abc import Sequence

from assay.checking.citations.records import Sentence
from assay.checking.cues import cue
from assay.config.limits import MAX_CLAIM_CHARACTERS
from assay.language.dates import find_dates
from assay.language.quantities import find_quantities
from assay.language.words import content_words

CORE_CLAIMS = 3

QUOTATION = re.compile(r'“[^“”]{8,}”|"[^"]{8,}"')
_CLAUSE_END = re.compile(r"[,;:] | [–—] | (?=(?:but|so|and) )|(?<=지만) |(?<=[으이]므로) |(?<=는데) ")
_QUESTION = re.compile(r"(?:\?|(?:[인는은던]가|[을일할될]까|[했됐었았]나)\.?)\)?$")
_NAME_WITHIN = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]+")
_FULL_STOP = re.compile(r"[.!。][\"”’)]*$")
_NOUN_ONLY = re.compile(
    r"(?i)(?:the )?(?:\w+ ){0,2}(?:costs?|cuts?|causes?|risks?|bans?|increases?)\b(?: of| and|$)"
)
_FEWEST_WORDS = 2
_A_CROWD = 100  # from here on, a figure in a scene is a claim
_SHORT_TEXT_SENTENCES = 2


def find_claims(sentences: Sequence[Sentence]) -> list[int]:
    """The indexes of the sentences that cite something, or state a fact that could be looked up."""
    # Whoever submits a sentence or two means them as claims, even with no figure or name in them.
    is_short = len(sentences) <= _SHORT_TEXT_SENTENCES
    return [
        index
        for index, sentence in enumerate(sentences)
        if can_be_checked(sentence) and _is_claim(sentence, stands_alone=is_short)
    ]


def can_be_checked(sentence: Sentence) -> bool:
    """Whether a sentence has enough words to say something, and few enough to be one claim."""
    statement = sentence.statement
    if statement.isascii() and " " not in statement:  # a file's name or an address
        return False
    return len(statement) <= MAX_CLAIM_CHARACTERS and len(content_words(statement)) >= _FEWEST_WORDS


def choose_core(claims: Sequence[Sentence], title: str) -> list[int]:
    """The indexes of the weightiest claims, spread over different sources and paragraphs."""
    topic = set(content_words(title))
    weights = {index: _weight(claim, topic) - index / len(claims) for index, claim in enumerate(claims)}
    chosen: list[int] = []
    while weights and len(chosen) < CORE_CLAIMS:
        chosen.append(max(weights, key=lambda index: weights[index]))
        taken = claims[chosen[-1]]
        del weights[chosen[-1]]
        labels = {citation.label for citation in taken.citations}
        for index in weights:
            shares_source = any(citation.label in labels for citation in claims[index].citations)
            weights[index] -= shares_source + (claims[index].paragraph == taken.paragraph) / 2
    return sorted(chosen)


def _is_claim(sentence: Sentence, *, stands_alone: bool) -> bool:
    statement = sentence.statement
    # What someone is quoted as saying is a fact about them, whatever its mood.
    own_words = QUOTATION.sub("“”", statement)
    has_figure = _asserts_figure(own_words)
    is_direction = cue("direction").match(statement) and not _is_measured(statement)
    is_advert = cue("promotion").match(statement) and not has_figure
    if is_direction or is_advert or cue("furniture").match(statement) or _is_menu(sentence):
        return False
    if _QUESTION.search(own_words):
        return sentence.is_cited and has_figure
    if any(not citation.inferred and not citation.is_name for citation in sentence.citations):
        return has_figure or len(content_words(_without(statement, sentence.cited_as))) >= _FEWEST_WORDS
    if not (sentence.is_cited or stands_alone) and _sets_the_scene(own_words):
        return False
    is_label = sentence.block != "list_item" and not stands_alone and not _FULL_STOP.search(statement)
    if is_label or sentence.block == "heading":
        has_verb = _states_fact(own_words) or (sentence.block != "heading" and cue("verb").search(own_words))
        if has_figure or sentence.block == "heading" or not has_verb:
            return has_figure and bool(has_verb or _is_measured(statement))
    if has_figure or sentence.is_cited:
        return True
    if cue("opinion").search(own_words) or cue("evaluation").search(own_words) or statement.endswith(":"):
        return False
    return stands_alone or bool(sentence.citations or sentence.cited_as) or _has_anchor(own_words)


def _is_menu(sentence: Sentence) -> bool:
    """A row of links with a word or two for each, as a printed web page has."""
    is_row = len(sentence.statement.split()) <= 2 * len(sentence.citations)
    is_bare = not _FULL_STOP.search(sentence.statement) and not any(map(str.isdigit, sentence.statement))
    return is_row and is_bare and not _states_fact(sentence.statement)


def _asserts_figure(statement: str) -> bool:
    """Whether a figure is stated as fact, before any clause turns to opinion or advice."""
    for clause in _CLAUSE_END.split(statement):
        if cue("opinion").search(clause):
            return False
        # "One way", "two sides" and "once an hour" are turns of phrase more often than findings.
        if any(
            not found.in_words or found.kind not in ("count", "measure") or found.written > 2
            for found in find_quantities(clause)
            if found.kind != "measure" or not found.span.of(clause).startswith(("a ", "an "))
        ):
            return True
    return False


def _sets_the_scene(statement: str) -> bool:
    """Whether it only says what a reporter saw. A name, a weekday or an age in it is nothing to look up."""
    rest, count = cue("scene").subn(" ", statement)
    if not count or _is_measured(statement) or _states_fact(rest):
        return False
    return all(found.value < _A_CROWD for found in find_quantities(statement))


def _is_measured(statement: str) -> bool:
    return any(found.kind in ("money", "percent", "points") for found in find_quantities(statement))


def _states_fact(statement: str) -> bool:
    return bool(cue("fact").search(statement)) and not _NOUN_ONLY.match(statement)


def _has_anchor(statement: str) -> bool:
    """Whether there is something to look up: an event or effect, a date, or a name."""
    if _states_fact(statement):
        return True
    if not cue("verb").search(statement):
        return False
    if cue("calendar").search(statement) or _NAME_WITHIN.search(statement):
        return True
    return any(character.isdigit() for date in find_dates(statement) for character in date.span.of(statement))


def _without(statement: str, phrases: Sequence[str]) -> str:
    for phrase in phrases:
        statement = statement.replace(phrase, " ")
    return statement


def _weight(claim: Sentence, topic: set[str]) -> float:
    statement = claim.statement
    on_topic = len(topic.intersection(content_words(statement))) / len(topic) if topic else 0
    return (
        3 * claim.is_cited
        + bool(claim.citations)
        + 1.5 * bool(find_quantities(statement))
        + _is_measured(statement) / 2
        + 1.5 * bool(cue("cause").search(statement))
        + _states_fact(statement) / 2
        + 2 * on_topic
        - 2 * (claim.block == "table_row")
    )
