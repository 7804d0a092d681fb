"""Rounds 2 to 5: choose the answer, work out the changes, lay the quotations out, and look for gaps."""

from collections.abc import Iterator, Sequence

from assay.lab import rules
from assay.lab.research.briefs import Brief
from assay.lab.research.outputs import (
    Analysed,
    Analysis,
    Calculation,
    Document,
    Edited,
    Finding,
    Review,
    Reviewed,
    Section,
)
from assay.lab.research.passages import Fact
from assay.lab.research.questions import read_question, split_question, with_subject_of
from assay.lab.research.series import find_change
from assay.lab.research.sides import side_of
from assay.lab.research.sums import literal
from assay.language.quantities import find_quantities
from assay.language.sentences import split_sentences
from assay.messages import say

_AS_GOOD = 0.9  # of the best passage's relevance, for a second one to share the answer
_MOST_SUMS = 3


def analyse(brief: Brief) -> Analysed:
    """Every gathered passage is a finding as it stands."""
    facts, answer = brief.facts, _answer(brief)
    findings = [
        Finding(text=fact.text[:2_500], passages=[name], answers=name in answer)
        for name, fact in facts.items()
    ]
    sums = [calculation for fact in facts.values() for calculation in _changes(fact)]
    return Analysed(analysis=Analysis(findings=findings[:40], calculations=sums[:_MOST_SUMS]))


def edit(brief: Brief) -> Edited:
    """The answer, then each sub-question's other passages, source by source."""
    language, facts = brief.project.language, brief.facts
    conflicts = brief.earlier(rules.VERIFY, "verification")["conflicts"]
    disputed = {name for conflict in conflicts for name in conflict["passages"]}
    # A disputed figure stands beside its rival. If it is the answer itself, the answer shows both.
    first, *others = _answer(brief)
    rivals = [
        name for conflict in conflicts if first in conflict["passages"] for name in conflict["passages"]
    ]
    answer = list(dict.fromkeys([first, *rivals, *(name for name in others if name not in disputed)]))
    sections = [
        Section(
            heading=say("research.heading_answer", language), content=_quoted([facts[it] for it in answer])
        )
    ]
    used = {*answer, *disputed}
    limits = []
    for asked in brief.sub_questions:
        rest = [facts[name] for name in asked["facts"] if name not in used]
        used.update(asked["facts"])
        limits += [fact for fact in rest if side_of(fact.text) == "limits"]
        is_whole = asked["question"] == brief.project.title
        if rest := [fact for fact in rest if fact not in limits]:
            heading = say("research.heading_more", language) if is_whole else asked["question"]
            sections.append(Section(heading=heading, content=_quoted(_by_source(rest))))
    if limits:
        sections.append(
            Section(heading=say("research.heading_unknown", language), content=_quoted(_by_source(limits)))
        )
    return Edited(final_document=Document(title=brief.project.title, sections=sections[:16]))


def review(brief: Brief) -> Reviewed:
    """Send the team back once, if a part has no answer and other words might find a new source."""
    language, parts = brief.project.language, split_question(brief.project.title)
    unanswered = [it["question"] for it in brief.sub_questions if not it["facts"]]
    first = read_question(parts[0])
    gaps = [with_subject_of(first, read_question(part)).keywords for part in unanswered][:4]
    # The sources at hand have been searched for these very words.
    may_find_more = not (brief.earlier(rules.GATHER, "data_collected") or {}).get("offline")
    gate = brief.earlier(rules.EDIT, "gate") or {"facts": 0, "removed": [], "sources": 0}
    weaknesses = [say("research.unknown_part", language, question=part)[:600] for part in unanswered]
    if gate["sources"] == 1:
        weaknesses.append(say("research.unknown_one_source", language))
    answered = 1 - len(unanswered) / max(1, len(brief.sub_questions))
    kept = gate["facts"] / max(1, gate["facts"] + len(gate["removed"]))
    score = round(50 * answered + 30 * kept + 5 * min(4, gate["sources"]))
    return Reviewed(
        decision="REVISE" if any(gaps) and may_find_more and brief.project.cycle == 1 else "APPROVE",
        review=Review(
            strengths=[say("research.strength", language, facts=gate["facts"], sources=gate["sources"])],
            weaknesses=weaknesses[:12],
            overall_score=score,
            expected_rating="A" if score >= 95 else "B" if score >= 70 else "C",
            gaps=gaps,
        ),
    )


def _answer(brief: Brief) -> list[str]:
    """The ids of the passages that open the report."""
    facts, parts = brief.facts, split_question(brief.project.title)
    asked = [it for it in brief.sub_questions if it["facts"]]
    own = [it for it in asked if it["question"] in parts] or asked[:3]
    answer = []
    for question in own:
        best, *rest = (facts[name] for name in question["facts"])
        if read_question(question["question"]).is_broad:
            answer += [best.id, *(fact.id for fact in rest[: 2 if len(own) == 1 else 1])]
        else:
            equals = [fact.id for fact in rest if fact.relevance >= _AS_GOOD * best.relevance]
            answer += [best.id, *equals[: len(own) == 1]]
    return list(dict.fromkeys(answer))


def _changes(fact: Fact) -> Iterator[Calculation]:
    """The size of a change whose sentence gives only its two ends."""
    for span in split_sentences(fact.text):
        sentence = span.of(fact.text)
        change = find_change(sentence)
        if change is None:
            continue
        old, new = (
            literal(quantity.value if quantity.kind != "measure" else quantity.written) for quantity in change
        )
        is_share = change[0].kind == "percent"
        sizes = ("points",) if is_share else ("percent", "multiple")
        is_one_unit = change[0].value * change[1].written == change[1].value * change[0].written
        if (is_one_unit or change[0].kind != "measure") and not any(
            it.kind in sizes for it in find_quantities(sentence)
        ):
            expression = f"{new} - {old}" if is_share else f"({new} - {old}) / {old} * 100"
            yield Calculation(expression=expression, passages=[fact.id])


def _by_source(facts: Sequence[Fact]) -> list[Fact]:
    """The source of the best passage first, and each source's passages in its own order."""
    order = list(dict.fromkeys(fact.snapshot for fact in facts))
    return sorted(facts, key=lambda fact: (order.index(fact.snapshot), fact.start))


def _quoted(facts: Sequence[Fact]) -> str:
    return "\n\n".join(f"> {fact.text} [{fact.id}]" for fact in facts)[:12_000]
