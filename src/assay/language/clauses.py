"""The parts of a compound sentence."""

import re
from itertools import pairwise

from assay.language.quotations import find_quotations
from assay.language.sentences import Span
from assay.language.words import find_words

_VERB = (
    r"(?:was|were|is|are|has|have|had|will|would|can|must|won|became|made|took|went"
    r"|got|led|left|rose|fell|grew|sold|built|cut|began|gave|kept|wore|held|paid|met|spent|lost|ran|wrote|saw|found|bought|brought|[a-z]{2,}ed)\b"
)
_VERB_PATTERN = re.compile(rf"\b{_VERB}")
_ENGLISH_JOINT = re.compile(
    rf"; |,? (?:and|but) (?=(?:\w+ly |then |later )?{_VERB})|, "
    rf"(?:and|but|while|whereas|although) (?=(?:\S+ ){{1,5}}{_VERB})"
    rf"| (?:and|but) (?=(?:he|she|it|they|the \w+) {_VERB})|, (?:which|who) (?={_VERB})"
)
_KOREAN_JOINT = re.compile(
    r"(?<=[었았였했됐렸졌왔났랐있없])(?:고|으며|지만|으나|는데),? (?!있|싶|말|밝)"
    r"|(?<=[하되])며, |(?<=이)며,? "
)
_KOREAN_TOPIC = re.compile(r"^(?:\S+ ){0,3}?\S{2,}[은는] ")
_SEGMENT_BREAK = re.compile(
    r"(?<!\d),|,(?!\d)|[;:()—]| (?:and|but|while|whereas|against|versus|compared) "
    r"|(?<=[가-힣])(?<![보최참창광다])(?:고|며|지만|으나|돼|반면) (?!있|싶)"
)
_FEWEST_WORDS = 2


def split_clauses(sentence: str) -> list[str]:
    """Each assertion of a compound sentence as a sentence of its own, lent the subject where it has none."""
    quotations = find_quotations(sentence)
    joints = [
        match
        for pattern in (_ENGLISH_JOINT, _KOREAN_JOINT)
        for match in pattern.finditer(sentence)
        if not any(span.overlaps(Span(*match.span())) for span in quotations)
    ]
    edges = [0, *sorted(edge for match in joints for edge in match.span()), len(sentence)]
    parts = [sentence[start:end].strip(" ,.") for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if len(parts) == 1 or any(len(find_words(part)) < _FEWEST_WORDS for part in parts):
        return [sentence]
    if _KOREAN_JOINT.search(sentence):
        return _korean_clauses(parts)
    verb = _VERB_PATTERN.search(parts[0])
    if verb is None:
        return [sentence]
    subject = parts[0][: verb.start()]
    lacks_subject = re.compile(rf"(?:\w+ly |then |later )?{_VERB}")
    return [f"{subject}{part}." if lacks_subject.match(part) else f"{part}." for part in parts]


def _korean_clauses(parts: list[str]) -> list[str]:
    topic = _KOREAN_TOPIC.match(parts[0])
    clauses = [f"{part}다." for part in parts[:-1]] + [f"{parts[-1]}."]
    return [topic[0] + clause if topic and not _KOREAN_TOPIC.match(clause) else clause for clause in clauses]


def segment_around(sentence: str, span: Span) -> Span:
    """The stretch between commas and conjunctions that holds `span`: the words most likely to be about it."""
    edges = [0, *(match.end() for match in _SEGMENT_BREAK.finditer(sentence)), len(sentence)]
    touched = [Span(*pair) for pair in pairwise(edges) if Span(*pair).overlaps(span)]
    return Span(touched[0].start, touched[-1].end) if touched else Span(0, len(sentence))
