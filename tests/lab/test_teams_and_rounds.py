from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from assay.errors import ConflictError
from assay.lab import log, rules
from assay.lab.citizens import (
    change_credit,
    citizen_with_key,
    find_citizens,
    found_lab,
    get_citizen,
    issue_key,
)
from assay.lab.coins import wallet_of
from assay.lab.endings import abandon
from assay.lab.jobs import is_held, next_job_for, open_job_of
from assay.lab.posts import get_post, put_on_plaza
from assay.lab.projects import get_project, open_escrows, open_project
from assay.lab.records import Draft, Outcome
from assay.lab.rounds import fail_round, finish_round, kick_off, rounds_of, start_round, withdraw
from assay.lab.teams import contribution_pct, join, members_of
from assay.ledger.auditing import audit_ledger
from assay.ledger.transfers import balance
from assay.store.tables.lab import citizens

NOW = datetime(2026, 3, 2, tzinfo=UTC)
DRAFT = Draft(title="Report", summary="Summary", markdown="# Report")
PAIR = ("journalist", "engineer")


@pytest.fixture
def lab(database):
    """A connection to a new lab, whose books must pass their audit when the test ends."""
    with database.write() as connection:
        found_lab(connection, NOW)
        yield connection
        assert audit_ledger(connection, open_escrows(connection)).ok


def staffed(lab, jobs, **how):
    project = open_project(lab, "Why?", "social", NOW, language="en", **{"proposer_type": "system"} | how)
    free = find_citizens(lab)
    team = [free.pop([citizen.job for citizen in free].index(job)).id for job in jobs]
    for citizen in team:
        join(lab, project.id, citizen, NOW)
    return project.id, team


def work(lab, project, rounds=5, decision="approve"):
    for _ in range(rounds):
        job = start_round(lab, open_job_of(lab, project), NOW)
        then = decision if job.number == rules.REVIEW else "next"
        assert finish_round(
            lab, job, Outcome(output={}, quality=1, brain="test", then=then, draft=DRAFT), NOW
        )


def coins(lab, team):
    return [balance(lab, wallet_of(citizen), "lbc") for citizen in team]


def test_a_new_lab_has_three_citizens_for_each_job(lab):
    found_lab(lab, NOW)
    everyone = find_citizens(lab)
    assert sorted(citizen.job for citizen in everyone) == sorted([*rules.ROLE_OF] * 3)
    assert len({citizen.name for citizen in everyone}) == 18
    assert set(coins(lab, [citizen.id for citizen in everyone])) == {200}


def test_a_key_is_stored_hashed_and_a_new_one_replaces_it(lab):
    citizen = find_citizens(lab)[0]
    old, new = issue_key(lab, citizen.id), issue_key(lab, citizen.id)
    assert (citizen_with_key(lab, old), citizen_with_key(lab, new).id) == (None, citizen.id)
    assert new not in str(lab.execute(select(citizens)).all())


def test_joining_takes_a_credit_score_of_40_a_free_seat_and_no_other_project(lab):
    project, team = staffed(lab, [*rules.ROLE_OF][:5])
    low, last, seventh = [citizen.id for citizen in find_citizens(lab) if citizen.id not in team][:3]
    change_credit(lab, low, -31)
    change_credit(lab, last, -30)
    for citizen, code in ((low, "credit_too_low"), (team[0], "already_in_project")):
        with pytest.raises(ConflictError) as refusal:
            join(lab, project, citizen, NOW)
        assert refusal.value.code == code
    join(lab, project, last, NOW)
    with pytest.raises(ConflictError, match="6 members"):
        join(lab, project, seventh, NOW)
    assert coins(lab, [low, last, seventh]) == [200, 190, 200]


def test_kickoff_needs_an_investigator_and_an_analyst(lab):
    project, _ = staffed(lab, ["journalist", "barista"])
    with pytest.raises(ConflictError, match="analyst"):
        kick_off(lab, project, NOW)


