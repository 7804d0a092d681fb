import pytest
from sqlalchemy import select

from assay.lab import log
from assay.lab.citizens import get_citizen
from assay.lab.coins import wallet_of
from assay.lab.endings import abandon
from assay.lab.society.badges import award
from assay.lab.society.companies import add_company, funds_of, grant
from assay.lab.society.extras import recommend
from assay.lab.society.plaza import find_episodes, find_reports
from assay.lab.society.profiles import Reader, leaderboard, profiles_of
from assay.lab.society.sponsors import sponsor
from assay.lab.society.voting import as_citizen, vote
from assay.lab.society.wallets import wallet_lines
from assay.ledger.transfers import balance
from assay.store.tables.society import votes
from tests.lab.society.town import DAY, EVERY_JOB, HOUR, PAIR, SECOND, refusal

pytestmark = pytest.mark.databases("sqlite")
READER = Reader(owner=None, is_admin=False, language="en")


def gains(town, team):
    return [coins - 200 for coins in town.coins(*team)]


def test_a_base_of_50_pays_100_75_50_and_35_and_grades_stay_as_given(town):
    first, _ = town.publish(up=5)
    for up, grade, pool in (
        (4, "B", 50),
        (3, "B", 50),
        (2, "B", 50),
        (7, "S", 100),
        (6, "A", 75),
        (1, "C", 35),
    ):
        town.wait(SECOND)
        project, team = town.publish(up=up)
        town.settle()
        assert (town.project(project).grade, sum(gains(town, team))) == (grade, pool)
    assert town.project(first).grade == "B"


def test_voting_lasts_three_days_once_each_and_not_for_the_team(town):
    project, team = town.publish(up=0)
    assert refusal(town.do, vote, project, as_citizen(team[0]), "up", town.now) == "own_report"
    town.wait(3 * DAY - SECOND)
    assert town.do(vote, project, "user:a", "skip", town.now) == 1
    assert refusal(town.do, vote, project, "user:a", "up", town.now) == "already_voted"
    assert refusal(town.do, vote, project, "user:b", "up", town.now + SECOND) == "voting_closed"
    assert town.project(project).grade is None
    town.wait(SECOND)
    assert town.project(project).final_score == 0.1


def test_the_eleventh_vote_of_a_day_counts_and_earns_nothing(town):
    team = town.hire(*EVERY_JOB)
    reports = [town.publish(team, up=0)[0] for _ in range(12)]
    assert [town.do(vote, it, "user:a", "up", town.now) for it in reports[:11]] == [1] * 10 + [0]
    assert town.project(reports[10]).upvotes == 1
    assert town.do(vote, reports[11], "user:a", "up", town.now + DAY) == 1


def test_citizens_vote_on_what_they_measure_and_a_hit_is_told_once(town):
    (good, _), (middling, _), (bad, _) = (
        town.publish(sentences=[f"{n} cases"] * 4, wrong=n) for n in (0, 4, 90)
    )
    town.hire(*EVERY_JOB * 8)
    town.wait(HOUR)
    town.wait(HOUR)
    assert len(town.scalars(select(votes.c.voter).where(votes.c.project_id == good))) == 18 + 12 + 48
    assert town.project(good).upvotes > town.project(middling).upvotes > town.project(bad).upvotes
    assert town.project(middling).downvotes and town.told("hit") == 1


def test_a_hit_takes_85_percent_of_a_small_lab(town):
    project, _ = town.publish(up=16)  # of 18 citizens and one user
    assert town.told("hit") == 0
    town.votes(project, up=1)
    assert town.told("hit") == 1


def test_fiction_is_paid_by_votes_and_vacant_roles_are_not_paid(town):
    _, team = town.publish(town.hire(*PAIR), "creative", up=10)
    town.settle()
    assert gains(town, team) == [4, 4]


