"""Closing a vote: the grade, and the pay."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, bindparam, select, update

from assay.lab import log, rules
from assay.lab.coins import escrow_of, pay, wallet_of
from assay.lab.projects import change_project, get_project
from assay.lab.records import Member
from assay.lab.society.badges import holders_of, review_badges
from assay.lab.society.episodes import rank_publication
from assay.lab.society.formulas import final_score, grade_of, pool_of, shares_of
from assay.lab.society.opinions import canvass
from assay.lab.society.sponsors import release_pledge, sponsor_of
from assay.lab.teams import members_of
from assay.ledger.accounts import MINT
from assay.store.tables.lab import projects
from assay.store.tables.society import polls

_OPEN = select(polls).where(polls.c.pool.is_(None)).order_by(polls.c.closes_at, polls.c.project_id)
_SETTLED_SCORES = select(projects.c.final_score).where(
    projects.c.status == "published",
    projects.c.category == bindparam("category"),
    projects.c.grade.is_not(None),
)


def run_polls(connection: Connection, now: datetime) -> None:
    """Hear the citizens, and settle the votes that have ended, in the order in which they ended."""
    for poll in connection.execute(_OPEN).all():
        if not poll.canvassed and poll.closes_at - rules.VOTING_LASTS + rules.CITIZENS_VOTE_AFTER <= now:
            canvass(connection, poll.project_id, now)
        if poll.closes_at <= now:
            _settle(connection, poll.project_id, now)


def _settle(connection: Connection, project_id: str, now: datetime) -> None:
    project, team = get_project(connection, project_id), members_of(connection, project_id)
    poll = connection.execute(select(polls).where(polls.c.project_id == project_id)).one()
    score = final_score(project.upvotes, project.downvotes, poll.skips)
    grade = grade_of(score, connection.scalars(_SETTLED_SCORES, {"category": project.category}).all())
    pool = pool_of(project.category, grade, project.upvotes - project.downvotes)
    # Dated by the end of the vote, so that a late clock does not move it into another month.
    change_project(connection, project_id, final_score=score, grade=grade, settled_at=poll.closes_at)
    connection.execute(update(polls).where(polls.c.project_id == project_id), {"pool": pool})
    for member, earned in zip(team, _pay_team(connection, project_id, team, pool, now), strict=True):
        log.notify(connection, member.citizen_id, "paid", now, project_id, grade=grade, amount=earned)
    rank_publication(connection, project_id, grade)
    review_badges(connection, [member.citizen_id for member in team], now)


def _pay_team(
    connection: Connection, project_id: str, team: Sequence[Member], pool: int, now: datetime
) -> list[int]:
    """Pay the pool and whatever matches it. Returns what each member got."""
    ids = [member.citizen_id for member in team]
    shares = shares_of(pool, [member.role for member in team])
    editors = holders_of(connection, "best_editor", [it.citizen_id for it in team if it.role == "editor"])
    payments = [
        ("pool", MINT, shares),
        ("editor_bonus", MINT, [rules.BEST_EDITOR_BONUS * (citizen_id in editors) for citizen_id in ids]),
    ]
    if holders_of(connection, "lighthouse", ids):
        payments.append(("lighthouse_match", MINT, shares))
    if sponsor_of(connection, project_id):
        payments.append(("sponsor_match", escrow_of(project_id), shares))
        release_pledge(connection, project_id, now, paid=sum(shares))
    for reason, source, amounts in payments:
        for citizen_id, amount in zip(ids, amounts, strict=True):
            if amount:
                purse = wallet_of(citizen_id)
                pay(
                    connection,
                    source,
                    purse,
                    amount,
                    now,
                    reason=reason,
                    project_id=project_id,
                    to_whom=citizen_id,
                )
    return [sum(column) for column in zip(*(amounts for _, _, amounts in payments), strict=True)]
