"""Every number and name that the lab's rules use."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, get_args

Role = Literal["investigator", "analyst", "fact_checker", "editor", "pm", "marketer"]
Occupation = Literal["journalist", "engineer", "detective", "barista", "manager", "merchant"]
Category = Literal["living", "social", "tech", "deep", "creative"]
Difficulty = Literal["easy", "normal", "hard", "special"]
RoundType = Literal[
    "RESEARCH_GATHER", "RESEARCH_ANALYZE", "RESEARCH_VERIFY", "RESEARCH_EDIT", "RESEARCH_REVIEW"
]
JobType = Literal["RESEARCH_PROPOSAL", RoundType]

# Citizens
ROLES: tuple[Role, ...] = get_args(Role)
ROLE_OF: dict[Occupation, Role] = dict(zip(get_args(Occupation), ROLES, strict=True))
SHARES: dict[Role, int] = dict(zip(ROLES, (20, 20, 15, 15, 20, 10), strict=True))  # percent of the pool
FOUNDERS_PER_JOB = 3
STARTING_BALANCE = 200
STARTING_CREDIT = 70
LOWEST_CREDIT = 0
HIGHEST_CREDIT = 100


# Proposals
@dataclass(frozen=True)
class Terms:
    """What a category of project offers and allows."""

    difficulty: Difficulty
    base_reward: int
    days: int


CATEGORIES: dict[Category, Terms] = {
    "living": Terms("easy", 30, 5),
    "social": Terms("normal", 50, 7),
    "tech": Terms("normal", 50, 7),
    "deep": Terms("hard", 100, 10),
    "creative": Terms("special", 0, 7),  # paid by votes alone
}
LONGEST_TITLE = 256
LONGEST_DESCRIPTION = 4_000

# Teams
SMALLEST_TEAM = 2
LARGEST_TEAM = 6
KICKOFF_ROLES: frozenset[Role] = frozenset(["investigator", "analyst"])
CREDIT_TO_JOIN = 40
STAKE = 10
WHOLE_REFUND = 100  # percent of a stake
HALF_REFUND = 50

# Rounds
ROUNDS: tuple[RoundType, ...] = get_args(RoundType)
GATHER, ANALYZE, VERIFY, EDIT, REVIEW = range(1, len(ROUNDS) + 1)
MOST_REVISIONS = 2
LEASE = timedelta(seconds=120)
MOST_FAILURES = 3  # of one citizen at one round, which then goes to a stand-in

# Publication
PINNED_FOR = timedelta(days=7)
CREDIT_FOR_PUBLISHING = 5
