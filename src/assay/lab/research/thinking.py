"""A brain's part of a round: a model's if one is given, and else the built-in brain's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel, Field

from assay.brain.asking import BrainRun
from assay.brain.requests import Prompt, Request, Validator
from assay.brain.validators import known_ids, right_language
from assay.config.models import ModelLabel
from assay.lab import rules
from assay.lab.research.briefs import Brief
from assay.lab.research.built_in.gathering import gather
from assay.lab.research.built_in.writing import analyse, edit, review
from assay.lab.research.documents import CITATION
from assay.lab.research.outputs import Analysed, Edited, Gathered, Line, Remarks, Reviewed, Verified
from assay.lab.research.passages import Search

Searcher = Callable[[Sequence[str]], list[Search]]
Output = TypeVar("Output", bound=BaseModel)

WRITER = ModelLabel.QUALITY
MOST_SEARCHES = 5


class _Plan(BaseModel):
    searches: list[Line] = Field(max_length=MOST_SEARCHES)


def think(kind: rules.RoundType, brief: Brief, run: BrainRun | None, search: Searcher) -> Remarks:
    """A round's output, still unchecked."""
    asker = _Asker(run, brief)
    if brief.project.category == "creative":
        return asker.story() if kind == "RESEARCH_EDIT" else _idle(kind)
    steps: dict[rules.RoundType, Callable[[], Remarks]] = {
        "RESEARCH_GATHER": lambda: asker.gather(search),
        "RESEARCH_ANALYZE": asker.analyse,
        "RESEARCH_VERIFY": asker.verify,
        "RESEARCH_EDIT": asker.edit,
        "RESEARCH_REVIEW": asker.review,
    }
    return steps[kind]()


def _idle(kind: rules.RoundType) -> Remarks:
    """Fiction has nothing to gather or check."""
    outputs: dict[rules.RoundType, Remarks] = {
        "RESEARCH_GATHER": Gathered.model_validate({"data_collected": {"sub_questions": []}}),
        "RESEARCH_ANALYZE": Analysed.model_validate({"analysis": {"findings": []}}),
        "RESEARCH_REVIEW": Reviewed(decision="APPROVE"),
    }
    return outputs.get(kind, Verified())


class _Asker:
    def __init__(self, run: BrainRun | None, brief: Brief) -> None:
        self._run = run
        self._brief = brief
        self._passages = {name: f"({fact.source}) {fact.text}" for name, fact in brief.facts.items()}

    def gather(self, search: Searcher) -> Gathered:
        brief = self._brief
        plan = self._ask("plan", _Plan, lambda: _Plan(searches=[]), label=ModelLabel.FAST, tokens=400)
        searched = [found.query for found in brief.searches]
        more = [query for query in plan.searches if query and query not in searched]
        searches = [*brief.searches, *(search(more) if more else ())]
        self._passages = {
            fact.id: f"({fact.source}) {fact.text}" for found in searches for fact in found.facts
        }
        if not self._passages:
            return gather(brief)
        validators: list[Validator[Gathered]] = [
            known_ids(lambda it: (name for asked in it.data_collected.sub_questions for name in asked.facts)),
            right_language(lambda it: (asked.question for asked in it.data_collected.sub_questions)),
        ]
        return self._ask("gather", Gathered, lambda: gather(brief), validators=validators)

    # From here on, an invented id or figure is not sent back for repair: the gate cuts it, and lists it.
    def analyse(self) -> Analysed:
        inputs = {"sub_questions": _lines(asked["question"] for asked in self._brief.sub_questions)}
        return self._ask("analyse", Analysed, lambda: analyse(self._brief), inputs, tokens=3_000)

    def verify(self) -> Verified:
        findings = self._brief.earlier(rules.ANALYZE, "analysis")["findings"]
        inputs = {"findings": _lines(finding["text"] for finding in findings)}
        return self._ask("verify", Verified, Verified, inputs, label=ModelLabel.FAST, tokens=700)

    def edit(self) -> Edited:
        brief = self._brief
        checked = brief.earlier(rules.VERIFY, "verification")["facts_checked"]
        inputs = {
            "sub_questions": _lines(asked["question"] for asked in brief.sub_questions),
            "verified_findings": _lines(it["claim"] for it in checked if it["status"] == "verified"),
            "recommendations": _lines(brief.earlier(rules.ANALYZE, "analysis")["recommendations"]),
        }
        return self._ask(
            "edit", Edited, lambda: edit(brief), inputs, validators=[right_language(_prose)], tokens=3_500
        )

    def review(self) -> Reviewed:
        gate = self._brief.earlier(rules.EDIT, "gate")
        unanswered = (asked["question"] for asked in self._brief.sub_questions if not asked["facts"])
        inputs = {"report": gate["markdown"], "unanswered": _lines(unanswered)}
        self._passages = {}
        return self._ask("review", Reviewed, lambda: review(self._brief), inputs, tokens=900)

    def story(self) -> Edited:
        nothing = Edited.model_validate({"final_document": {"title": "", "sections": []}})
        return self._ask("story", Edited, lambda: nothing, validators=[right_language(_prose)], tokens=4_000)

    def _ask(
        self,
        name: str,
        schema: type[Output],
        fallback: Callable[[], Output],
        inputs: Mapping[str, str] | None = None,
        *,
        validators: Sequence[Validator[Output]] = (),
        label: ModelLabel = WRITER,
        tokens: int = 1_500,
    ) -> Output:
        if self._run is None:
            return fallback()
        project, me = self._brief.project, self._brief.my_profile
        given = {
            "question": project.title,
            "details": project.description,
            "you": f"{me.name}: {me.personality}",
        }
        request = Request(
            label=label,
            prompt=Prompt("assay.lab.research", name),
            language=project.language,
            subject=me.role,
            values={"revisions_left": rules.MOST_REVISIONS + 1 - project.cycle},
            inputs={key: text for key, text in (given | dict(inputs or {})).items() if text},
            passages=self._passages,
            max_output_tokens=tokens,
        )
        return self._run.ask(request, schema, validators=validators, fallback=fallback).value


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(f"- {text}" for text in texts)


def _prose(edited: Edited) -> list[str]:
    """Quotations stay in their own language."""
    lines = (line for it in edited.final_document.sections for line in (it.heading, *it.content.splitlines()))
    return [CITATION.sub("", line) for line in lines if not line.startswith(">")]
