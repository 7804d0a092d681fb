"""A statement in its source's own terms: neither its words nor the model match "MI" to "heart attack"."""

from collections.abc import Sequence

from assay.evidence.passages import Passage
from assay.language.synonyms import find_terms, names_in


def in_the_sources_terms(statement: str, ranked: Sequence[Passage]) -> tuple[str, dict[str, str]]:
    """The statement, and for each term that was put in, the one that it replaced."""
    source = ranked[0].within
    replaced = {}
    for term in reversed(find_terms(statement, source.abbreviations)):
        own = term.span.of(statement)
        texts = (*(passage.text for passage in ranked), source.text)
        used = next(filter(None, (names_in(text, term.names) for text in texts)), [])
        if used and not names_in(statement, used):
            theirs = max(used, key=len)
            statement = statement[: term.span.start] + theirs + statement[term.span.end :]
            replaced[theirs] = own
    return statement, replaced
