"""Whether a name, such as "the Ratepayers League" or "통계청", refers to a source."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from assay.language.scripts import search_terms
from assay.language.words import find_words, word_keys
from assay.sources.records import Source

_OPENING_LINES = 3
_OPENING_CHARACTERS = 300
_BYLINE_CHARACTERS = 100
_ENOUGH = 0.66
_PROPER_NAME = re.compile(r"[A-Z][a-z]+(?: (?:(?:of|for|and|the|on) )*[A-Z][a-z]+)+")


def name_terms(source: Source) -> str:
    """The terms under which a source is looked up by name."""
    terms = (term for text, _ in _fields(source) for term in search_terms(with_initials(text)))
    return " ".join(dict.fromkeys(terms))


def with_initials(text: str) -> str:
    """The text, followed by the initials of each long name in it: WHO for World Health Organization."""
    initials = ("".join(filter(str.isupper, name)) for name in _PROPER_NAME.findall(text))
    return " ".join([text, *(letters for letters in initials if len(letters) >= 3)])


def name_score(name: str, source: Source) -> float:
    """0 where too little of the name is there. A title or a publisher counts for more than a mention."""
    fields = _fields(source)
    return max(_by_words(name, fields), _by_initials(name, fields))


def _by_words(name: str, fields: list[tuple[str, float]]) -> float:
    keys = [(word_keys(text), weight) for text, weight in fields]
    weights = [
        max((weight for found, weight in keys if word.share_in(found) >= _ENOUGH), default=0.0)
        for word in find_words(name)
    ]
    is_enough = weights and sum(map(bool, weights)) >= _ENOUGH * len(weights)
    return sum(weights) / len(weights) if is_enough else 0.0


def _by_initials(name: str, fields: list[tuple[str, float]]) -> float:
    """Matched in capitals, since WHO is also a word."""
    name = re.sub(r"^[Tt]he ", "", name.strip())
    letters = "".join(filter(str.isupper, name))
    if letters == name:
        texts = [(with_initials(text), weight) for text, weight in fields]
    elif len(letters) >= 3 and _PROPER_NAME.fullmatch(name):
        texts = fields
    else:
        return 0.0
    written = re.compile(rf"\b{letters}\b", re.ASCII)
    return max(
        (0.9 * weight for text, weight in texts if len(letters) > 1 and written.search(text)), default=0.0
    )


def _fields(source: Source) -> list[tuple[str, float]]:
    lines = source.text[:_OPENING_CHARACTERS].split("\n")[:_OPENING_LINES]
    address = urlsplit(source.url or "")
    file_name = PurePosixPath(unquote(address.path)).stem
    return [
        (source.publisher or "", 1.0),
        (source.title or "", 0.95),
        (f"{address.hostname or ''} {file_name}", 0.85),
        *((line, 0.85 if len(line) <= _BYLINE_CHARACTERS and line[-1:] != "." else 0.6) for line in lines),
    ]
