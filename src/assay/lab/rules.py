"""Every number and name that the lab's rules use."""

from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import Literal, get_args

Role = Literal["investigator", "analyst", "fact_checker", "editor", "pm", "marketer"]
Occupation = Literal["journalist", "engineer", "detective", "barista", "manager", "merchant"]
Category = Literal["living", "social", "tech", "deep", "creative"]
Difficulty = Literal["easy", "normal", "hard", "special"]
ProjectStatus = Literal["recruiting", "in_progress", "review_pending", "published", "abandoned"]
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

# Proposing and recruiting
CREDIT_TO_PROPOSE = 60
SAME_TOPIC = 0.7  # the similarity from which a topic repeats an active one
MOST_ACTIVE_IN_CATEGORY = 3
PROPOSAL_FEE = 5
KICKOFF_AFTER = timedelta(hours=24)
RECRUITING_ENDS_AFTER = timedelta(days=7)
MOST_CITIZENS_OF_A_USER = 6  # admins have no limit
MOST_COMPANIES_OF_A_USER = 3

# Lateness
WARNING_AFTER = timedelta(hours=24)
EVICTION_AFTER = timedelta(hours=48)

# Votes, grades and pay
Choice = Literal["up", "down", "skip"]
Grade = Literal["S", "A", "B", "C"]
VOTING_LASTS = timedelta(days=3)
CITIZENS_VOTE_AFTER = timedelta(hours=1)
VOTE_REWARD = 1
PAID_VOTES_A_DAY = 10
TURNOUT_WEIGHT = Fraction(1, 10)
GRADE_BELOW: dict[Grade, Fraction] = {"S": Fraction(1, 10), "A": Fraction(3, 10), "B": Fraction(6, 10)}
MULTIPLIERS: dict[Grade, Fraction] = {
    "S": Fraction(2),
    "A": Fraction(3, 2),
    "B": Fraction(1),
    "C": Fraction(7, 10),
}
GRADE_POINTS: dict[Grade, int] = {"S": 4, "A": 3, "B": 2, "C": 1}  # for averaging
FEWEST_TO_RANK = 5
CREATIVE_PER_UPVOTE = 2
LARGEST_CREATIVE_POOL = 100
MONTHLY_PRIZE = 50
CITATION_REWARD = 2
RECOMMENDATION_REWARD = 10
LARGEST_GRANT = 1_000_000

# Badges
BadgeType = Literal[
    "rookie", "top_researcher", "fact_master", "best_editor", "contributor", "lighthouse", "monthly_best"
]
ROOKIE_CREDIT = 3
TOP_RESEARCHER_PROJECTS = 10
TOP_RESEARCHER_GRADE: Grade = "A"
FACT_MASTER_PROJECTS = 5
FACT_MASTER_ERRORS = 10
FACT_MASTER_REPUTATION = Fraction(11, 10)
BEST_EDITOR_STREAK = 3
BEST_EDITOR_BONUS = 5
CONTRIBUTOR_UPVOTES = 500
LIGHTHOUSE_MONTHS = 3
REPUTATION_PER_GRADE_POINT = 10
REPUTATION_PER_CITATION = 2

# Dramas, episodes and disputes
Drama = Literal["plagiarism", "fact_war", "hit", "sabotage", "scouting_war", "embezzlement"]
EpisodeKind = Literal["monthly_best", "publication", Drama]
SAME_REPORT = 0.9
HIT_UPVOTES = 100
SMALL_LAB_VOTERS = 120
SMALL_LAB_HIT = Fraction(85, 100)
SABOTAGE_LAPSES = 2
SCOUTING_TEAMS = 3
EPISODE_SCORES: dict[EpisodeKind, int] = {
    "monthly_best": 100,
    "plagiarism": 80,
    "hit": 70,
    "embezzlement": 65,
    "scouting_war": 60,
    "sabotage": 50,
    "fact_war": 35,
    "publication": 20,
}
EPISODE_SCORE_PER_GRADE_POINT = 10  # added to a publication's when it is graded
FINE = 20
CREDIT_FOR_GUILT = 20
APPEAL_WITHIN = timedelta(days=3)

# Mondays
SYSTEM_TOPICS = 3
MONDAY_PROPOSERS = 10
PROPOSAL_WITHIN = timedelta(hours=24)
FIRST_PLACE_HELD_FOR = timedelta(hours=12)  # while a contributor's brain has not answered
