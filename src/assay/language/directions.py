"""Words for up and down, and turning one into the other."""

import re
from dataclasses import dataclass
from functools import cache

from assay.language.cues import data_file
from assay.language.sentences import Span
from assay.messages import LANGUAGES


@dataclass(frozen=True, kw_only=True)
class Direction:
    """A word that says which way something moved or compares."""

    span: Span
    rising: bool
    opposite: str

    def whole_word(self, text: str) -> str:
        """The word with its ending, to show to a reader."""
        return text[self.span.start :].split()[0].strip('.,;:"”')


@cache
def _table() -> dict[str, tuple[bool, str]]:
    table: dict[str, tuple[bool, str]] = {}
    for language in LANGUAGES:
        words = data_file(f"cues.{language}")["opposites"]
        for up, down in zip(words["up"], words["down"], strict=True):
            table[up], table[down] = (True, down), (False, up)
        table |= dict.fromkeys(words["more_down"], (False, "increased" if language == "en" else "늘었"))
    return table


@cache
def _pattern() -> re.Pattern[str]:
    words = sorted(_table(), key=len, reverse=True)
    english = "|".join(word for word in words if word.isascii())
    korean = "|".join(word for word in words if not word.isascii())
    # "More than 40" and "up to 40" bound a number, and "set up" moves nothing.
    return re.compile(
        rf"(?<![\w-])(?<!set )(?<!make )(?<!made )(?<!makes )(?:{english})(?![\w-])"
        r"(?! than \W?\d)(?!(?<=up) to)"
        rf"|(?<![가-힣])(?:{korean})",
        re.I,
    )


def find_directions(text: str) -> list[Direction]:
    """Each word of direction, from left to right."""
    return [
        Direction(span=Span(*match.span()), rising=entry[0], opposite=entry[1])
        for match in _pattern().finditer(text)
        if (entry := _table().get(match[0].lower()))
    ]
