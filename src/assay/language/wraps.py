"""Joining hard-wrapped lines without moving any character."""

import re
import unicodedata
from itertools import pairwise

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|$)")
_OWN_LINE = re.compile(r"\s*(?:[-*•#>|]|\d{1,2}[.)] |\w{1,12}: )")
_WIDEST_WRAP = 135
_NARROWEST_WRAP = 20
_FULL = 0.8


def unwrapped(text: str) -> str:
    """The text with spaces in place of each line break that only a margin caused."""
    lines = _LINE.findall(text)
    widths = [_width(line) if len(line) <= _WIDEST_WRAP else len(line) for line, _ in lines]
    margin = max(widths)
    pieces = []
    for ((line, ending), (following, _)), width in zip(pairwise(lines), widths, strict=False):
        word = following.split(maxsplit=1)[0] if following.strip() else ""
        is_full = _NARROWEST_WRAP <= margin <= _WIDEST_WRAP and width + 1 + _width(word) > _FULL * margin
        runs_on = word.islower() and width >= _NARROWEST_WRAP and line.rstrip()[-1:] not in ".!?:"
        joins = word and line.strip() and (is_full or runs_on) and not _OWN_LINE.match(following)
        pieces.append(line + (" " * len(ending) if joins else ending))
    return "".join(pieces)


def _width(line: str) -> int:
    if line.isascii():
        return len(line)
    return sum(2 if unicodedata.east_asian_width(character) == "W" else 1 for character in line)
