"""Separating what a sentence asserts from the words that say where it comes from."""

import re
from collections.abc import Callable, Iterator

from assay.language.cues import find_cues, has_cue
from assay.language.quantities import find_quantities
from assay.language.quotations import find_quotations

_REPORTS = (
    "says?|said|shows?|showed|shown|finds?|found|reports?|reported"
    "|suggests?|suggested|reveals?|revealed|concludes?|concluded|"
    "notes?|noted|states?|stated|confirms?|confirmed|indicates?"
    "|indicated|proves?|proved|estimates?|estimated|claims?|claimed|"
    "warns?|warned|announced|explains?|explained|demonstrate[sd]?"
    "|discovered|writes?|wrote|adds?|added|calculate[sd]?"
)
_AUXILIARY = r"(?:is|are|was|were|had|has|have|did|does|do|can|could|may|might|will|would)(?:n['’]t)?"
_WHO = r"(?P<who>[^,;:\"“”]{2,90}?)"
_ENGLISH = [
    re.compile(form, re.I)
    for form in (
        rf"^(?:according to|per|as reported (?:by|in)|based on|in) {_WHO}, (?P<core>.+)",
        r"^(?P<core>.+?),? (?:according to|as reported (?:by|in)) (?P<who>[^;]{2,200}?)\W*$",
        rf"^(?P<core>.+)[,—–] ?{_WHO} (?:has |have )?(?:{_REPORTS})\W*$",
        rf"^(?P<core>.+)[,—–] ?(?:{_REPORTS}) (?P<who>[^;\"“”]{{2,200}}?)\W*$",
        rf"^{_WHO} (?:has |have )?(?:{_REPORTS}) that (?P<core>.+)",
        rf"^{_WHO} (?:says?|said|shows?|suggests?) (?P<core>(?:\S+ ){{3,}}\S+)$",
        rf"^{_WHO} (?:suggesting|showing|finding|indicating|concluding) that (?P<core>.+)",
        rf"^{_WHO} (?:has |have )?(?:found|finds?|showed) (?P<core>(?:\S+ ){{1,6}}{_AUXILIARY}\b.+)",
    )
]
_TOLD = (
    r"(?:밝혔|밝힌|설명[한했]|전[한했]|말[한했]|발표[한했]"
    r"|분석[한했]|보고[한했]|덧붙였|집계[한했])(?:다|습니다)"
)
_KOREAN = [
    re.compile(form)
    for form in (
        r"^(?P<who>.{2,60}?)(?:에 따르면|에 의하면|[을를] 보면),? (?P<core>.+)",
        r"^(?P<who>.{0,40}?(?:조사|연구|보고서|자료|분석|통계|논문|설문))"
        r"(?:에서는?|(?<!조사) 결과,?|결과,?) (?P<core>.+)",
        rf"^(?P<core>.+다)고 (?P<who>.{{1,30}}?)[은는이가] {_TOLD}\W*$",
        rf"^(?P<who>.{{1,30}}?)[은는] (?P<core>.+다)고 {_TOLD}\W*$",
    )
]
_MARKER = re.compile(r"\s?(?:\[\^?[\d,–\- ]+\]|\[\^\w+\]|[⁰¹⁴-⁹][⁰¹²³⁴-⁹]*|【[^】]*】|\(?https?://\S+)")
_AUTHOR_YEAR = re.compile(
    r"\s?\((?:[A-Z가-힣][^()\d]{1,60},? (?:19|20)\d\d[a-z]?(?:, pp?\. ?[\d–-]+)?;? ?)+\)"
)


def bare_statement(claim: str, names_the_source: Callable[[str], bool]) -> str:
    """The claim less citation marks, connectives, and an attribution that only points to the source."""
    statement = " ".join(_AUTHOR_YEAR.sub("", _MARKER.sub("", claim)).split())
    quotations = find_quotations(statement)
    for filler in reversed(find_cues("filler", statement)):
        if not any(span.start <= filler.start() < span.end for span in quotations):
            statement = statement[: filler.start()] + statement[filler.end() :]
    statement = re.sub(r" (?=[,.](?: |$))", "", " ".join(statement.split())).replace(",,", ",").lstrip(", ")
    for who, core in _readings(statement):
        # In "61% of renters in the poll said", who said it is the very claim.
        if names_the_source(who) and not has_cue("negation", who) and not _is_a_share(who):
            statement = core.rstrip(" ,.") + "."
            break
    return (statement[:1].upper() + statement[1:] if statement[1:2].islower() else statement) or claim


def _is_a_share(who: str) -> bool:
    return any(
        quantity.kind == "percent" or (quantity.bound_start == 0 and quantity.value != 1)
        for quantity in find_quantities(who)
    )


def _readings(statement: str) -> Iterator[tuple[str, str]]:
    for form in (*_ENGLISH, *_KOREAN):
        if match := form.match(statement):
            # "In 2020," and "In the trial of women," limit a claim; "In a new study," does not.
            is_setting = statement.startswith("In ") and match.start("who") == len("In ")
            if not is_setting or has_cue("source_noun", match["who"].split()[-1]):
                yield match["who"], match["core"]
