"""A lab on a clock that the test turns. Every topic and report here is invented."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from sqlalchemy import select, update

from assay.errors import InputError
from assay.lab import log, rules
from assay.lab.citizens import found_lab, get_citizen, hire
from assay.lab.coins import wallet_of
from assay.lab.jobs import open_job_of
from assay.lab.projects import get_project, open_escrows
from assay.lab.records import Outcome
from assay.lab.rounds import finish_round
from assay.lab.society.clock import tick
from assay.lab.society.invitations import take_seat
from assay.lab.society.proposals import Proposal, submit
from assay.lab.society.reactions import react
from assay.lab.society.simulation.drafts import Manuscript, draft_of
from assay.lab.society.surroundings import Surroundings
from assay.lab.society.voting import vote
from assay.ledger.auditing import audit_ledger
from assay.ledger.transfers import balance
from assay.store.tables.lab import citizens
from assay.store.tables.society import badges, episodes, polls

MONDAY = datetime(2026, 3, 2, tzinfo=UTC)
HOUR, DAY, SECOND = timedelta(hours=1), timedelta(days=1), timedelta(seconds=1)
EVERY_JOB = tuple(rules.ROLE_OF)
PAIR = EVERY_JOB[:2]


def refusal(act, *arguments, **options):
    with pytest.raises(InputError) as caught:
        act(*arguments, **options)
    return caught.value.code


class Town:
    def __init__(self, database, now=MONDAY):
        self.database, self.now, self._numbers = database, now, count(1)
        self.lab = Surroundings(
            compare=lambda title, others: [float(title == other) for other in others],
            verify=None,
            trends=list,
            longest_gap=400 * DAY,
        )
        self.do(found_lab, now)
        self.wait()

    def change(self, **surroundings):
        self.lab = replace(self.lab, **surroundings)

    def do(self, act, *arguments, **options):
        with self.database.write() as connection:
            return act(connection, *arguments, **options)

    def scalars(self, query):
        return self.do(lambda connection: connection.scalars(query).all())

    def wait(self, span=timedelta()):
        self.now += span
        tick(self.database, self.now, self.lab)

    def hire(self, *jobs, credit=None):
        hired = [self.do(hire, job, self.now).id for job in jobs]
        if credit is not None:
            change = update(citizens).where(citizens.c.id.in_(hired)).values(credit_score=credit)
            self.do(lambda connection: connection.execute(change))
        return hired

    def propose(self, category="social", citizen=None, title=None):
        proposal = Proposal(
            title=title or f"Question {next(self._numbers)}",
            category=category,
            proposer_type="agent" if citizen else "user",
            citizen_id=citizen,
            owner="local",
        )
        return submit(self.database, proposal, self.lab.compare, self.now).id

    def join(self, project, *team):
        for citizen in team:
            self.do(take_seat, project, citizen, self.now)

    def start(self, team=None, category="social", **how):
        project, team = self.propose(category, **how), team or self.hire(*EVERY_JOB)
        self.join(project, *team)
        if len(team) < rules.LARGEST_TEAM:
            self.wait(DAY)
        return project, team

    def work(self, project, rounds=5, *, decision="approve", sentences=None, cites=(), wrong=0):
        """Do rounds as a brain would."""
        found = self.project(project)
        sentences = sentences or [f"Ward {next(self._numbers)} counted {next(self._numbers)} cases."]
        work = Manuscript(sources=8, wrong=wrong, sentences=sentences)
        draft = draft_of(found.title, work, cites, fiction=found.category == "creative")
        output = {"data_collected": {"sub_questions": [{"facts": ["p1"]}]}}
        for _ in range(rounds):
            job = self.do(open_job_of, project)
            then = decision if job.number == rules.REVIEW else "next"
            outcome = Outcome(output=output, quality=1, brain="test", then=then, draft=draft)
            self.do(finish_round, job, outcome, self.now)
        self.do(react, self.now)

    def publish(self, team=None, category="social", up=None, title=None, **report):
        """With `up`, so many strangers vote for it, and the citizens stay away."""
        project, team = self.start(team, category, title=title)
        self.work(project, **report)
        if up is not None:
            self.votes(project, up=up)
        return project, team

    def votes(self, project, **counts):
        with self.database.write() as connection:
            connection.execute(update(polls).where(polls.c.project_id == project), {"canvassed": True})
            for choice, times in counts.items():
                for _ in range(times):
                    vote(connection, project, f"user:{next(self._numbers)}", choice, self.now)

    def settle(self):
        self.wait(rules.VOTING_LASTS)

    def project(self, project):
        return self.do(get_project, project)

    def coins(self, *team):
        return [self.do(balance, wallet_of(citizen), "lbc") for citizen in team]

    def credit(self, citizen):
        return self.do(get_citizen, citizen).credit_score

    def inbox(self, citizen):
        return [notice.kind for notice in self.do(log.inbox, citizen, limit=99)][::-1]

    def badges(self, citizen):
        return self.scalars(select(badges.c.type).where(badges.c.citizen_id == citizen).order_by(badges.c.id))

    def told(self, kind):
        return len(self.scalars(select(episodes.c.key).where(episodes.c.kind == kind)))

    def audit(self):
        return self.do(lambda connection: audit_ledger(connection, open_escrows(connection)))
