"""Telling the reader what was left out of a source that was read only in part."""

from collections.abc import Iterable
from itertools import groupby

from assay.config.records import Problem
from assay.messages import Language, say
from assay.sources.markup import place_name
from assay.sources.records import Source

_MOST_RANGES = 8


def omissions(sources: Iterable[Source], language: Language) -> list[Problem]:
    """A problem for each source that has unread pages."""
    problems = []
    for source in sources:
        if source.unread_pages:
            name = (source.url and place_name(source.url)) or source.title or "PDF"
            message = say("reading.pages_unread", language, name=name, pages=_ranges(source.unread_pages))
            problems.append(Problem(code="pages_unread", subject=None, message=message))
    return list(dict.fromkeys(problems))


def _ranges(pages: Iterable[int]) -> str:
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda it: it[1] - it[0])]
    written = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return ", ".join(written[:_MOST_RANGES]) + ("…" if written[_MOST_RANGES:] else "")
