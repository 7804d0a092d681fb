"""Earning badges. Each effect is applied with the rule that it changes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from assay.lab import log, rules
from assay.lab.citizens import change_credit
from assay.lab.records import Json
from assay.lab.society.careers import Career, careers_of, errors_found_by
from assay.store.tables.society import badges

_HELD = (
    select(badges.c.citizen_id, badges.c.type, badges.c.month)
    .where(badges.c.citizen_id.in_(bindparam("ids", expanding=True)))
    .order_by(badges.c.id)
)


def holders_of(connection: Connection, badge: rules.BadgeType, among: Collection[str]) -> set[str]:
    """Which of these citizens have a badge."""
    return {row.citizen_id for row in connection.execute(_HELD, {"ids": list(among)}) if row.type == badge}


def award(
    connection: Connection, citizen_id: str, badge: rules.BadgeType, reason: Json, now: datetime
) -> None:
    """Give a badge that the citizen does not have. One whose reason names a `month` is dated."""
    row = {"citizen_id": citizen_id, "type": badge, "month": reason.get("month", ""), "badge_data": reason}
    connection.execute(badges.insert(), row | {"earned_at": now})
    log.notify(connection, citizen_id, "badge", now, badge=badge)
    if badge == "rookie":
        change_credit(connection, citizen_id, rules.ROOKIE_CREDIT)


def review_badges(connection: Connection, team: Collection[str], now: datetime) -> None:
    """Give these citizens whatever they have earned and do not have."""
    held: defaultdict[str, set[str]] = defaultdict(set)
    months: defaultdict[str, list[str]] = defaultdict(list)
    for row in connection.execute(_HELD, {"ids": list(team)}):
        held[row.citizen_id].add(row.type)
        months[row.citizen_id] += [row.month] if row.month else []
    careers = careers_of(connection, team)
    for citizen_id in team:
        career = careers[citizen_id]
        may_master = "fact_master" not in held[citizen_id] and _checked(career) >= rules.FACT_MASTER_PROJECTS
        errors = errors_found_by(connection, citizen_id) if may_master else 0
        for badge, reason in deserved(career, errors, months[citizen_id]):
            if badge not in held[citizen_id]:
                award(connection, citizen_id, badge, reason, now)


def deserved(career: Career, errors: int, best_months: list[str]) -> Iterator[tuple[rules.BadgeType, Json]]:
    """The badges that a career has earned, each with its reason."""
    graded = len(career.grades())
    if career.credits:
        yield "rookie", {"projects": len(career.credits)}
    needed = rules.GRADE_POINTS[rules.TOP_RESEARCHER_GRADE] * graded
    if graded >= rules.TOP_RESEARCHER_PROJECTS and career.grade_points >= needed:
        yield "top_researcher", {"projects": graded, "average": round(career.grade_points / graded, 2)}
    if _checked(career) >= rules.FACT_MASTER_PROJECTS and errors >= rules.FACT_MASTER_ERRORS:
        yield "fact_master", {"projects": _checked(career), "errors": errors}
    if "S" * rules.BEST_EDITOR_STREAK in "".join(career.grades("editor")):
        yield "best_editor", {"streak": rules.BEST_EDITOR_STREAK}
    if career.upvotes >= rules.CONTRIBUTOR_UPVOTES:
        yield "contributor", {"upvotes": career.upvotes}
    if len(best_months) >= rules.LIGHTHOUSE_MONTHS:
        yield "lighthouse", {"months": ", ".join(best_months)}


def _checked(career: Career) -> int:
    return sum(credit.role == "fact_checker" for credit in career.credits)
