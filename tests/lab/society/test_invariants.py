"""Whatever happens, in whatever order."""

from collections import Counter
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from sqlalchemy import select

from assay.errors import ConflictError
from assay.lab import rules
from assay.lab.coins import holder_of
from assay.lab.jobs import open_job_of
from assay.lab.rounds import withdraw
from assay.lab.society.companies import add_company, grant
from assay.lab.society.extras import recommend, team_ids
from assay.lab.society.simulation.running import scratch_database
from assay.lab.society.sponsors import sponsor
from assay.lab.society.voting import as_citizen, vote
from assay.store.tables.lab import citizens, happenings, members, notices
from assay.store.tables.ledger import accounts, transfers
from assay.store.tables.society import polls, votes
from tests.lab.society.town import HOUR, Town

any_one = st.integers(0, 17)


class Society(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.opened = scratch_database()
        self.town = town = Town(self.opened.__enter__())
        self.people = town.scalars(select(citizens.c.id).order_by(citizens.c.job, citizens.c.name))
        self.company = town.do(add_company, "Invented Tea", "local", town.now).id
        town.do(grant, self.company, 300, town.now)
        self.projects = []

    def teardown(self):
        self.opened.__exit__(None, None, None)

    def project(self, number):
        return self.projects[number % len(self.projects)]

    def attempt(self, act, number, *arguments):
        with suppress(ConflictError):
            self.town.do(act, self.project(number), *arguments, self.town.now)

    @initialize()
    def begin_with_a_project_at_each_stage(self):
        town = self.town
        self.projects += [town.publish(self.people[::3])[0], town.start(self.people[1::3])[0], town.propose()]

    @rule(who=any_one, category=st.sampled_from(list(rules.CATEGORIES)))
    def propose(self, who, category):
        with suppress(ConflictError):
            self.projects.append(self.town.propose(category, self.people[who]))

    @rule(number=any_one, team=st.lists(any_one, min_size=1, max_size=9))
    def join(self, number, team):
        for who in team:
            with suppress(ConflictError):
                self.town.join(self.project(number), self.people[who])

    @rule(number=any_one, who=any_one)
    def leave(self, number, who):
        team = self.town.do(team_ids, self.project(number)) or self.people
        self.attempt(withdraw, number, team[who % len(team)])

    @rule(rounds=st.integers(1, 5), decision=st.sampled_from(["approve", "approve", "revise"]))
    def work(self, rounds, decision):
        for project in self.projects * rounds:
            if self.town.do(open_job_of, project):
                self.town.work(project, 1, decision=decision)

    @rule(number=any_one, who=any_one, choice=st.sampled_from(["up", "down", "skip"]))
    def cast(self, number, who, choice):
        self.attempt(vote, number, as_citizen(self.people[who]), choice)

    @rule(number=any_one)
    def back(self, number):
        self.attempt(sponsor, number, self.company)
        self.attempt(recommend, number, "local")

    @rule(hours=st.sampled_from([1, 24, 48, 72, 170, 800]), is_outage=st.booleans())
    def let_time_pass_and_tick_again(self, hours, is_outage):
        self.town.change(longest_gap=(0 if is_outage else hours) * HOUR)
        self.town.wait(hours * HOUR)
        written = [self.town.scalars(select(table.c.id)) for table in (transfers, happenings, notices)]
        self.town.wait()
        assert [
            self.town.scalars(select(table.c.id)) for table in (transfers, happenings, notices)
        ] == written

    @invariant()
    def the_books_hold(self):
        town = self.town
        assert town.audit().ok
        assert min(town.scalars(select(accounts.c.balance).where(accounts.c.name != "mint"))) >= 0
        seated = town.scalars(select(members.c.citizen_id).where(members.c.status == "active"))
        assert len(seated) == len(set(seated))

    @invariant()
    def nothing_is_paid_twice(self):
        with self.town.database.read() as connection:
            paid, voters = (
                connection.execute(select(transfers)).all(),
                connection.scalars(select(votes.c.voter)).all(),
            )
            pools = {holder_of(row.project_id): row.pool or 0 for row in connection.execute(select(polls))}
        once = (
            "pool",
            "vote",
            "sponsor_match",
            "fee_refund",
            "pledge_refund",
            "monthly_best",
            "recommendation",
        )
        assert (
            max(
                Counter((it.reason, it.subject, it.target) for it in paid if it.reason in once).values(),
                default=1,
            )
            == 1
        )
        assert sum(it.reason == "vote" for it in paid) <= len(voters)
        for holder, pool in pools.items():
            assert sum(it.amount for it in paid if (it.reason, it.subject) == ("pool", holder)) <= pool


TestSociety = Society.TestCase
TestSociety.settings = settings(max_examples=10, stateful_step_count=25)
