"""Scores, grades, pools and shares, in exact arithmetic."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from assay.lab import rules


def final_score(up: int, down: int, skip: int) -> float:
    """Net upvotes, and a little for every vote."""
    return float(up - down + rules.TURNOUT_WEIGHT * (up + down + skip))


def grade_of(score: float, others: Sequence[float]) -> rules.Grade:
    """A project's grade among the category's other settled projects."""
    if score <= 0:
        return "C"
    count = len(others) + 1
    if count < rules.FEWEST_TO_RANK:
        return "B"
    better, tied = sum(other > score for other in others), sum(other == score for other in others)
    place = (better + Fraction(tied, 2)) / count
    return next((grade for grade, bound in rules.GRADE_BELOW.items() if place < bound), "C")


def pool_of(category: rules.Category, grade: rules.Grade, net_upvotes: int) -> int:
    """What a full team would be paid."""
    if category == "creative":
        return max(0, min(rules.LARGEST_CREATIVE_POOL, rules.CREATIVE_PER_UPVOTE * net_upvotes))
    return _half_up(rules.CATEGORIES[category].base_reward * rules.MULTIPLIERS[grade])


def largest_pool(category: rules.Category) -> int:
    """The most that a sponsor could owe."""
    return pool_of(category, "S", rules.LARGEST_CREATIVE_POOL)


def shares_of(pool: int, roles: Sequence[rules.Role]) -> list[int]:
    """Each member's coins, given their roles in the order of joining."""
    holders = Counter(roles)
    return _apportion([Fraction(pool * rules.SHARES[role], 100 * holders[role]) for role in roles])


def split_evenly(amount: int, count: int, turn: int = 0) -> list[int]:
    """Equal parts. Odd coins go round the team from one `turn` to the next."""
    whole, odd = divmod(amount, count)
    return [whole + ((seat - turn * odd) % count < odd) for seat in range(count)]


def upvotes_for_a_hit(voters: int) -> int:
    """How many it takes in a lab where so many may vote."""
    return rules.HIT_UPVOTES if voters >= rules.SMALL_LAB_VOTERS else math.ceil(rules.SMALL_LAB_HIT * voters)


def _apportion(exact: Sequence[Fraction]) -> list[int]:
    coins = [math.floor(amount) for amount in exact]
    by_remainder = sorted(range(len(exact)), key=lambda seat: coins[seat] - exact[seat])
    for seat in by_remainder[: _half_up(sum(exact, Fraction())) - sum(coins)]:
        coins[seat] += 1
    return coins


def _half_up(amount: Fraction) -> int:
    return math.floor(amount + Fraction(1, 2))
