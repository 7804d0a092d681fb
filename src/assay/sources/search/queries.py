"""Turning a claim or a question into what a search service can use."""

import re

from assay.language.scripts import is_hangul
from assay.language.words import Word, find_words, topic_words

_NARROW_WORDS = 6
_BROAD_WORDS = 3
_LONGEST_KEYWORD = 40
# Brave takes 50 words and 400 characters.
_SENTENCE_WORDS = 40
_SENTENCE_CHARACTERS = 300
_NOT_PLAIN = re.compile(r"[^\w\s.,%'’-]|(?<!\w)[-.,'’]+")


def keyword_queries(text: str) -> list[str]:
    """For services that want every word to match: a narrow query, then a broader one if it differs.

    Numbers and words of direction are left out, since those are what a claim most often has wrong.
    """
    words = topic_words(text) or find_words(text)
    distinct = list({word.stem: word for word in reversed(words)}.values())[::-1]
    ranked = sorted(distinct, key=lambda word: -_weight(word, text))
    queries = [
        " ".join(_spelling(word, text) for word in distinct if word in ranked[:count])
        for count in (_NARROW_WORDS, _BROAD_WORDS)
    ]
    return [query for query in dict.fromkeys(queries) if query]


def sentence_query(text: str) -> str:
    """For web search: the sentence, less anything that an engine would read as a command."""
    words = _NOT_PLAIN.sub(" ", text[: 4 * _SENTENCE_CHARACTERS]).split()
    return " ".join(words[:_SENTENCE_WORDS])[:_SENTENCE_CHARACTERS]


def _spelling(word: Word, text: str) -> str:
    """Korean without its particle; English as written, in lower case so that NOT is no operator."""
    written = word.stem if is_hangul(word.stem) else text[word.span.start : word.span.end].lower()
    return written[:_LONGEST_KEYWORD]


def _weight(word: Word, text: str) -> float:
    """Names first, then longer words, which are the rarer; a Korean sentence names its topic early."""
    if is_hangul(word.stem):
        return 2.5 * min(len(word.stem), 4) + 4 * (1 - word.span.start / len(text))
    capital = text[word.span.start].isupper()
    return min(len(word.stem), 9) + (0 if not capital else 10 if word.span.start else 4)
