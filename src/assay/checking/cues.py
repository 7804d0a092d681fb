"""The words by which the Analyzer tells a claim from an opinion, and a source's name from other words."""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def _catalogue(package: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(package) / "cues.toml").read_text(encoding="utf-8"))


def alternatives(name: str, language: str, package: str = "assay.checking") -> str:
    """One language's cues as a group, for use inside a larger pattern."""
    entries = _catalogue(package)[name].get(language, "(?!)").split()
    return f"(?i:{'|'.join(entry.replace('_', ' ') for entry in entries)})"


@cache
def cue(name: str, package: str = "assay.checking") -> re.Pattern[str]:
    """The cues of both languages, since a text may mix them. English ones match whole words."""
    english, korean = alternatives(name, "en", package), alternatives(name, "ko", package)
    return re.compile(rf"(?<![A-Za-z]){english}(?![A-Za-z])|{korean}")


def count_cues(name: str, text: str, package: str) -> int:
    """How many different cues of one kind, from a package's `cues.toml`, a text holds."""
    return len({found[0].lower() for found in cue(name, package).finditer(text.replace("’", "'"))})
