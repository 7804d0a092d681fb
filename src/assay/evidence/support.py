"""Layer 3: how surely the passages say a statement, by entailment and by the words that they lack."""

import math
from dataclasses import dataclass

from assay.evidence.figures import Figures
from assay.evidence.inquiry import Inquiry, Judgement
from assay.evidence.locating import covering, premise_for
from assay.evidence.passages import Passage
from assay.evidence.quoting import Quotations
from assay.evidence.signals import with_interactions, word_signals
from assay.language.clauses import split_clauses
from assay.language.cues import has_cue

_SURE = 0.9
_DENIED = 0.7
_ALL_BUT_A_VERB = 0.75
_ENOUGH_ALONE = 0.55
_COMPUTED_AND_COVERED = 0.6


@dataclass(frozen=True, kw_only=True)
class Support:
    """The signals for one statement."""

    signals: dict[str, float]  # what the fitted model weighs
    entails: float
    passages: list[Passage]  # those that the statement rests on, the most telling first
    unsupported_clause: str | None  # set only when another clause is supported


def measure_support(inquiry: Inquiry, figures: Figures, quotations: Quotations) -> Support:
    """Judge the statement as a whole, then clause by clause."""
    statement = figures.restated()
    shown_by = [*quotations.shown_by, *figures.shown_by]
    premise = list(dict.fromkeys([*inquiry.premise, *shown_by[:3]]))
    together = inquiry.judge(premise, statement)
    # In a long source, one sentence that lacks half of the words will not settle what several could not.
    is_hopeless = not inquiry.anchor.within.is_short and (
        not inquiry.is_translated and inquiry.shared_words([inquiry.anchor]) < _ENOUGH_ALONE
    )
    is_settled = together.entails >= _SURE or is_hopeless
    alone = together if is_settled else inquiry.judge_alone(inquiry.anchor, statement)
    entails = max(together.entails, alone.entails * (1 - together.contradicts))
    if figures.computed:
        entails = max(entails, _with_working(inquiry, figures, premise))
    elif (
        quotations.found
        and together.contradicts < _DENIED
        and inquiry.shared_words(premise) >= _ALL_BUT_A_VERB
    ):
        # Code has found the very words, and the rest of such a claim only says who spoke.
        entails = max(entails, _SURE)
    passages = [*quotations.shown_by, *covering(inquiry.statement, inquiry.ranked), *figures.shown_by]
    by_clause = {}
    if len(clauses := split_clauses(statement)) > 1:
        for clause in clauses:
            ranked = inquiry.rank(clause)
            by_clause[clause] = inquiry.judge(premise_for(clause, ranked), clause).entails
            passages.append(ranked[0])
    weakest = min(by_clause.values(), default=entails)
    is_partial = weakest < 0.5 <= max(by_clause.values(), default=0)
    denied = Judgement(0, 0, 0) if figures.computed and entails > together.entails else together
    signals = {
        "entails": _odds(entails),
        "entails_together": entails if figures.computed else together.entails,
        "entails_weakest_clause": _odds(weakest),
        "contradicts": _odds(denied.contradicts),
        "contradicts_at_all": max(_odds(denied.contradicts), -3),
        "contradicts_alone": 0 if figures.computed else alone.contradicts,
        "figures_confirmed": min(figures.confirmed, 2),
        "figures_unconfirmed": min(figures.unconfirmed, 2),
        "quotation_found": bool(quotations.found),
    }
    return Support(
        signals=with_interactions(signals | word_signals(inquiry, premise)),
        entails=entails,
        passages=_without_titles(list(dict.fromkeys(passages))),
        unsupported_clause=min(by_clause, key=by_clause.__getitem__) if is_partial else None,
    )


def _without_titles(passages: list[Passage]) -> list[Passage]:
    """A title may supply a name that the claim has, but a reader needs no receipt for that."""
    return [passages[0], *(other for other in passages[1:] if other.text not in other.within.heading)]


def _with_working(inquiry: Inquiry, figures: Figures, premise: list[Passage]) -> float:
    """Code has done the arithmetic, so the model is told the result and judges the rest."""
    noted = f"{inquiry.read_together(premise)} ({', '.join(figures.computed)})"
    entails = inquiry.judge_text(noted, figures.restated()).entails
    around = [*premise, *figures.shown_by]
    is_covered = (
        inquiry.relatedness(figures.shown_by[0]) if inquiry.is_translated else inquiry.shared_words(around)
    ) >= _COMPUTED_AND_COVERED
    says_more = has_cue("negation", inquiry.statement) or has_cue("cause", inquiry.statement)
    return max(entails, _SURE) if is_covered and not says_more else entails


def _odds(probability: float) -> float:
    """The log of the odds, within bounds at which the model's certainty still means something."""
    bounded = min(max(probability, 0.002), 0.998)
    return math.log(bounded / (1 - bounded))
