"""Everything Assay says, in English and Korean. Each TOML file here is one area's catalogue."""

import string
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from assay.messages.particles import PARTICLES, with_particle

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = ("en", "ko")


class _Formatter(string.Formatter):
    """Adds `{name:은}` for a Korean particle and `{count:claim|claims}` for an English plural."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in PARTICLES:
            return with_particle(str(value), format_spec)
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value:,} {one if value == 1 else many}"
        return format(value, format_spec)


@cache
def catalogue(area: str) -> dict[str, dict[str, str]]:
    """One area's templates, by name and language."""
    return tomllib.loads((files(__name__) / f"{area}.toml").read_text(encoding="utf-8"))


def say(key: str, language: Language, /, **values: object) -> str:
    """The message `area.name`, filled in."""
    area, name = key.split(".")
    return fill(catalogue(area)[name][language], **values)


def fill(template: str, /, **values: object) -> str:
    """Fill in a template that is kept elsewhere, as a message would be."""
    return _Formatter().format(template, **values)
