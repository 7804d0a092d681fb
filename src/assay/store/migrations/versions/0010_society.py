"""The lab's society: its clock, votes, sponsors, badges, episodes and disputes."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _project(name: str = "project_id", *, key: bool = True, index: bool = False) -> sa.Column[str]:
    target = sa.ForeignKey("lab_projects.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(32), target, primary_key=key, nullable=False, index=index)


def upgrade() -> None:
    op.execute("INSERT INTO owners (id) VALUES ('society')")
    op.create_table(
        "lab_clock",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("ticked_at", sa.DateTime),
        sa.Column("reacted_to", sa.Integer, nullable=False),
        sa.Column("monday", sa.DateTime),
        sa.Column("awarded_until", sa.DateTime),
        sa.Column("society_host", sa.String(64)),
    )
    op.create_table(
        "lab_outages",
        sa.Column("ended_at", sa.DateTime, primary_key=True),
        sa.Column("began_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "lab_lapses",
        _project(),
        sa.Column("citizen_id", sa.String(32), sa.ForeignKey("lab_citizens.id"), primary_key=True),
        sa.Column("cycle", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
    )
    op.create_table(
        "lab_pitches",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("job_id", sa.String(32), sa.ForeignKey("lab_jobs.id", ondelete="CASCADE")),
        sa.Column("trend", sa.JSON),
        sa.Column("goes_first", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lab_invitations",
        _project(),
        sa.Column(
            "citizen_id", sa.String(32), sa.ForeignKey("lab_citizens.id"), primary_key=True, index=True
        ),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "lab_polls",
        _project(),
        sa.Column("closes_at", sa.DateTime, nullable=False, index=True),
        sa.Column("canvassed", sa.Boolean, nullable=False),
        sa.Column("skips", sa.Integer, nullable=False),
        sa.Column("pool", sa.Integer, index=True),
    )
    op.create_table(
        "lab_votes",
        _project(),
        sa.Column("voter", sa.String(48), primary_key=True),
        sa.Column("choice", sa.String(4), nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Index("ix_lab_votes_day_voter", "day", "voter"),
    )
    op.create_table(
        "lab_recommendations",
        _project(),
        sa.Column("owner", sa.String(32), sa.ForeignKey("owners.id"), primary_key=True),
    )
    op.create_table("lab_citations", _project(), _project("citing_id"))
    op.create_table(
        "lab_fingerprints", sa.Column("hash", sa.BigInteger, primary_key=True), _project(index=True)
    )
    op.create_table(
        "lab_companies",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("logo", sa.Text),
        sa.Column("owner", sa.String(32), sa.ForeignKey("owners.id"), nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "lab_sponsorships",
        _project(),
        sa.Column("company_id", sa.String(32), sa.ForeignKey("lab_companies.id"), nullable=False, index=True),
        sa.Column("pledge", sa.Integer, nullable=False),
        sa.Column("paid", sa.Integer),
    )
    op.create_table(
        "lab_badges",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("citizen_id", sa.String(32), sa.ForeignKey("lab_citizens.id"), nullable=False),
        sa.Column("type", sa.String(16), nullable=False, index=True),
        sa.Column("month", sa.String(7), nullable=False),
        sa.Column("badge_data", sa.JSON, nullable=False),
        sa.Column("earned_at", sa.DateTime, nullable=False),
        sa.Column("used_in", sa.String(7)),
        sa.UniqueConstraint("citizen_id", "type", "month"),
    )
    op.create_table(
        "lab_episodes",
        sa.Column("key", sa.String(100), primary_key=True),
        sa.Column(
            "post_id",
            sa.String(32),
            sa.ForeignKey("lab_posts.id", ondelete="CASCADE"),
            nullable=False,
            unique=True,
        ),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("month", sa.String(7), nullable=False),
        sa.Column("episode_score", sa.Integer, nullable=False),
        sa.Index("ix_lab_episodes_month_episode_score", "month", "episode_score"),
    )
    op.create_table(
        "lab_post_terms",
        sa.Column("term", sa.String(64), primary_key=True),
        sa.Column(
            "post_id", sa.String(32), sa.ForeignKey("lab_posts.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("weight", sa.Integer, nullable=False),
    )
    op.create_table(
        "lab_disputes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("key", sa.String(120), nullable=False, unique=True),
        _project(key=False, index=True),
        sa.Column("grounds", sa.String(16), nullable=False),
        sa.Column("citizen_id", sa.String(32), sa.ForeignKey("lab_citizens.id"), nullable=False),
        sa.Column("filed_by", sa.String(32), sa.ForeignKey("owners.id")),
        sa.Column("claim", sa.Text),
        sa.Column("statement", sa.Text, nullable=False),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("evidence", sa.JSON),
        sa.Column("guilty", sa.Boolean),
        sa.Column("fine", sa.Integer, nullable=False),
        sa.Column("credit_lost", sa.Integer, nullable=False),
        sa.Column("appeal", sa.Text),
        sa.Column("appeal_note", sa.Text),
        sa.Column("overturned", sa.Boolean, nullable=False),
        sa.Column("filed_at", sa.DateTime, nullable=False),
        sa.Column("ruled_at", sa.DateTime),
        sa.Column("closed_at", sa.DateTime),
    )
    op.execute("INSERT INTO lab_clock (id, reacted_to) VALUES (1, 0)")
