"""What a paper adds to a finding, and a reader skips."""

import re

_INSIDE = r"(?:[^()\[\]]|\[[^\]]{0,80}\])"
_STATISTIC = r"\b(?:CI|CrI|UI|IQR|SD|SE|a?[OHR]R)\b|interval|신뢰구간|\b[Pp] ?[<=>]"
_STATISTICS = re.compile(rf" ?[(\[](?={_INSIDE}{{0,160}}?(?:{_STATISTIC})){_INSIDE}{{1,160}}[)\]]")
_BULLET = re.compile(r"^(?:[-*•·□■○●◦※▶▷△#]+ +|[□■○●◦※▶▷△])")
_SECTION = re.compile(
    r"^(?:abstract )?(?:background|importance|objectives?|aims?|methods?|results?|findings|interpretation"
    r"|conclusions?(?: and relevance)?)(?::| (?=(?-i:[A-Z][a-z]))) ?"
    r"|^(?:배경|목적|방법|결과|결론) ?: ?",
    re.I,
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def without_asides(sentence: str, statement: str) -> str:
    """A sentence less its bullet, its section's name, and statistics that the statement does not use."""
    wanted = set(_NUMBER.findall(statement))
    plain = _STATISTICS.sub(
        lambda aside: aside[0] if wanted.intersection(_NUMBER.findall(aside[0])) else "", sentence
    )
    return _SECTION.sub("", _BULLET.sub("", plain)) or sentence
