"""The lab's society: votes, sponsors, badges, episodes, disputes and the clock."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from assay.store.tables import UtcTime, metadata


def _project(name: str = "project_id", *, key: bool = True, index: bool = False) -> Column[str]:
    target = ForeignKey("lab_projects.id", ondelete="CASCADE")
    return Column(name, target, primary_key=key, nullable=False, index=index)


# One row: how far the clock has come.
clock = Table(
    "lab_clock",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("ticked_at", UtcTime),
    Column("reacted_to", Integer, nullable=False),  # a line of the log
    Column("monday", UtcTime),
    Column("awarded_until", UtcTime),
    Column("society_host", String(64)),  # the process that was started with --society
)

outages = Table(
    "lab_outages",
    metadata,
    Column("ended_at", UtcTime, primary_key=True),
    Column("began_at", UtcTime, nullable=False),
)

# A member's warning for one round.
lapses = Table(
    "lab_lapses",
    metadata,
    _project(),
    Column("citizen_id", ForeignKey("lab_citizens.id"), primary_key=True),
    Column("cycle", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
)

# Monday's proposals, until they have been judged. A citizen's is a job, and the system's a trend.
pitches = Table(
    "lab_pitches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("job_id", ForeignKey("lab_jobs.id", ondelete="CASCADE")),
    Column("trend", JSON),
    Column("goes_first", Boolean, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    sqlite_autoincrement=True,
)

invitations = Table(
    "lab_invitations",
    metadata,
    _project(),
    Column("citizen_id", ForeignKey("lab_citizens.id"), primary_key=True, index=True),
    Column("role", String(16), nullable=False),
    Column("status", String(16), nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

polls = Table(
    "lab_polls",
    metadata,
    _project(),
    Column("closes_at", UtcTime, nullable=False, index=True),
    Column("canvassed", Boolean, nullable=False),  # the citizens have voted
    Column("skips", Integer, nullable=False),
    Column("pool", Integer, index=True),  # None until it is settled
)

votes = Table(
    "lab_votes",
    metadata,
    _project(),
    Column("voter", String(48), primary_key=True),  # `citizen:ID` or `user:ID`
    Column("choice", String(4), nullable=False),
    Column("day", Date, nullable=False),  # in the lab's time zone
    Index("ix_lab_votes_day_voter", "day", "voter"),
)

recommendations = Table(
    "lab_recommendations", metadata, _project(), Column("owner", ForeignKey("owners.id"), primary_key=True)
)

citations = Table("lab_citations", metadata, _project(), _project("citing_id"))

fingerprints = Table(
    "lab_fingerprints", metadata, Column("hash", BigInteger, primary_key=True), _project(index=True)
)

companies = Table(
    "lab_companies",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("logo", Text),  # a PNG, as a `data:` address
    Column("owner", ForeignKey("owners.id"), nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

sponsorships = Table(
    "lab_sponsorships",
    metadata,
    _project(),
    Column("company_id", ForeignKey("lab_companies.id"), nullable=False, index=True),
    Column("pledge", Integer, nullable=False),
    Column("paid", Integer),  # None while the pledge is in escrow
)

badges = Table(
    "lab_badges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("citizen_id", ForeignKey("lab_citizens.id"), nullable=False),
    Column("type", String(16), nullable=False, index=True),
    Column("month", String(7), nullable=False),  # of a dated badge, and else empty
    Column("badge_data", JSON, nullable=False),
    Column("earned_at", UtcTime, nullable=False),
    Column("used_in", String(7)),  # the month in which a contributor last went first
    UniqueConstraint("citizen_id", "type", "month"),
)

episodes = Table(
    "lab_episodes",
    metadata,
    Column("key", String(100), primary_key=True),  # names the event, which is told once
    Column("post_id", ForeignKey("lab_posts.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("kind", String(16), nullable=False),
    Column("month", String(7), nullable=False),
    Column("episode_score", Integer, nullable=False),
    Index("ix_lab_episodes_month_episode_score", "month", "episode_score"),
)

post_terms = Table(
    "lab_post_terms",
    metadata,
    Column("term", String(64), primary_key=True),
    Column("post_id", ForeignKey("lab_posts.id", ondelete="CASCADE"), primary_key=True),
    Column("weight", Integer, nullable=False),
)

disputes = Table(
    "lab_disputes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("key", String(120), nullable=False, unique=True),  # names the charge, which is tried once
    _project(key=False, index=True),
    Column("grounds", String(16), nullable=False),
    Column("citizen_id", ForeignKey("lab_citizens.id"), nullable=False),
    Column("filed_by", ForeignKey("owners.id")),
    Column("claim", Text),
    Column("statement", Text, nullable=False),
    Column("status", String(16), nullable=False, index=True),
    Column("evidence", JSON),
    Column("guilty", Boolean),
    Column("fine", Integer, nullable=False),
    Column("credit_lost", Integer, nullable=False),
    Column("appeal", Text),
    Column("appeal_note", Text),
    Column("overturned", Boolean, nullable=False),
    Column("filed_at", UtcTime, nullable=False),
    Column("ruled_at", UtcTime),
    Column("closed_at", UtcTime),
)
