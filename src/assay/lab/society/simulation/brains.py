"""Scripted brains. They only answer jobs, and now and then leave a team: all else is the lab's own doing."""

from collections.abc import Mapping
from datetime import datetime
from random import Random

from sqlalchemy import Connection

from assay.lab import log, rules
from assay.lab.jobs import IS_OPEN, close_job, find_jobs, open_job_of
from assay.lab.projects import get_project
from assay.lab.records import Job, Outcome
from assay.lab.rounds import finish_round, withdraw
from assay.lab.society.extras import team_ids
from assay.lab.society.pitching import PitchBrief, think_of_pitch
from assay.lab.society.simulation.characters import Character
from assay.lab.society.simulation.drafts import CLAIMS, PARTS, Manuscript, draft_of, invent_sentences

_BRAIN = "scripted"
_GIVES_IN = 0.25  # the chance that a citizen with a bad habit follows it, given the occasion
_CITES = 0.3
_RECENT = 20  # reports, among which a team finds one to cite or to copy


class ScriptedBrains:
    """Every citizen's brain. With more care, a citizen finds more and gets less wrong."""

    def __init__(self, characters: Mapping[str, Character], luck: Random) -> None:
        self._characters = characters
        self._luck = luck
        self._due: dict[str, datetime] = {}
        self._in_hand: dict[str, Manuscript] = {}
        self.published: list[tuple[str, Manuscript]] = []

    def work_until(self, connection: Connection, now: datetime) -> None:
        """Answer every job that its citizen would have finished by now, each at its own time."""
        earlier = self.published[-_RECENT:]
        for first in find_jobs(connection, IS_OPEN):
            job: Job | None = first
            while job and (due := self._due_time(job)) <= now:
                if job.project_id is None:
                    pitch = think_of_pitch(PitchBrief.model_validate(job.input), None)
                    close_job(connection, job, "done", due, result=pitch.model_dump(mode="json"))
                    break
                self._do_round(connection, job, job.project_id, earlier, due)
                job = open_job_of(connection, job.project_id)

    def _due_time(self, job: Job) -> datetime:
        if job.id not in self._due:
            self._due[job.id] = job.created_at + self._characters[job.citizen_id].time_for_a_job(self._luck)
        return self._due[job.id]

    def _do_round(
        self,
        connection: Connection,
        job: Job,
        project_id: str,
        earlier: list[tuple[str, Manuscript]],
        now: datetime,
    ) -> None:
        me, luck = self._characters[job.citizen_id], self._luck
        if job.number == rules.GATHER:
            self._in_hand[project_id] = Manuscript()
        work = self._in_hand[project_id]
        if job.number == rules.GATHER:
            if me.forges and luck.random() < _GIVES_IN:
                log.record(connection, "forged_passages", now, project_id, job.citizen_id, ids=["p999"])
            finish_round(connection, job, self._gather(me, work), now)
            return
        if job.number == rules.REVIEW:
            self._review(connection, job, project_id, earlier, now)
            return
        if job.number == rules.ANALYZE:
            work.wrong = self._count(CLAIMS, 0.5 * (1 - me.care))
        elif job.number == rules.VERIFY:
            if found := self._count(work.wrong, 0.1 + 0.8 * me.care):
                work.wrong -= found
                log.record(connection, "errors_found", now, project_id, job.citizen_id, count=found)
        else:
            work.wrong += self._count(CLAIMS - work.wrong, 0.35 * (1 - me.care))
            copies = earlier and me.copies and luck.random() < _GIVES_IN
            work.sentences = (
                luck.choice(earlier)[1].sentences if copies else invent_sentences(CLAIMS - work.wrong, luck)
            )
        finish_round(connection, job, Outcome(output={}, quality=work.kept, brain=_BRAIN), now)

    def _gather(self, me: Character, work: Manuscript) -> Outcome:
        work.answered = self._count(PARTS, 0.45 + 0.55 * me.care)
        work.sources = 1 + self._count(7, me.care)
        parts = [{"facts": [f"p{part + 1}"] * (part < work.answered)} for part in range(PARTS)]
        return Outcome(
            output={"data_collected": {"sub_questions": parts}},
            quality=work.quality,
            brain=_BRAIN,
            then="next" if work.answered else "no_evidence",
        )

    def _review(
        self,
        connection: Connection,
        job: Job,
        project_id: str,
        earlier: list[tuple[str, Manuscript]],
        now: datetime,
    ) -> None:
        work, luck = self._in_hand[project_id], self._luck
        for citizen_id in team_ids(connection, project_id):
            if (
                citizen_id != job.citizen_id
                and self._characters[citizen_id].quits
                and luck.random() < _GIVES_IN / 4
            ):
                withdraw(connection, project_id, citizen_id, now)
                break
        outcome = Outcome(output={}, quality=work.quality, brain=_BRAIN, then="revise")
        if is_approved := work.quality >= 0.2 + 0.5 * self._characters[job.citizen_id].care:
            project = get_project(connection, project_id)
            read = luck.sample(earlier, min(3, len(earlier))) if luck.random() < _CITES else []
            cites = [max(read, key=lambda it: it[1].quality)[0]] if read else []
            draft = draft_of(project.title, work, cites, fiction=project.category == "creative")
            outcome = outcome.model_copy(update={"then": "approve", "draft": draft})
        if finish_round(connection, job, outcome, now) and is_approved:
            self.published.append((project_id, work))

    def _count(self, tries: int, chance: float) -> int:
        return sum(self._luck.random() < chance for _ in range(tries))
