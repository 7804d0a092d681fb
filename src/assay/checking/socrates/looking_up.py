"""Going back to the sources for something that a reader asks, and no finding answers."""

from collections.abc import Sequence

from assay.checking.explorer.candidates import Excerpt, statements
from assay.checking.findings import link_receipt
from assay.checking.socrates.facts import Briefing, Fact
from assay.checking.socrates.listening import BEARS_ON, bearing_on
from assay.checking.socrates.moods import has
from assay.encoders.models import Embedder
from assay.evidence.receipts import make_receipt
from assay.messages import say
from assay.sources.records import Source

_ASPECTS = ("funding", "sample", "method", "limits")
_READ_CHARACTERS = 40_000
_MOST_SOURCES = 12


def aspect_of(message: str) -> str | None:
    """Which of the usual doubts about a study an answer raises."""
    return next((aspect for aspect in _ASPECTS if has(f"about_{aspect}", message)), None)


def on_aspect(aspect: str, focus: Fact | None, briefing: Briefing) -> Fact | None:
    """What the source under discussion says of it; with no focus, what any source says."""
    sources = _sources_of(focus, briefing) or briefing.sources
    excerpts = (excerpt for excerpt in _sentences(sources) if has(f"tells_{aspect}", excerpt.text))
    return next((_as_fact(excerpt, briefing) for excerpt in excerpts), None)


def nearest_passages(
    words: str, briefing: Briefing, embedder: Embedder, least: float = BEARS_ON
) -> list[Fact]:
    """The sentences of the sources that bear on some words, the nearest first."""
    return bearing_on(words, [_as_fact(it, briefing) for it in _sentences(briefing.sources)], embedder, least)


def _sources_of(fact: Fact | None, briefing: Briefing) -> list[Source]:
    receipts = (fact.finding or fact).receipts if fact else ()
    return [source for source in briefing.sources if any(it.snapshot == source.snapshot for it in receipts)]


def _sentences(sources: Sequence[Source]) -> list[Excerpt]:
    return [it for source in sources[:_MOST_SOURCES] for it in statements(source, 0, _READ_CHARACTERS)]


def _as_fact(excerpt: Excerpt, briefing: Briefing) -> Fact:
    receipt = link_receipt(make_receipt(excerpt.source, *excerpt.span), excerpt.source)
    return Fact(
        key=f"passage{receipt.snapshot[:6]}{receipt.start}",
        panel="sources",
        about=receipt.quote,
        telling=say("socrates.passage", briefing.language, **briefing.quoting(receipt)),
        receipts=(receipt,),
    )
