"""Typed words, in either language: their verbs, their nouns and their tone."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any

from snowballstemmer.english_stemmer import EnglishStemmer

from assay.language.scripts import is_hangul

_TOKEN = re.compile(r"[가-힣]+|[a-z]+|\d+")
_PARTICLE = re.compile(r"(?:쪽)?(?:[은는이가을를의에도만과와로]|으로|에게|한테|에서|이요|요)?")
_SHORTEST_MISTYPED = 5
_LIKENESS = 0.83


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "cues.toml").read_text(encoding="utf-8"))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(_cues()["patterns"][name]))


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    return str(EnglishStemmer().stemWord(word))


def _plain(text: str) -> str:
    visible = (mark for mark in unicodedata.normalize("NFKC", text) if unicodedata.category(mark) != "Cf")
    return " ".join("".join(visible).casefold().replace("’", "'").split())


def is_unsafe(text: str) -> bool:
    """Whether a text has what no turn may hold, whoever wrote it."""
    return bool(_pattern("unsafe").search(_plain(text)))


def nouns_of(name: str) -> list[str]:
    """What a player might call one of a case's cards."""
    return list(_cues()["nouns"][name].split())


def tokens_of(text: str) -> list[str]:
    """A text's words, without those that say nothing of an action."""
    return [token for token in _TOKEN.findall(_plain(text)) if token not in _cues()["fillers"].split()]


class Utterance:
    """What a player typed."""

    def __init__(self, text: str) -> None:
        self.typed = text
        self._text = _plain(text)
        for meaning, idiom in _cues()["idioms"].items():
            self._text = re.sub(idiom, f" {meaning} ", self._text)
        self.tokens = tokens_of(self._text)

    @cached_property
    def verbs(self) -> tuple[str, ...]:
        """The names of the verbs in it, in the order of cues.toml."""
        return tuple(
            name for name, words in _cues()["verbs"].items() if self.count(words.split(), exact=True)
        )

    def sounds(self, tone: str) -> bool:
        """Whether it is `begging`, `refusing` or `asking`."""
        return bool(_pattern(tone).search(self._text))

    def count(self, cues: Iterable[str], *, exact: bool = False) -> int:
        """How many of its words are among these, in any form, and unless `exact` even mistyped."""
        wanted = set(cues)
        return sum(any(_is_form(token, cue, exact) for cue in wanted) for token in set(self.tokens))


def _is_form(token: str, cue: str, exact: bool) -> bool:
    if is_hangul(cue):
        # One syllable begins too many other words to be matched as a stem.
        return token.startswith(cue) and (len(cue) > 1 or bool(_PARTICLE.fullmatch(token[1:])))
    if _stem(token) == _stem(cue):
        return True
    may_be_mistyped = not exact and min(len(token), len(cue)) >= _SHORTEST_MISTYPED and token[0] == cue[0]
    return may_be_mistyped and SequenceMatcher(None, token, cue).ratio() >= _LIKENESS
