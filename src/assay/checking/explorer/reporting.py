"""From the chosen sentences to what a reader is shown."""

from collections import Counter
from collections.abc import Mapping, Sequence

from assay.checking.explorer.candidates import Candidate, Excerpt
from assay.checking.explorer.choosing import View
from assay.checking.explorer.with_model import Dispute
from assay.checking.findings import Ruling, link_receipt
from assay.checking.results import (
    Divergence,
    Elsewhere,
    Exploration,
    LinkedReceipt,
    Perspective,
    Stance,
    ViewSource,
)
from assay.evidence.receipts import make_receipt
from assay.messages import Language, say

_ENOUGH_VIEWS = 3
_ORDER: tuple[Stance, ...] = ("opposes", "other", "supports")


def make_exploration(
    thesis: str,
    views: Sequence[View],
    disputes: Sequence[Dispute],
    facts: Sequence[Sequence[Excerpt]],
    rulings: Mapping[Candidate, Ruling],
    language: Language,
) -> Exploration:
    """Opposing views come first."""
    ordered = sorted(views, key=lambda view: _ORDER.index(view.stance))
    perspectives = [
        _perspective(number, view, rulings.get(view.main), language) for number, view in enumerate(ordered, 1)
    ]
    ids = {said: number for number, view in enumerate(ordered, 1) for said in (view.main, *view.key_points)}
    named = [
        Divergence(topic=it.topic, positions={ids[said]: said.text for said in it.positions})
        for it in disputes
    ]
    return Exploration(
        perspectives=tuple(perspectives),
        common_facts=tuple(wordings[0].text for wordings in facts),
        common_fact_receipts=tuple(tuple(map(_receipt, wordings)) for wordings in facts),
        divergence_points=tuple(named or _divergences(thesis, perspectives, language)),
        summary=_summary(perspectives, language),
    )


def _receipt(excerpt: Excerpt) -> LinkedReceipt:
    return link_receipt(make_receipt(excerpt.source, *excerpt.span), excerpt.source)


def _perspective(number: int, view: View, ruling: Ruling | None, language: Language) -> Perspective:
    source = view.main.source
    return Perspective(
        id=number,
        source=ViewSource(url=source.url, title=source.title, publisher=source.publisher),
        main_claim=view.main.text,
        frame=say(f"explorer.frame_{view.frame}", language),
        key_points=tuple(point.text for point in view.key_points),
        spectrum=view.spectrum,
        receipts=tuple(map(_receipt, (view.main, *view.key_points))),
        stance=view.stance,
        contradicted_by=Elsewhere(verification=ruling.judgement, receipts=ruling.receipts)
        if ruling
        else None,
    )


def _divergences(thesis: str, views: Sequence[Perspective], language: Language) -> list[Divergence]:
    """On the thesis, within any lens that both sides use, and in which lens they choose."""
    sided = [view for view in views if view.stance != "other"]
    groups = {say("explorer.on_thesis", language, thesis=thesis): sided}
    for frame in dict.fromkeys(view.frame for view in sided):
        if (sharing := [view for view in sided if view.frame == frame]) != sided:
            groups[say("explorer.on_frame", language, frame=frame)] = sharing
    found = [
        Divergence(topic=topic, positions={view.id: view.main_claim for view in group})
        for topic, group in groups.items()
        if len({view.stance for view in group}) > 1
    ]
    if len({view.frame for view in views}) > 1:
        lenses = {view.id: view.frame for view in views}
        found.append(Divergence(topic=say("explorer.what_matters", language), positions=lenses))
    return found


def _summary(views: Sequence[Perspective], language: Language) -> str:
    stances = Counter(view.stance for view in views)
    sides = ", ".join(
        say(f"explorer.count_{it}", language, count=stances[it]) for it in _ORDER if stances[it]
    )
    sources = len({view.receipts[0].snapshot for view in views})
    parts = [say("explorer.found", language, count=len(views), sources=sources, sides=sides)]
    if len(views) < _ENOUGH_VIEWS:
        parts.append(say("explorer.few", language))
    if not stances["opposes"]:
        parts.append(say("explorer.none_oppose", language))
    parts += [say("explorer.contradicted", language, id=view.id) for view in views if view.contradicted_by]
    return " ".join(parts)
