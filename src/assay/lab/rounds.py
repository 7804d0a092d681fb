"""Taking a project from kickoff through its rounds. What a round says is judged elsewhere."""

from collections import Counter
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, select, update

from assay.errors import ConflictError
from assay.lab import log, rules
from assay.lab.coins import escrow_of, pay, wallet_of
from assay.lab.endings import abandon, publish
from assay.lab.jobs import add_job, close_job, lease_job, open_job_of
from assay.lab.projects import change_project, get_project
from assay.lab.records import ACTIVE, Job, Json, Outcome, Round
from assay.lab.teams import can_kick_off, choose_worker, members_of, unseat
from assay.store.tables.lab import jobs, rounds

_PAST = select(*jobs.c["citizen_id", "cycle", "number", "status"]).where(
    jobs.c.project_id == bindparam("project")
)
_ADD = rounds.insert()
_CHANGE = update(rounds).filter_by(
    project_id=bindparam("of_project"), cycle=bindparam("of_cycle"), number=bindparam("of_number")
)


def rounds_of(connection: Connection, project_id: str) -> list[Round]:
    """Every round so far, in order."""
    query = select(rounds).where(rounds.c.project_id == project_id).order_by(rounds.c.cycle, rounds.c.number)
    return [Round.model_validate(row) for row in connection.execute(query).mappings()]


def kick_off(connection: Connection, project_id: str, now: datetime) -> None:
    """Start the deadline and the first round, and return the proposer's fee."""
    project = get_project(connection, project_id)
    if project.status != "recruiting":
        raise ConflictError("lab.not_recruiting")
    if not can_kick_off(members_of(connection, project_id)):
        raise ConflictError("lab.roles_missing")
    deadline = now + timedelta(days=rules.CATEGORIES[project.category].days)
    change_project(connection, project_id, kicked_off_at=now, deadline=deadline)
    if project.proposer_agent_id:
        held, purse = escrow_of(project_id), wallet_of(project.proposer_agent_id)
        pay(connection, held, purse, project.fee, now, reason="fee_refund", project_id=project_id)
    log.record(connection, "kicked_off", now, project_id)
    _assign(connection, project_id, 1, rules.GATHER, now)


def start_round(connection: Connection, job: Job, now: datetime, given: Json | None = None) -> Job:
    """Lease an open round's job, and note what its brain is given."""
    _change_round(connection, job, status="in_progress", started_at=now, input=given)
    log.record(connection, "round_started", now, job.project_id, job.citizen_id, **_place(job))
    return lease_job(connection, job, now)


def finish_round(connection: Connection, job: Job, outcome: Outcome, now: datetime) -> bool:
    """Store a round and do what follows from it. False, and nothing changes, if its job had ended."""
    if not (job.project_id and job.cycle and job.number and close_job(connection, job, "done", now)):
        return False
    stored = outcome.model_dump(mode="json", exclude={"then", "draft"})
    _change_round(connection, job, status="completed", completed_at=now, **stored)
    said = {name: outcome.output.get(name, "") for name in ("summary", "dialogue")}
    log.record(connection, "round_completed", now, job.project_id, job.citizen_id, **_place(job), **said)
    if outcome.then in ("no_evidence", "no_model"):
        abandon(connection, job.project_id, outcome.then, now)
    elif job.number < rules.REVIEW:
        _assign(connection, job.project_id, job.cycle, job.number + 1, now)
    elif outcome.then == "approve" and outcome.draft:
        publish(connection, get_project(connection, job.project_id), outcome.draft, now)
    elif job.cycle > rules.MOST_REVISIONS:
        abandon(connection, job.project_id, "rejected", now)
    else:
        _assign(connection, job.project_id, job.cycle + 1, rules.GATHER, now)
    return True


def fail_round(connection: Connection, job: Job, error: str, now: datetime) -> bool:
    """A brain gave up. The round is offered again, in the end to a stand-in. False if its job had ended."""
    if not (job.project_id and job.cycle and job.number):
        return False
    if not close_job(connection, job, "failed", now, error=error):
        return False
    log.record(connection, "round_failed", now, job.project_id, job.citizen_id, **_place(job))
    _assign(connection, job.project_id, job.cycle, job.number, now)
    return True


def withdraw(
    connection: Connection, project_id: str, citizen_id: str, now: datetime, *, evicted: bool = False
) -> None:
    """Take a member out. Their round goes to a stand-in, and a started team left too small is abandoned."""
    project, team = get_project(connection, project_id), members_of(connection, project_id)
    member = next((member for member in team if member.citizen_id == citizen_id), None)
    if member is None or project.status not in ACTIVE:
        raise ConflictError("lab.not_a_member")
    is_early = project.status == "recruiting"
    unseat(connection, member, "withdrawn", rules.WHOLE_REFUND if is_early else rules.HALF_REFUND, now)
    kind = "evicted" if evicted else "withdrew"
    log.record(connection, kind, now, project_id, citizen_id, during=project.status)
    job = open_job_of(connection, project_id)
    if not is_early and len(team) - 1 < rules.SMALLEST_TEAM:
        abandon(connection, project_id, "team_too_small", now)
    elif job and job.cycle and job.number and job.citizen_id == citizen_id:
        close_job(connection, job, "failed", now, error=kind)
        _assign(connection, project_id, job.cycle, job.number, now)


def _assign(connection: Connection, project_id: str, cycle: int, number: int, now: datetime) -> None:
    """Offer a round, for the first time or again."""
    past = connection.execute(_PAST, {"project": project_id}).all()
    done = [it for it in past if it.status == "done"]
    tried = [it for it in past if (it.cycle, it.number) == (cycle, number)]
    failures = Counter(it.citizen_id for it in tried)
    barred = {citizen for citizen, count in failures.items() if count >= rules.MOST_FAILURES}
    if number == rules.VERIFY:
        barred |= {job.citizen_id for job in done if (job.cycle, job.number) == (cycle, rules.ANALYZE)}
    taken = Counter(job.citizen_id for job in done)
    worker = choose_worker(members_of(connection, project_id), number, taken, barred)
    if worker is None:
        abandon(connection, project_id, "nobody_able", now)
        return
    place = {"project_id": project_id, "cycle": cycle, "number": number}
    job = add_job(connection, rules.ROUNDS[number - 1], worker.citizen_id, now, **place)
    if worker.citizen_id in failures:
        _change_round(connection, job, status="pending")  # failing does not restart a citizen's lateness
        return
    if tried:
        connection.execute(delete(rounds).filter_by(**place))
    row = {"type": job.type, "citizen_id": worker.citizen_id, "status": "pending", "problems": []}
    connection.execute(_ADD, place | row | {"assigned_at": now})
    status = "review_pending" if number == rules.REVIEW else "in_progress"
    change_project(connection, project_id, status=status, cycle=cycle)
    stand_in = worker.role != rules.ROLES[number - 1]
    log.record(
        connection, "round_assigned", now, project_id, job.citizen_id, **_place(job), stand_in=stand_in
    )


def _place(job: Job) -> Json:
    return {"cycle": job.cycle, "number": job.number, "type": job.type}


def _change_round(connection: Connection, job: Job, **values: object) -> None:
    here = {"of_project": job.project_id, "of_cycle": job.cycle, "of_number": job.number}
    connection.execute(_CHANGE, values | here)
