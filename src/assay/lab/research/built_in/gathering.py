"""Round 1: sort what was found under the questions that it answers."""

from collections.abc import Sequence

from assay.lab.research.briefs import Brief
from assay.lab.research.cues import shows
from assay.lab.research.excerpts import leans_back
from assay.lab.research.outputs import Collected, Gathered, SubQuestion
from assay.lab.research.passages import Fact
from assay.lab.research.questions import split_question
from assay.lab.research.series import find_change
from assay.lab.research.sides import figures_in, is_measured_change, side_of
from assay.language.cues import has_cue
from assay.language.directions import find_directions
from assay.language.quantities import find_quantities
from assay.language.words import coverage, find_words, word_keys
from assay.messages import say

# The sides of a subject in the order of a report, with the most that each may quote.
_ROOM = {"results": 7, "costs": 3, "opinion": 3, "problems": 4, "plans": 3, "limits": 4}
_MOST_FIGURES_IN_A_HEADLINE = 4
_SAME_WORDS = 0.8


def gather(brief: Brief) -> Gathered:
    """Each part of the question, and for a broad one the sides of its subject."""
    parts = split_question(brief.project.title)
    searches = {search.query: search for search in brief.searches}
    gaps = [search for search in brief.searches if search.query not in parts]
    taken: list[Fact] = []

    def take(facts: Sequence[Fact], most: int) -> list[str]:
        start = len(taken)
        for fact in facts:
            is_clear = not leans_back(fact.text) or fact is facts[0]
            if len(taken) - start < most and is_clear and not any(_repeats(fact, it) for it in taken):
                taken.append(fact)
        return [fact.id for fact in taken[start:]]

    found = {}
    for part in parts:
        found[part] = searches[part].facts if part in searches else ()
        if not found[part] and gaps:  # the review's searches are in the order of the unanswered parts
            found[part] = gaps.pop(0).facts
    broad = [part for part in parts if part in searches and searches[part].is_broad and found[part]]
    # Every part gets its answer before any takes a second passage.
    chosen = {part: take(found[part], 1) for part in parts if part not in broad}
    for part in parts:
        chosen[part] = chosen.get(part, []) + (
            take(_headlines(found[part]), 3) if part in broad else take(found[part], 9)
        )
    # One passage may answer two parts.
    questions = [
        SubQuestion(question=part, facts=chosen[part] or [it.id for it in found[part][:1]]) for part in parts
    ]
    for side, room in _ROOM.items():
        facts = [fact for part in broad for fact in found[part] if (side_of(fact.text) or "results") == side]
        if ids := take(facts, room):
            questions.append(
                SubQuestion(question=say(f"research.ask_{side}", brief.project.language), facts=ids)
            )
    return Gathered(data_collected=Collected(sub_questions=questions))


def _headlines(facts: Sequence[Fact]) -> list[Fact]:
    """A source's conclusion, the chief measured change, and the weightiest thing on the other side."""
    results = [fact for fact in facts if side_of(fact.text) == "results"]
    verdicts = [fact for fact in results if shows("verdict", fact.text)]
    # A second source's conclusion may differ.
    verdicts = verdicts[:1] + [fact for fact in verdicts if fact.snapshot != verdicts[0].snapshot][:1]
    measured = [fact for fact in results if fact not in verdicts and is_measured_change(fact.text)]
    measured = [fact for fact in measured if len(figures_in(fact.text)) <= _MOST_FIGURES_IN_A_HEADLINE]
    measured.sort(key=lambda fact: find_change(fact.text) is None or has_cue("negation", fact.text))
    against = [fact for fact in facts if side_of(fact.text) in ("problems", "costs")]
    against = [fact for fact in against if figures_in(fact.text) or shows("opposition", fact.text)]
    return (
        [*([*verdicts[:1], *measured[:1], *verdicts[1:]] or results[:2])[:2], *(against or verdicts[1:])[:1]]
        if results
        else list(facts[:2])
    )


def _repeats(fact: Fact, earlier: Fact) -> bool:
    if fact.overlaps(earlier):
        return True
    figures, known = ({quantity.value for quantity in find_quantities(it.text)} for it in (fact, earlier))
    is_denial = has_cue("negation", fact.text) != has_cue("negation", earlier.text)
    is_opposite = {it.rising for it in find_directions(fact.text)} != {
        it.rising for it in find_directions(earlier.text)
    }
    is_said = coverage(find_words(fact.text), word_keys(earlier.text)) >= _SAME_WORDS
    return is_said and figures <= known and not is_denial and not is_opposite
