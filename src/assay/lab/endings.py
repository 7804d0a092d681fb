"""The two ways in which a project ends."""

from datetime import datetime

from sqlalchemy import Connection, update

from assay.lab import log, rules
from assay.lab.coins import escrow_of, pay
from assay.lab.jobs import close_job, open_job_of
from assay.lab.posts import add_post, put_on_plaza
from assay.lab.projects import change_project, get_project
from assay.lab.records import ACTIVE, Draft, Project
from assay.lab.society.sponsors import release_pledge
from assay.lab.teams import members_of, unseat
from assay.ledger.accounts import MINT
from assay.store.tables.lab import rounds


def publish(connection: Connection, project: Project, draft: Draft, now: datetime) -> None:
    """Store the report and return the stakes. Any but a commission goes on the plaza at once."""
    post = add_post(connection, "research", draft, project.language, now, project.id)
    change_project(connection, project.id, status="published", published_post_id=post.id, published_at=now)
    for member in members_of(connection, project.id):
        unseat(connection, member, "completed", rules.WHOLE_REFUND, now)
    log.record(connection, "published", now, project.id, post_id=post.id)
    if not project.commissioned:
        put_on_plaza(connection, project.id, now)


def abandon(
    connection: Connection,
    project_id: str,
    reason: str,
    now: datetime,
    refund_percent: int = rules.WHOLE_REFUND,
) -> None:
    """End an active project with no report, and empty its escrow."""
    project = get_project(connection, project_id)
    if project.status not in ACTIVE:
        return
    change_project(connection, project_id, status="abandoned", abandoned_for=reason, settled_at=now)
    if job := open_job_of(connection, project_id):
        close_job(connection, job, "failed", now, error=reason)
    unfinished = update(rounds).where(rounds.c.project_id == project_id, rounds.c.status != "completed")
    connection.execute(unfinished, {"status": "failed"})
    for member in members_of(connection, project_id):
        unseat(connection, member, "completed", refund_percent, now)
    if project.status == "recruiting":
        held = escrow_of(project_id)
        pay(connection, held, MINT, project.fee, now, reason="fee_forfeit", project_id=project_id)
    release_pledge(connection, project_id, now)
    log.record(connection, "abandoned", now, project_id, reason=reason)
