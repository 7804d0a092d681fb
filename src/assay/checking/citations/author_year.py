"""Citations by author and year: "(Lee & Park, 2020)", "Lee et al. (2020)", "김민수 외(2020)"."""

import re
from collections.abc import Iterator, Sequence

from assay.checking.citations.records import Citation, Mark
from assay.checking.citations.reference_list import Entry
from assay.checking.cues import alternatives, cue
from assay.language.sentences import Span
from assay.sources.references import Reference

_PREFIX = r"(?:\b(?:van|von|der?|den|del|d[aiu]|l[ae]|bin) ){0,2}"
_NAME = rf"(?:(?:[A-Z]\.){{2,3}}|{_PREFIX}[A-ZÀ-Þ][\w'’-]{{1,30}}|[가-힣]{{2,20}})"
_OTHERS = r"(?: et al\.?| and colleagues| ?[외등])"
_YEAR = r"(?P<year>(?:1[89]|20)\d\d|n\.d\.)(?P<letter>[a-z])?(?:[,:] ?(?:pp?\. ?)?[\d–-]+쪽?)?"
_INITIALS = re.compile(r" \[[A-Z]{2,8}\]")
_BRACKETS = re.compile(rf"[(\[]((?:[^()\[\]\n]|{_INITIALS.pattern}){{6,300}})[)\]]")
_INSIDE = re.compile(
    rf"(?:(?:see(?: also)?|e\.g\.,?|cf\.) )?"
    rf"(?P<names>{_NAME}(?:(?:,? (?:and|&|of|for)|[,·ㆍ])? ?(?<!\w){_NAME}){{0,6}}?)"
    rf"(?P<others>{_OTHERS})?(?P<comma>,)? ?{_YEAR}"
)
_NARRATIVE_YEAR = re.compile(rf" ?\({_YEAR}\)")
_NARRATIVE_NAMES = re.compile(
    rf"(?<!\w)(?P<names>{_NAME}(?:(?: and | & |[·ㆍ]|[와과] ){_NAME}){{0,3}}?)"
    rf"(?P<others>{_OTHERS})?(?:['’]s)?$"
)
_REPORTS = re.compile(rf" (?:\w+ )?{alternatives('reporting_verb', 'en')}\b|에 따르면|[은는의] ")
_SEPARATOR = re.compile(r",? (?:and|&) |, ?|[·ㆍ]|[와과] ")


def find_author_years(text: str, entries: Sequence[Entry]) -> Iterator[Mark]:
    """Each such citation, with its entry in the reference list if it has one."""
    for brackets in _BRACKETS.finditer(text):
        parts = [_INSIDE.fullmatch(part.strip()) for part in _INITIALS.sub("", brackets[1]).split(";")]
        cited = [
            citation
            for part in parts
            if part and (citation := _cite(part, part, bool(part["comma"] or part["others"]), entries))
        ]
        if cited:
            yield Mark(Span(*brackets.span()), tuple(cited), silent=True)
    for year in _NARRATIVE_YEAR.finditer(text):
        if names := _NARRATIVE_NAMES.search(text, max(0, year.start() - 80), year.start()):
            # "Titanic (1997)" cites nothing; "Lee (1997) found" does.
            is_certain = bool(names["others"] or _REPORTS.match(text, year.end()))
            if citation := _cite(names, year, is_certain, entries):
                yield Mark(Span(names.start(), year.end()), (citation,), silent=False)


def abbreviates(short: str, text: str) -> bool:
    """Whether `short` is the initials of a name in the text, as WHO is of World Health Organization."""
    if not (short.isascii() and short.isalpha() and short.isupper() and len(short) > 1):
        return False
    small_words = r"(?:(?:of|for|and|the|on|&) ){0,2}"
    return bool(re.search(rf" {small_words}".join(rf"\b{letter}[\w-]+" for letter in short), text))


def _cite(
    names: re.Match[str], year: re.Match[str], is_certain: bool, entries: Sequence[Entry]
) -> Citation | None:
    authors = tuple(_SEPARATOR.split(names["names"]))
    written = year["year"] + (year["letter"] or "")
    listed = [entry.citation for entry in entries if _is_entry(entry.citation.reference, authors[0], written)]
    if listed:
        return max(listed, key=lambda citation: sum(name in citation.reference.text for name in authors))
    if not is_certain or cue("calendar").match(authors[0]):
        return None
    text = f"{names['names']}{names['others'] or ''} ({written})"
    dated = int(year["year"]) if year["year"].isdigit() else None
    reference = Reference(text=text, authors=authors, year=dated, name=names["names"])
    return Citation(reference=reference, dangling=any(entry.citation.reference.authors for entry in entries))


def _is_entry(reference: Reference, author: str, year: str) -> bool:
    credit = reference.text[:100]
    is_dated = (
        year in reference.text if not year.isdigit() or not reference.year else int(year) == reference.year
    )
    return is_dated and (
        bool(re.search(rf"(?<!\w){re.escape(author)}(?![a-z])", credit)) or abbreviates(author, credit)
    )
