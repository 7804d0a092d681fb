"""The words by which the Analyzer tells a claim from an opinion, and a source's name from other words."""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def _catalogue() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("assay.checking") / "cues.toml").read_text(encoding="utf-8"))


def alternatives(name: str, language: str) -> str:
    """One language's cues as a group, for use inside a larger pattern."""
    entries = _catalogue()[name].get(language, "(?!)").split()
    return f"(?i:{'|'.join(entry.replace('_', ' ') for entry in entries)})"


@cache
def cue(name: str) -> re.Pattern[str]:
    """The cues of both languages, since a text may mix them. English ones match whole words."""
    return re.compile(rf"(?<![A-Za-z]){alternatives(name, 'en')}(?![A-Za-z])|{alternatives(name, 'ko')}")
