"""Finding a work that a citation only describes: by its title, its author and year, or its publisher."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from assay.errors import SearchFailedError, SourceError, SourceNotFoundError
from assay.language.scripts import detect_language
from assay.language.words import content_words
from assay.messages import Language, say
from assay.sources.originals.by_doi import label, read_work
from assay.sources.originals.matching import (
    description,
    fits_author_and_year,
    has_title,
    is_published_by,
    is_same_work,
)
from assay.sources.originals.trail import Trail
from assay.sources.records import Source
from assay.sources.references import Reference
from assay.sources.search.papers import Papers, merged
from assay.sources.search.queries import keyword_queries, sentence_query
from assay.sources.search.ranking import relevance
from assay.sources.search.records import Work
from assay.sources.search.searchers import Searcher, gather
from assay.sources.search.web import Web

_CANDIDATES = 5
_ENTRY_WORDS = 6  # an entry with fewer holds no title
_ON_TOPIC_SHARE = 0.5


def search_for(web: Web, reference: Reference, claim: str, language: Language) -> Trail | None:
    """The cited work, if a search finds that very one. None when the citation gives nothing to search for."""
    # The words of a link are the writer's own, not a description of its target.
    is_entry = (
        not (reference.url or reference.name) and len(content_words(description(reference))) >= _ENTRY_WORDS
    )
    if reference.title or is_entry:
        return _by_title(web, reference, language)
    if reference.url:
        return None
    if reference.authors and reference.year:
        return _by_author_and_year(web.papers, reference, claim, language)
    return _by_name(web, reference.name, claim, language) if reference.name else None


def _by_title(web: Web, reference: Reference, language: Language) -> Trail:
    entry = description(reference)
    title = reference.title or entry
    works, failure = _candidates(web.papers, entry if title in entry else title, title)
    if matches := [work for work in works if is_same_work(reference, work)]:
        # A journal's version is the one that gets corrected and retracted.
        best = min(matches, key=lambda work: (work.year != reference.year, work.kind != "journal"))
        return _read_found(web.papers, best, "search.found_by_title", language)
    reading = web.read_pages(title, detect_language(title), _CANDIDATES, partial(has_title, title=title))
    if reading.sources:
        note = say("search.found_by_title", language, paper=f"“{reading.sources[0].title or title}”")
        return Trail(sources=reading.sources[:1], notes=(note,))
    key = "search.no_such_work" if web.has_web_search else "search.no_such_paper"
    raise failure or reading.error or SourceNotFoundError(key, reference=title[:200])


def _by_author_and_year(papers: Papers, reference: Reference, claim: str, language: Language) -> Trail:
    names = " ".join(reference.authors)
    finding = claim.replace(reference.text, " ")
    topic = keyword_queries(finding) or [""]
    works, failure = _candidates(papers, f"{names} {reference.year} {topic[0]}", topic[-1] or names)
    matches = [
        work
        for work in works
        if fits_author_and_year(reference, work)
        and relevance(finding, f"{work.title} {work.abstract or ''} {names}") >= _ON_TOPIC_SHARE
    ]
    if len({tuple(content_words(work.title)) for work in matches}) == 1:
        return _read_found(papers, matches[0], "search.found_by_author", language)
    key = "search.several_works" if matches else "search.no_such_author_year"
    raise failure or SourceNotFoundError(key, reference=reference.text[:200])


def _by_name(web: Web, name: str, claim: str, language: Language) -> Trail:
    def is_named(source: Source) -> bool:
        return is_published_by(source, name) or has_title(source, name)

    query = claim if name in claim else f"{name} {claim}"
    reading = web.read_pages(query, detect_language(query), _CANDIDATES, is_named)
    if reading.sources:
        return Trail(sources=reading.sources, notes=(say("search.found_by_name", language, name=name),))
    if not web.has_web_search:
        raise SearchFailedError("search.name_needs_web", name=name)
    raise reading.error or SourceNotFoundError("search.no_such_name", name=name)


def _candidates(papers: Papers, entry: str, words: str) -> tuple[list[Work], SearchFailedError | None]:
    language = detect_language(entry)
    asked: list[tuple[Searcher, str]] = [
        (papers.crossref, sentence_query(entry)),
        (papers.openalex, sentence_query(words)),
    ]
    lists, failure = gather(
        [partial(service.search, query, language, _CANDIDATES) for service, query in asked if query]
    )
    return [lead.work for leads in lists for lead in leads if lead.work], failure


def _read_found(papers: Papers, work: Work, note: str, language: Language) -> Trail:
    with suppress(SourceError):
        if work.doi and (known := papers.look_up(work.doi)):
            work = merged([known, work])
    trail = read_work(papers, work, language)
    return replace(trail, notes=(say(note, language, paper=label(work)), *trail.notes))
