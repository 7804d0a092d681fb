"""Choosing which results are worth reading."""

from collections.abc import Iterable, Sequence

from assay.language.words import coverage, find_words, topic_words, word_keys
from assay.sources.search.papers import merged
from assay.sources.search.records import Lead

_PLACE_PENALTY = 0.05  # for each place down a service's own list
_PAPER_SHARE = 0.4  # catalogues offer a paper for any words at all


def relevance(query: str, text: str) -> float:
    """The share of a query's topic that a text mentions."""
    return coverage(topic_words(query) or find_words(query), word_keys(text))


def best_leads(query: str, lists: Iterable[Sequence[Lead]]) -> list[Lead]:
    """Several services' results as one list, with each page or paper once."""
    scored = []
    for leads in lists:
        for place, lead in enumerate(leads):
            share = relevance(query, f"{lead.title} {lead.snippet}")
            if lead.work is None or share >= _PAPER_SHARE:
                scored.append((share - _PLACE_PENALTY * place, lead))
    chosen: dict[str, Lead] = {}
    for _, lead in sorted(scored, key=lambda entry: -entry[0]):
        first = chosen.setdefault(lead.url, lead)
        if first.work and lead.work:
            chosen[lead.url] = first.model_copy(update={"work": merged([first.work, lead.work])})
    return list(chosen.values())
