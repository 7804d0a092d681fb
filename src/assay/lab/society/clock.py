"""The clock: one idempotent `tick` does all that is due."""

from datetime import UTC, datetime

from sqlalchemy import Connection, func, select, update

from assay.lab import rules
from assay.lab.endings import abandon
from assay.lab.projects import find_projects
from assay.lab.records import Project
from assay.lab.rounds import kick_off
from assay.lab.society.extras import award_months
from assay.lab.society.lateness import enforce_time
from assay.lab.society.moments import start_of_day, start_of_week
from assay.lab.society.mondays import judge_pitch, open_week, ready_pitches
from assay.lab.society.proposals import IS_SOCIETYS
from assay.lab.society.reactions import react
from assay.lab.society.recruiting import answer_invitations, send_invitations
from assay.lab.society.settlement import run_polls
from assay.lab.society.surroundings import Surroundings
from assay.lab.society.trials import call_disputes, try_dispute
from assay.lab.teams import can_kick_off, members_of
from assay.store.database import Database
from assay.store.tables.lab import projects
from assay.store.tables.society import clock, outages

_STATE, _ADVANCE = select(clock), update(clock)
_IS_RECRUITING = (projects.c.status == "recruiting") & IS_SOCIETYS
_ANY_RECRUITING = select(projects.c.id).where(_IS_RECRUITING).limit(1)


def tick(database: Database, now: datetime, lab: Surroundings) -> None:
    """`now` is in the lab's time zone. What fell due while the clock was off happens now."""
    with database.write() as connection:
        state = connection.execute(_STATE).one()
        if state.ticked_at and now < state.ticked_at:
            return
        if state.ticked_at and now - state.ticked_at > lab.longest_gap:
            connection.execute(outages.insert(), {"began_at": state.ticked_at, "ended_at": now})
        connection.execute(_ADVANCE, {"ticked_at": now})
        enforce_time(connection, now)
        react(connection, now)
        run_polls(connection, now)
        award_months(connection, state.awarded_until, now)
        on_trial = call_disputes(connection, now)
        is_new_week = lab.is_living and (state.monday is None or state.monday < start_of_week(now))
    # What follows may run a model or fetch a feed, so each part has transactions of its own.
    for dispute in on_trial:
        try_dispute(database, dispute, lab.verify, now)
    trends = lab.trends() if is_new_week else ()
    with database.write() as connection:
        if is_new_week:
            open_week(connection, trends, lab.language, now)
        pitched = ready_pitches(connection, lab, now) if lab.is_living else []
    for pitch_id, proposal in pitched:
        judge_pitch(database, pitch_id, proposal, lab, now)
    with database.write() as connection:
        _form_teams(connection, lab, now)
        react(connection, now)


def started_today(connection: Connection, now: datetime) -> int:
    """How many projects that nobody asked for have kicked off since midnight."""
    running_or_done = projects.c.owner.is_(None), projects.c.kicked_off_at >= start_of_day(now)
    return connection.scalar(select(func.count()).where(*running_or_done)) or 0


def _form_teams(connection: Connection, lab: Surroundings, now: datetime) -> None:
    if not connection.scalar(_ANY_RECRUITING):
        return
    recruiting = find_projects(connection, _IS_RECRUITING)[::-1]
    left = max(0, lab.daily_projects - started_today(connection, now)) if lab.is_living else 0
    asked_for = [project for project in recruiting if project.owner]
    allowed = asked_for + [project for project in recruiting if not project.owner][:left]
    if lab.is_living and allowed:
        answer_invitations(connection, allowed, now)
        recruiting = find_projects(connection, _IS_RECRUITING)[::-1]
    may_start = {project.id for project in allowed}
    waiting = {it.id for it in recruiting if not _start_or_end(connection, it, it.id in may_start, now)}
    if lab.is_living and (open_teams := [project for project in allowed if project.id in waiting]):
        send_invitations(connection, open_teams, now)


def _start_or_end(connection: Connection, project: Project, may_start: bool, now: datetime) -> bool:
    """Whether a project's recruiting is over."""
    age = now.astimezone(UTC) - project.created_at
    if may_start and age >= rules.KICKOFF_AFTER and can_kick_off(members_of(connection, project.id)):
        kick_off(connection, project.id, now)
    elif age >= rules.RECRUITING_ENDS_AFTER:
        abandon(connection, project.id, "no_team", now)
    else:
        return False
    return True
