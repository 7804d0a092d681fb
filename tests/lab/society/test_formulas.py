from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assay.lab import rules
from assay.lab.society.badges import deserved
from assay.lab.society.careers import Career, Credit
from assay.lab.society.formulas import (
    final_score,
    grade_of,
    largest_pool,
    pool_of,
    shares_of,
    split_evenly,
    upvotes_for_a_hit,
)
from assay.lab.society.plagiarism import similarity


def test_the_score_counts_skips_and_may_be_negative():
    assert [final_score(10, 3, 2), final_score(0, 0, 3), final_score(1, 5, 0)] == [8.5, 0.3, -3.4]


@pytest.mark.parametrize(("better", "grade"), list(enumerate("SAABBBCCCC")))
def test_grades_among_ten(better, grade):
    assert grade_of(5, [9] * better + [1] * (9 - better)) == grade


def test_ties_count_half_few_projects_are_b_and_no_score_is_c():
    assert [grade_of(5, [5] * ties + [1] * (9 - ties)) for ties in (1, 2, 5, 6)] == list("SAAB")
    assert [grade_of(5, [1] * 3), grade_of(5, [9] * 3), grade_of(5, [1] * 4)] == list("BBS")
    assert [grade_of(0, []), grade_of(0, [-1] * 9), grade_of(0.1, [])] == list("CCB")


def test_pools():
    assert [pool_of("social", grade, 0) for grade in "SABC"] == [100, 75, 50, 35]
    assert [pool_of("living", grade, 0) for grade in "SABC"] == [60, 45, 30, 21]
    assert [pool_of("creative", "S", net) for net in (-3, 0, 7, 50, 51)] == [0, 0, 14, 100, 100]
    assert list(map(largest_pool, rules.CATEGORIES)) == [60, 100, 100, 200, 100]


def test_shares_are_fixed():
    assert shares_of(100, rules.ROLES) == [20, 20, 15, 15, 20, 10]
    assert shares_of(35, rules.ROLES) == [7, 7, 5, 5, 7, 4]
    assert shares_of(100, ["investigator", "analyst"]) == [20, 20]
    assert shares_of(100, ["investigator", "analyst", "analyst", "analyst"]) == [20, 7, 7, 6]


@given(st.integers(0, 200), st.lists(st.sampled_from(rules.ROLES), min_size=1, max_size=6))
def test_every_share_is_within_a_coin_and_the_pool_is_never_exceeded(pool, roles):
    paid = shares_of(pool, roles)
    assert sum(paid) <= pool
    assert all(
        abs(it - pool * rules.SHARES[role] / 100 / roles.count(role)) < 1
        for it, role in zip(paid, roles, strict=True)
    )


def test_odd_coins_go_round_the_team():
    assert split_evenly(50, 6) == [9, 9, 8, 8, 8, 8]
    assert [sum(seat) for seat in zip(*(split_evenly(2, 6, turn) for turn in range(3)), strict=True)] == [
        1
    ] * 6


def test_a_hit_in_a_small_lab():
    assert list(map(upvotes_for_a_hit, (13, 20, 119, 120, 500))) == [12, 17, 102, 100, 100]


def earned(grades="", role="analyst", upvotes=0, errors=0, months=0):
    credits = tuple(Credit(role, grade, upvotes, 0, datetime.now(UTC)) for grade in grades)
    return {badge for badge, _ in deserved(Career(credits), errors, ["2026-01"] * months)} - {"rookie"}


@pytest.mark.parametrize(
    ("badge", "enough", "too_little"),
    [
        ("top_researcher", {"grades": "A" * 10}, {"grades": "S" * 9}),
        ("top_researcher", {"grades": "SB" * 5}, {"grades": "A" * 9 + "B"}),
        ("fact_master", {"grades": "B" * 5, "errors": 10}, {"grades": "B" * 5, "errors": 9}),
        ("fact_master", {"grades": "B" * 5, "errors": 10}, {"grades": "B" * 4, "errors": 10}),
        ("best_editor", {"grades": "CSSS"}, {"grades": "SSASS"}),
        ("contributor", {"grades": "BB", "upvotes": 250}, {"grades": "B", "upvotes": 499}),
        ("lighthouse", {"months": 3}, {"months": 2}),
    ],
)
def test_each_badge_at_its_boundary(badge, enough, too_little):
    role = {"fact_master": "fact_checker", "best_editor": "editor"}.get(badge, "analyst")
    assert (earned(role=role, **enough), earned(role=role, **too_little)) == ({badge}, set())


def test_reordering_a_report_does_not_disguise_it():
    lines = [f"Ward {number} counted" for number in range(10)]
    assert similarity("\n".join(lines), "\n".join(reversed(lines)).upper()) == 1
    assert similarity("\n".join(lines), "\n".join([*lines[1:], "Another thing entirely"])) == 0.9