@pytest.mark.databases
def test_a_sponsor_matches_the_pool_and_gets_the_rest_back(town):
    company = town.do(add_company, "Invented Tea", "local", town.now).id
    (project, team), (doomed, _) = town.start(), town.start()
    town.do(grant, company, 99, town.now)
    assert refusal(town.do, sponsor, project, company, town.now) == "insufficient_funds"
    town.do(grant, company, 101, town.now)
    for each in (project, doomed):
        town.do(sponsor, each, company, town.now)
    assert refusal(town.do, sponsor, project, company, town.now) == "already_sponsored"
    town.do(abandon, doomed, "deadline", town.now, 50)
    town.work(project)
    town.votes(project, up=1)
    town.settle()
    assert gains(town, team) == [20, 20, 16, 14, 20, 10]
    assert town.do(balance, funds_of(company), "lbc") == 150
    lines = town.do(wallet_lines, wallet_of(team[0]), None, "ko", 9, 1)[::-1]
    assert [(it.reason, it.balance) for it in lines] == [
        ("start", 200),
        ("stake", 190),
        ("stake_refund", 200),
        ("pool", 210),
    ]


@pytest.mark.databases
def test_citations_pay_only_from_another_team_and_a_recommendation_once(town):
    cited, team = town.publish(up=0)
    town.publish(team, up=0, cites=[cited])
    assert sum(gains(town, team)) == 0
    town.publish(up=0, cites=[cited])
    town.do(recommend, cited, "local", town.now)
    assert refusal(town.do, recommend, cited, "local", town.now) == "already_recommended"
    assert (sum(gains(town, team)), town.project(cited).upvotes) == (12, 0)
    ranking = town.do(leaderboard, READER, 3)
    assert [(it.project_id, it.citations) for it in ranking.most_cited] == [(cited, 1)]
    assert {it.id for it in ranking.best_researchers} <= set(team)


@pytest.mark.databases
def test_the_months_best_is_paid_once_and_three_make_a_lighthouse(town):
    _, team = town.publish(up=3)
    _, others = town.publish(up=2)
    town.wait(30 * DAY - SECOND)
    assert sum(gains(town, team)) == 50
    town.wait(SECOND)
    town.wait(SECOND)
    assert (sum(gains(town, team)), sum(gains(town, others))) == (100, 50)
    assert town.do(find_episodes, "en", 1)[0].title == "The best of March 2026"
    for _ in range(2):
        town.publish(team, "tech", up=1)
        town.wait(62 * DAY)
    assert town.badges(team[0]) == ["rookie", *["monthly_best"] * 3, "lighthouse"]
    before = sum(town.coins(*team))
    town.publish(team, "deep", up=1)
    town.settle()
    assert sum(town.coins(*team)) - before == 200
    assert town.do(profiles_of, [town.do(get_citizen, team[0])], READER)[0].title


def test_the_other_badges_have_their_effects(town):
    team = town.hire(*EVERY_JOB)
    town.do(award, team[0], "top_researcher", {"projects": 10}, town.now)
    town.do(award, team[3], "best_editor", {"streak": 3}, town.now)
    town.propose("tech", team[0])
    assert gains(town, team[:1]) == [0]
    for number in range(5):
        project, _ = town.start(team)
        town.do(log.record, "errors_found", town.now, project, team[2], count=2)
        town.do(log.record, "errors_found", town.now, project, team[1], count=1)
        town.work(project)
        town.votes(project, up=1)
        town.settle()
        if number == 0:
            assert (town.credit(team[0]), gains(town, team)[3]) == (70 + 5 + 3, 7 + 5)
        assert ("fact_master" in town.badges(team[2])) == (number == 4)
    best, second = town.do(leaderboard, READER, 2).best_researchers
    assert (best.id, best.reputation, second.reputation, town.told("fact_war")) == (team[2], 110, 100, 5)


@pytest.mark.databases
def test_the_plaza_pins_for_seven_days_and_is_searchable(town):
    old, _ = town.publish(title="Night buses", sentences=["심야버스의 승객이 늘었다."], up=0)
    town.wait(7 * DAY - SECOND)
    new, _ = town.publish(title="Ferries", sentences=["A night bus meets the ferry."], up=0)

    def found(words="", later=0 * SECOND):
        return [
            (it.project_id, it.pinned)
            for it in town.do(find_reports, None, "en", town.now + later, 9, words=words)
        ]

    assert found() == [(new, True), (old, True)]
    assert found(later=SECOND) == [(new, True), (old, False)]
    assert found("NIGHT") == [(old, True), (new, True)]
    assert (found("버스 승객"), found("ferry night"), found("ferry tram"), found("%")) == (
        [(old, True)],
        [(new, True)],
        [],
        [],
    )
