"""Direct quotations, and finding one in another text."""

import re

from assay.language.sentences import Span

_QUOTED = re.compile(
    r"“([^“”]{2,1500})”|\"([^\"]{2,1500})\"|「([^「」]{2,1500})」|«([^«»]{2,1500})»"
    r"|(?<!\w)[‘']((?:[^‘’']|(?<=[A-Za-z])[’'](?=[a-z])){2,600})[’'](?![A-Za-z])"
)
# An ellipsis or an editor's bracket stands for words that need not match.
_GAP = re.compile(r"\[[^\]]*\]|\.\s?\.\s?\.|…|\(중략\)")
_PIECE = re.compile(r"[가-힣]|[^\W_가-힣]+")
_LONGEST_GAP = 400


def find_quotations(text: str) -> list[Span]:
    """What stands between quotation marks, without them."""
    return [Span(*match.span(match.lastindex or 0)) for match in _QUOTED.finditer(text)]


def locate_quotation(quotation: str, text: str) -> Span | None:
    """Where a text has these words in this order, whatever their case, spacing and punctuation."""
    parts = [pieces for part in _GAP.split(quotation) if (pieces := _PIECE.findall(part))]
    if not parts:
        return None
    first, *rest = (re.compile(r"(?<![A-Za-z])" + r"[\W_]{0,6}".join(pieces), re.I) for pieces in parts)
    for opening in first.finditer(text):
        end = opening.end()
        for pattern in rest:
            if not (match := pattern.search(text, end, end + _LONGEST_GAP + len(quotation))):
                break
            end = match.end()
        else:
            return Span(opening.start(), end)
    return None
