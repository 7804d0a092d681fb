"""Other names for the things that a sentence speaks of: listed synonyms, and a text's own abbreviations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from assay.language.cues import data_file
from assay.language.quotations import find_quotations
from assay.language.scripts import is_hangul
from assay.language.sentences import Span

Group = tuple[str, ...]

_BRACKETED = re.compile(r" ?\((?:이하 )?['‘\"“]?([^\W\d_][\w&.-]{1,11})['’\"”]?\)")
_LONGEST_NAME = 120  # characters
_LONGEST_KOREAN_NAME = 4  # words


@dataclass(frozen=True, kw_only=True)
class Term:
    """Words of a sentence that have other names."""

    span: Span
    names: Group  # its own among them


def find_terms(sentence: str, abbreviations: Iterable[Group] = ()) -> list[Term]:
    """From left to right, the longest of any that overlap. Quoted words have no other names."""
    lowered = sentence.lower()
    found = [
        Term(span=Span(*match.span()), names=group)
        for group in (*abbreviations, *_listed())
        for name in group
        if name.lower() in lowered
        for match in _pattern(name).finditer(sentence)
    ]
    taken, terms = list(find_quotations(sentence)), []
    for term in sorted(found, key=lambda term: term.span.start - term.span.end):
        if not any(map(term.span.overlaps, taken)):
            taken.append(term.span)
            terms.append(term)
    return sorted(terms, key=lambda term: term.span)


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """Which of the names a text uses."""
    lowered = text.lower()
    return [name for name in names if name.lower() in lowered and _pattern(name).search(text)]


def find_abbreviations(text: str) -> list[Group]:
    """Each name that the text shortens in brackets, with its short form: "body mass index (BMI)"."""
    found = {}
    for match in _BRACKETED.finditer(text):
        short, before = match[1], text[max(0, match.start() - _LONGEST_NAME) : match.start()]
        if full := next(_spelled_out(short, before.rpartition("\n")[2].split(" ")), None):
            found[short] = (full, short)
    return list(found.values())


def _spelled_out(short: str, words: list[str]) -> Iterator[str]:
    """The runs of last words that begin as the short form does and hold its letters in order."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    if is_hangul(short):
        most = _LONGEST_KOREAN_NAME
    elif sum(map(str.isupper, short[1:])):
        most = min(len(letters) + 5, 2 * len(letters))
        if is_hangul(words[-1]) and len(words[-1]) > len(letters):
            yield words[-1]  # "한국개발연구원(KDI)"
    else:
        return
    for count in range(1, min(most, len(words)) + 1):
        name = " ".join(words[-count:]).lstrip("\"'“‘")
        remaining = iter(name.lower())
        is_spelled = name.lower().startswith(letters[0]) and all(letter in remaining for letter in letters)
        if is_spelled and len(name) > len(short) + 1 and not re.search(r"[.,;:()]", name):
            yield name


@cache
def _listed() -> list[Group]:
    lines = (line for groups in data_file("synonyms").values() for line in groups.splitlines() if line)
    return [tuple(line.split(" | ")) for line in lines]


@lru_cache(maxsize=4096)
def _pattern(name: str) -> re.Pattern[str]:
    # A Korean particle follows its word with no space.
    ending = "" if is_hangul(name[-1]) else r"(?=s?(?![A-Za-z\d]))"
    return re.compile(rf"(?<!\w){re.escape(name)}{ending}", 0 if name.isupper() else re.I)
