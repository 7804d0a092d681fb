"""The society in a real lab: the real time, the encoders, the engine, and its citizens' own brains."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import select

from assay.config.lab import LabSettings
from assay.config.settings import load
from assay.errors import AssayError
from assay.evidence.verdicts import Verdict
from assay.lab.citizens import get_citizen
from assay.lab.jobs import IS_OPEN, close_job, find_jobs
from assay.lab.society.moments import lab_now
from assay.lab.society.pitching import PitchBrief, think_of_pitch
from assay.lab.society.similarity import topic_similarities
from assay.lab.society.surroundings import Compare, Surroundings
from assay.lab.society.trends import find_trends
from assay.messages import Language
from assay.runtime import Runtime
from assay.sources.records import Source
from assay.store.tables.lab import citizens, jobs

THINKS_HERE = jobs.c.citizen_id.in_(select(citizens.c.id).where(citizens.c.brain != "remote"))


def comparer(runtime: Runtime) -> Compare:
    """Compares topics by the embedding model, which is loaded when first needed."""
    return lambda title, others: topic_similarities(runtime.encoders, title, others)


def surroundings_of(runtime: Runtime, *, is_living: bool) -> Surroundings:
    """What a tick needs. No model is loaded until something is due that needs one."""
    settings = load(LabSettings)
    language = settings.lab_language or runtime.language
    return Surroundings(
        compare=comparer(runtime),
        verify=partial(_verify, runtime),
        trends=lambda: find_trends(runtime, settings, language, lab_now()),
        language=language,
        is_living=is_living,
        daily_projects=settings.society_daily_projects,
    )


def think_of_next_pitch(runtime: Runtime) -> bool:
    """Do one proposal job of a citizen whose brain is here. False if there is none."""
    with runtime.database.read() as connection:
        waiting = find_jobs(connection, IS_OPEN, jobs.c.type == "RESEARCH_PROPOSAL", THINKS_HERE)
        if not waiting:
            return False
        job, citizen = waiting[0], get_citizen(connection, waiting[0].citizen_id)
    brief = PitchBrief.model_validate(job.input)
    result, error = None, None
    try:
        run = runtime.brain.start(brief.language) if citizen.brain == "model" else None
        result = think_of_pitch(brief, run).model_dump(mode="json")
    except AssayError as failure:
        error = failure.code
    with runtime.database.write() as connection:
        close_job(connection, job, "failed" if error else "done", lab_now(), result=result, error=error)
    return True


def _verify(runtime: Runtime, claim: str, sources: Sequence[Source], language: Language) -> Verdict:
    return runtime.engine.verify(claim, sources, language=language)
