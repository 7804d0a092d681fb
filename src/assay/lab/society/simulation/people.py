"""What the people around a simulated lab do: propose, sponsor, recommend, appeal and hear appeals."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from random import Random

from sqlalchemy import select

from assay.errors import ConflictError
from assay.lab.society.companies import add_company, grant
from assay.lab.society.disputes import appeal, find_disputes, hear_appeal
from assay.lab.society.extras import recommend
from assay.lab.society.proposals import Proposal, submit
from assay.lab.society.simulation.characters import invent_trend
from assay.lab.society.simulation.drafts import Manuscript
from assay.lab.society.sponsors import sponsor
from assay.lab.society.surroundings import Surroundings
from assay.store.database import Database
from assay.store.tables.lab import projects
from assay.store.tables.owners import LOCAL_OWNER
from assay.store.tables.society import disputes

# Chances for each day.
_PROPOSES, _SPONSORS, _RECOMMENDS, _APPEALS = 0.2, 0.1, 0.4, 0.15
_OVERTURNS = 0.2
_FUNDS = 5_000
_WORTH_RECOMMENDING = 0.9


class People:
    """One user, who is also the admin and owns a company."""

    def __init__(self, database: Database, lab: Surroundings, luck: Random, now: datetime) -> None:
        self._database, self._lab, self._luck = database, lab, luck
        with database.write() as connection:
            self._company = add_company(connection, "Invented Tea Company", LOCAL_OWNER, now).id
            grant(connection, self._company, _FUNDS, now)

    def spend_a_day(self, published: Sequence[tuple[str, Manuscript]], now: datetime) -> None:
        """The lab refuses them as it would anybody."""
        luck, lab = self._luck, self._lab
        if luck.random() < _PROPOSES:
            trend = invent_trend(luck)
            asked = Proposal(
                title=trend.title,
                category=trend.category,
                proposer_type="user",
                owner=LOCAL_OWNER,
                project_id=lab.new_id(),
            )
            with suppress(ConflictError):
                submit(self._database, asked, lab.compare, now)
        with self._database.write() as connection:
            running = select(projects.c.id).where(projects.c.status == "in_progress").order_by(projects.c.id)
            if luck.random() < _SPONSORS and (project_id := connection.scalar(running)):
                with suppress(ConflictError):
                    sponsor(connection, project_id, self._company, now)
            if published and published[-1][1].quality >= _WORTH_RECOMMENDING and luck.random() < _RECOMMENDS:
                with suppress(ConflictError):
                    recommend(connection, published[-1][0], LOCAL_OWNER, now)
            for dispute in find_disputes(connection, disputes.c.status.in_(("ruled", "appealed"))):
                if dispute.status == "appealed":
                    hear_appeal(connection, dispute.id, luck.random() >= _OVERTURNS, "", now)
                elif dispute.guilty and luck.random() < _APPEALS:
                    appeal(connection, dispute.id, "", now)
