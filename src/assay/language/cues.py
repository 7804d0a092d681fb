"""Cue words, from one data file for each language."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from assay.messages import LANGUAGES, Language


@cache
def data_file(name: str) -> dict[str, Any]:
    """One of the TOML files in `data`."""
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def cue_list(name: str, language: Language) -> list[str]:
    """The expressions of one kind in one language."""
    expressions: list[str] = data_file(f"cues.{language}")[name]
    return expressions


@cache
def cue_in(name: str, language: Language) -> re.Pattern[str]:
    """Matches a cue of one kind in one language."""
    alternatives = "|".join(cue_list(name, language)) or "(?!)"
    return re.compile(rf"\b(?:{alternatives})(?:(?<=\W)|(?!\w))" if language == "en" else alternatives, re.I)


def find_cues(name: str, text: str) -> list[re.Match[str]]:
    """Every cue of one kind, in either language, from left to right."""
    found = [match for language in LANGUAGES for match in cue_in(name, language).finditer(text)]
    return sorted(found, key=re.Match.start)


def find_cue(name: str, text: str) -> re.Match[str] | None:
    """The first cue of one kind."""
    return next(iter(find_cues(name, text)), None)


def has_cue(name: str, text: str) -> bool:
    """Whether the text holds a cue of one kind."""
    return any(cue_in(name, language).search(text) for language in LANGUAGES)


def whole_words(text: str, match: re.Match[str]) -> str:
    """A match widened to the spaces around it, so that a Korean cue can be shown as a word."""
    start = text.rfind(" ", 0, match.start() + 1) + 1
    end = text.find(" ", match.end() - 1)
    return text[start : end if end >= 0 else len(text)].strip(".,;:\"“”'‘’()")
