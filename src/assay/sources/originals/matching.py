"""Whether a paper or a page is the one that a reference describes."""

import re
import unicodedata
from difflib import get_close_matches
from urllib.parse import urlsplit

from assay.language.scripts import detect_language
from assay.language.words import content_words, coverage, find_words, word_keys
from assay.sources.records import Source
from assay.sources.references import Reference
from assay.sources.search.records import Work

_IDENTIFIERS = re.compile(r"https?://\S+|(?:doi:?\s*)?\b10\.\d{4,9}/\S+|arxiv:\s?\S+", re.IGNORECASE)
_SUBTITLE = re.compile(r"[:?]\s|\s[-–—]\s|\s\|\s")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_DISTINCT_TITLE_WORDS = 4  # fewer fit many papers
_YEARS_APART = 1  # online in December, in print in January
_SECOND_LEVEL = {"ac", "co", "com", "edu", "go", "gov", "ne", "net", "or", "org", "re"}


def description(reference: Reference) -> str:
    """A reference's words, without its addresses and DOIs."""
    return " ".join(_IDENTIFIERS.sub(" ", reference.text).split())


def is_other_work(reference: Reference, work: Work) -> bool:
    """Whether a reference plainly describes something else than the work that its DOI names."""
    if _names_title(reference, work, slack=1 / 6):
        return False
    title = reference.title
    is_journal_name = title and _missing(title, work.venue or "") == 0
    if title and not is_journal_name and _comparable(title, _titles(work)):
        return True
    if reference.authors:
        return _shares_author(reference, work) is False or _is_other_year(reference, work)
    # An entry that could not be taken apart: it has a year and many words, yet none of the authors.
    entry = description(reference)
    is_entry = bool(_YEAR.search(entry)) and len(content_words(entry)) >= 2 * _DISTINCT_TITLE_WORDS
    named = any(_name_parts(author) & _name_parts(entry) for author in work.authors)
    is_unrelated = all(_missing(title, entry) > 0.75 for title in _titles(work))
    return (
        is_entry and _comparable(entry, _titles(work)) and bool(work.authors) and not named and is_unrelated
    )


def is_same_work(reference: Reference, work: Work) -> bool:
    """Whether a search result is surely the cited work. A made-up reference always has near misses."""
    shares_author = _shares_author(reference, work)
    if (
        shares_author is False
        or _is_other_year(reference, work)
        or not _names_title(reference, work, slack=0)
    ):
        return False
    return bool(shares_author) or len(content_words(reference.title or work.title)) >= _DISTINCT_TITLE_WORDS


def fits_author_and_year(reference: Reference, work: Work) -> bool:
    """Whether "Okafor and Seo (2021)" could be this work: same year, same first author, the others there."""
    cited = [_name_parts(author) for author in reference.authors]
    listed = [_name_parts(author) for author in work.authors]
    if not (cited and listed and cited[0] & listed[0]) or reference.year != work.year:
        return False
    return all(any(author & other for other in listed) for author in cited)


def has_title(source: Source, title: str) -> bool:
    """Whether a page bears this title, and does not merely mention it."""
    is_distinct = len(content_words(title)) >= _DISTINCT_TITLE_WORDS - 1
    headings = (source.title or "", source.text.partition("\n")[0])
    return is_distinct and any(_is_same_title(title, heading, slack=0) for heading in headings)


def is_published_by(source: Source, name: str) -> bool:
    """Whether a page comes from the body that is named, and not from someone who reports on it."""
    site = _site_name(source.url or "")
    words = re.findall(r"\w+", name.removeprefix("the ").removeprefix("The "))
    initials = "".join(word[0] for word in words if word[0].isupper())
    spellings = {"".join(words), initials if len(initials) > 2 else "", *filter(str.isupper, words)}
    if site and site in {spelling.lower() for spelling in spellings}:
        return True
    publisher = source.publisher or ""
    if not (find_words(name) and find_words(publisher)):
        return False
    is_distinct = len(content_words(publisher)) > 1 or detect_language(publisher) == "ko"
    return _missing(name, publisher) == 0 or (is_distinct and _missing(publisher, name) == 0)


def _titles(work: Work) -> list[str]:
    return [title for title in (work.title, *work.other_titles) if title]


def _comparable(text: str, others: list[str] | tuple[str, ...]) -> bool:
    """A Korean paper is often catalogued under its English title and romanised names."""
    return any(detect_language(text) == detect_language(other) for other in others)


def _names_title(reference: Reference, work: Work, *, slack: float) -> bool:
    """Whether the reference gives the work's title, as its title or as a run of its words."""
    if reference.title and any(
        _is_same_title(reference.title, title, slack=slack) for title in _titles(work)
    ):
        return True
    # A title that was picked out and differs is not excused by being longer than the work's.
    entry = f" {' '.join(content_words(description(reference)))} "
    return any(
        f" {' '.join(content_words(title))} " in entry
        and not (reference.title and _missing(title, reference.title) == 0)
        for title in _titles(work)
    )


def _is_same_title(cited: str, real: str, *, slack: float) -> bool:
    """The same words, give or take a subtitle on one side."""
    pairs = [(cited, real), (cited, _SUBTITLE.split(real)[0]), (_SUBTITLE.split(cited)[0], real)]
    return any(_missing(one, other) + _missing(other, one) <= slack for one, other in pairs)


def _missing(text: str, other: str) -> float:
    """The share of a text's content words that the other lacks, forgiving slips of the pen and of spacing."""
    words = find_words(text)
    keys = word_keys(other) | word_keys(re.sub(r"(?<=[가-힣]) (?=[가-힣])|-", "", other))
    lacking = [
        word
        for word in words
        if coverage([word], keys) < 0.6
        and not (word.stem.isalpha() and get_close_matches(word.stem, keys, 1, cutoff=0.9))
    ]
    return len(lacking) / len(words) if words else 1.0


def _name_parts(name: str) -> set[str]:
    """A name's words without accents or initials."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return {part.lower() for part in re.findall(r"[^\W\d]{2,}", plain)} - {
        "et",
        "al",
        "and",
        "van",
        "de",
        "der",
    }


def _shares_author(reference: Reference, work: Work) -> bool | None:
    """None when there is nothing to compare."""
    if not reference.authors or not _comparable(reference.authors[0], work.authors):
        return None
    listed = set().union(
        *map(_name_parts, work.authors), *(_name_parts(a.replace(" ", "")) for a in work.authors)
    )
    return bool(_name_parts(reference.authors[0]) & listed)


def _is_other_year(reference: Reference, work: Work) -> bool:
    return bool(reference.year and work.year and abs(reference.year - work.year) > _YEARS_APART)


def _site_name(url: str) -> str:
    """The registered part of a host: `who` of www.who.int, `kostat` of kostat.go.kr."""
    *labels, country = (urlsplit(url).hostname or "").split(".")
    if len(labels) > 1 and len(country) == 2 and labels[-1] in _SECOND_LEVEL:
        labels.pop()
    return labels[-1] if labels else ""
