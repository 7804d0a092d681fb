"""Raised figures, which must not fuse with the number or word before them."""

import re

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_ONE_NUMBER = re.compile(r"[-−+]?\d{1,3}")
_SEVERAL_NUMBERS = re.compile(r"\d{1,3}(?:\s?[,–-]\s?\d{1,3})+|\d{1,3}\)")


def superscript(text: str) -> str:
    """`2` as `²`, and a list such as `1,3` or the Korean `1)` as a bracketed marker. Letters stay."""
    figures = text.strip()
    if _ONE_NUMBER.fullmatch(figures):
        return text.replace(figures, figures.translate(_RAISED))
    if _SEVERAL_NUMBERS.fullmatch(figures):
        return text.replace(figures, f"[{figures.rstrip(')')}]")
    return text
