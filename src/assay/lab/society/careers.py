"""What each citizen has done on the plaza, which decides badges, reputation and who is invited."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from assay.lab import rules
from assay.store.tables.lab import happenings, members, projects
from assay.store.tables.society import citations


class Credit(NamedTuple):
    """A citizen's part in one public report."""

    role: rules.Role
    grade: rules.Grade | None  # None while the vote is open
    upvotes: int
    citations: int
    published_at: datetime


@dataclass(frozen=True)
class Career:
    """A citizen's credits, in the order in which they were graded."""

    credits: tuple[Credit, ...] = ()

    def grades(self, role: rules.Role | None = None) -> list[rules.Grade]:
        """In any role, or in one."""
        return [it.grade for it in self.credits if it.grade and role in (None, it.role)]

    @property
    def grade_points(self) -> int:
        """Summed over the graded projects."""
        return sum(rules.GRADE_POINTS[grade] for grade in self.grades())

    @property
    def upvotes(self) -> int:
        """In all."""
        return sum(it.upvotes for it in self.credits)

    @property
    def citations(self) -> int:
        """By other teams, in all."""
        return sum(it.citations for it in self.credits)

    def reputation(self, *, is_fact_master: bool) -> float:
        """The leaderboard's measure."""
        points = (
            rules.REPUTATION_PER_GRADE_POINT * self.grade_points
            + rules.REPUTATION_PER_CITATION * self.citations
        )
        return float(points * (rules.FACT_MASTER_REPUTATION if is_fact_master else Fraction(1)))


TIMES_CITED = select(func.count()).where(citations.c.project_id == projects.c.id).scalar_subquery()
_EVERYONE = (
    select(
        members.c.citizen_id,
        members.c.role,
        projects.c.grade,
        projects.c.upvotes,
        TIMES_CITED,
        projects.c.published_at,
    )
    .join_from(members, projects)
    .where(members.c.status == "completed", projects.c.published_at.is_not(None), projects.c.public)
    .order_by(projects.c.settled_at, members.c.id)
)
_SOME = _EVERYONE.where(members.c.citizen_id.in_(bindparam("ids", expanding=True)))


def careers_of(connection: Connection, ids: Collection[str] | None = None) -> defaultdict[str, Career]:
    """Those of some citizens, or of all. One who has published nothing has an empty one."""
    rows = connection.execute(_EVERYONE) if ids is None else connection.execute(_SOME, {"ids": list(ids)})
    found = defaultdict(list)
    for citizen_id, *credit in rows:
        found[citizen_id].append(Credit(*credit))
    return defaultdict(Career, {citizen_id: Career(tuple(credits)) for citizen_id, credits in found.items()})


def errors_found_by(connection: Connection, citizen_id: str) -> int:
    """In the projects that everyone can see."""
    own = (
        select(members.c.project_id)
        .join(projects)
        .where(members.c.citizen_id == citizen_id, projects.c.public)
    )
    lines = select(happenings.c.details).where(
        happenings.c.project_id.in_(own),
        happenings.c.kind == "errors_found",
        happenings.c.citizen_id == citizen_id,
    )
    return sum(details["count"] for details in connection.scalars(lines))