def test_two_members_stand_in_by_turns_and_the_analyst_never_verifies(lab):
    project, (analyst, investigator) = staffed(lab, reversed(PAIR))
    kick_off(lab, project, NOW)
    work(lab, project)
    workers = [done.citizen_id for done in rounds_of(lab, project)]
    assert workers == [investigator, analyst, investigator, analyst, analyst]
    assert (get_project(lab, project).status, coins(lab, workers[:2])) == ("published", [200, 200])
    assert get_citizen(lab, analyst).credit_score == 75


def test_a_shared_role_splits_its_share(lab):
    project, _ = staffed(lab, [*PAIR, "journalist"])
    team = members_of(lab, project)
    assert [contribution_pct(member, team) for member in team] == [10, 20, 10]


def test_the_third_revise_abandons(lab):
    project, team = staffed(lab, PAIR)
    kick_off(lab, project, NOW)
    work(lab, project, 14, "revise")
    assert (get_project(lab, project).status, get_project(lab, project).cycle) == ("review_pending", 3)
    work(lab, project, 1, "revise")
    assert (get_project(lab, project).abandoned_for, coins(lab, team)) == ("rejected", [200, 200])


def test_withdrawal_refunds_all_then_half_and_the_last_member_loses_nothing(lab):
    project, team = staffed(lab, [*PAIR, "detective", "barista"])
    withdraw(lab, project, team[3], NOW)
    kick_off(lab, project, NOW)
    withdraw(lab, project, team[0], NOW)
    assert open_job_of(lab, project).citizen_id == team[1]
    withdraw(lab, project, team[1], NOW, evicted=True)
    assert coins(lab, team) == [195, 195, 200, 200]
    assert (get_project(lab, project).abandoned_for, open_job_of(lab, project)) == ("team_too_small", None)


@pytest.mark.parametrize(("starts", "left"), [(True, 200), (False, 195)])
def test_the_fee_comes_back_only_at_kickoff(lab, starts, left):
    proposer = find_citizens(lab, citizens.c.job == "merchant")[0].id
    project, _ = staffed(lab, PAIR, proposer_type="agent", proposer_agent_id=proposer, fee=5)
    if starts:
        kick_off(lab, project, NOW)
    abandon(lab, project, "test", NOW)
    assert coins(lab, [proposer]) == [left]


def test_a_round_is_finished_once(lab):
    project, _ = staffed(lab, PAIR)
    kick_off(lab, project, NOW)
    job = open_job_of(lab, project)
    work(lab, project, 1)
    before = log.happened(lab)
    assert not finish_round(lab, job, Outcome(output={"summary": "again"}, quality=0, brain="test"), NOW)
    assert not fail_round(lab, job, "late", NOW)
    assert log.happened(lab) == before


def test_a_lease_lasts_120_seconds(lab):
    project, (investigator, _) = staffed(lab, PAIR)
    kick_off(lab, project, NOW)
    first = start_round(lab, open_job_of(lab, project), NOW)
    later = NOW + timedelta(seconds=120)
    assert next_job_for(lab, investigator, later - timedelta(seconds=1)) is None
    second = start_round(lab, next_job_for(lab, investigator, later), later)
    assert (is_held(second, later, second.lease), is_held(second, later, first.lease)) == (True, False)


def test_three_failures_hand_a_round_to_a_stand_in(lab):
    project, (investigator, analyst) = staffed(lab, PAIR)
    kick_off(lab, project, NOW)
    offered = []
    while job := open_job_of(lab, project):
        offered.append(job.citizen_id)
        fail_round(lab, job, "out of memory", NOW)
    assert offered == [investigator] * 3 + [analyst] * 3
    assert [done.status for done in rounds_of(lab, project)] == ["failed"]


def test_a_commission_is_private_until_it_is_posted_and_is_credited_once(lab):
    project, team = staffed(lab, PAIR, proposer_type="user", commissioned=True)
    kick_off(lab, project, NOW)
    work(lab, project)
    post = get_project(lab, project).published_post_id
    assert (get_post(lab, post).posted_at, get_citizen(lab, team[0]).credit_score) == (None, 70)
    put_on_plaza(lab, project, NOW)
    put_on_plaza(lab, project, NOW + timedelta(days=1))
    assert get_post(lab, post).pinned_until == NOW + timedelta(days=7)
    assert (get_project(lab, project).public, get_citizen(lab, team[0]).credit_score) == (True, 75)
