"""Names of people, bodies and places."""

import re
from dataclasses import dataclass

from assay.language.dates import find_dates
from assay.language.sentences import Span
from assay.language.words import find_words

_CAPITALISED = r"[A-ZÀ-Þ][\w&-]*[\w]"
_ENGLISH = re.compile(rf"(?<![\w'’-]){_CAPITALISED}(?: (?:(?:de|van|von|al|of) )?{_CAPITALISED})*")
_TITLES = (
    "씨|감독|대표|장관|시장|군수|도지사|교수|위원장|회장|사장|관장|원장"
    "|소장|의원|교육감|선수|작가|박사|총장|청장|국장|팀장|이사장|연구원"
)
_BODIES = (
    "시|군|구|읍|면|동|도|대학교|대학|대|병원|은행|전자|전기|가전|식품"
    "|제약|건설|화학|그룹|항공|해운|물류|산업|공사|공단|재단|협회|"
    "연구소|연구원|보험|증권|카드|통신|에너지|자동차|중공업|바이오|테크"
    "|상사|제과|유통|마트|고등학교|중학교|초등학교|팀|당|역|항|공항|"
    "합창단|극단|구단|센터|도서관|박물관|미술관|의료원|조합|제철|정밀|기계|반도체|소프트|운수|여객"
)
_PARTICLE = "(?:에서는?|에게|으로|이다|이었다|였다|[은는이가을를의와과에도로다])?(?![가-힣])"
_KOREAN = re.compile(
    rf"(?<![가-힣])(?:(?P<person>[가-힣]{{2}}(?![은는이가을를의에한된])[가-힣])"
    rf"(?= [가-힣]{{0,5}}(?:{_TITLES}))"
    rf"|[가-힣]{{2,8}}?(?P<body>{_BODIES})(?={_PARTICLE}))"
)
# As endings of longer words these are as often particles or common nouns.
_AMBIGUOUS_BODIES = frozenset(["도", "면", "동", "대", "당", "역", "항", "구"])


@dataclass(frozen=True, kw_only=True)
class Name:
    """A name as written."""

    span: Span
    keys: frozenset[str]
    kind: str  # names of one kind can be mistaken for each other: "person", a Korean suffix, or "" in English


def find_names(text: str) -> list[Name]:
    """The names, from left to right. A lone capitalised word that opens the text is not taken for one."""
    dates = [date.span for date in find_dates(text)]
    names = []
    for match in _ENGLISH.finditer(text):
        words = find_words(match[0])
        opens = not text[: match.start()].strip("\"“'‘( ")
        if not words or (opens and " " not in match[0] and match[0][1:].islower()):
            continue
        span = Span(match.start() + words[0].span.start, match.end())
        if not any(span.overlaps(date) for date in dates):
            names.append(Name(span=span, keys=frozenset(word.stem for word in words), kind=""))
    for match in _KOREAN.finditer(text):
        if match["body"] not in _AMBIGUOUS_BODIES:
            own = match[0].removesuffix(match["body"] or "")
            keys = frozenset(own[index : index + 2] for index in range(len(own) - 1))
            kind = "person" if match["person"] else "place" if match["body"] in "시군읍" else "body"
            names.append(Name(span=Span(*match.span()), keys=keys, kind=kind))
    return sorted(names, key=lambda name: name.span)
