"""The lab's citizens, projects, rounds and posts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "lab_citizens",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("korean_name", sa.Text),
        sa.Column("job", sa.String(16), nullable=False),
        sa.Column("personality", sa.Text, nullable=False),
        sa.Column("credit_score", sa.Integer, nullable=False),
        sa.Column("brain", sa.String(16), nullable=False),
        sa.Column("key_hash", sa.String(64)),
        sa.Column("owner", sa.String(32)),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.CheckConstraint("credit_score BETWEEN 0 AND 100", name=op.f("ck_lab_citizens_credit_score")),
        sa.ForeignKeyConstraint(["owner"], ["owners.id"], name=op.f("fk_lab_citizens_owner")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_citizens")),
        sa.UniqueConstraint("key_hash", name=op.f("uq_lab_citizens_key_hash")),
    )
    op.create_table(
        "lab_projects",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("category", sa.String(16), nullable=False),
        sa.Column("difficulty", sa.String(16), nullable=False),
        sa.Column("base_reward", sa.Integer, nullable=False),
        sa.Column("proposer_type", sa.String(16), nullable=False),
        sa.Column("proposer_agent_id", sa.String(32)),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("deadline", sa.DateTime),
        sa.Column("published_post_id", sa.String(32)),
        sa.Column("upvotes", sa.Integer, nullable=False),
        sa.Column("downvotes", sa.Integer, nullable=False),
        sa.Column("final_score", sa.Float),
        sa.Column("grade", sa.String(1)),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("published_at", sa.DateTime),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("owner", sa.String(32)),
        sa.Column("commissioned", sa.Boolean, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("fee", sa.Integer, nullable=False),
        sa.Column("cycle", sa.Integer, nullable=False),
        sa.Column("kicked_off_at", sa.DateTime),
        sa.Column("abandoned_for", sa.String(32)),
        sa.Column("settled_at", sa.DateTime),
        sa.Column("options", sa.JSON, nullable=False),
        sa.ForeignKeyConstraint(["owner"], ["owners.id"], name=op.f("fk_lab_projects_owner")),
        sa.ForeignKeyConstraint(
            ["proposer_agent_id"], ["lab_citizens.id"], name=op.f("fk_lab_projects_proposer_agent_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_projects")),
    )
    op.create_index(op.f("ix_lab_projects_owner"), "lab_projects", ["owner"])
    op.create_index("ix_lab_projects_status_category", "lab_projects", ["status", "category"])
    op.create_table(
        "lab_members",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("project_id", sa.String(32), nullable=False),
        sa.Column("citizen_id", sa.String(32), nullable=False),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("joined_at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["citizen_id"], ["lab_citizens.id"], name=op.f("fk_lab_members_citizen_id")),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_members_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_members")),
    )
    op.create_index(op.f("ix_lab_members_citizen_id"), "lab_members", ["citizen_id"])
    op.create_index(op.f("ix_lab_members_project_id"), "lab_members", ["project_id"])
    op.create_index(
        "uq_lab_members_one_active_project",
        "lab_members",
        ["citizen_id"],
        unique=True,
        sqlite_where=sa.text("status = 'active'"),
        postgresql_where=sa.text("status = 'active'"),
    )
    op.create_table(
        "lab_rounds",
        sa.Column("project_id", sa.String(32), nullable=False),
        sa.Column("cycle", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("type", sa.String(32), nullable=False),
        sa.Column("citizen_id", sa.String(32), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("input", sa.JSON),
        sa.Column("output", sa.JSON),
        sa.Column("quality", sa.Float),
        sa.Column("brain", sa.Text),
        sa.Column("problems", sa.JSON, nullable=False),
        sa.Column("usage", sa.JSON),
        sa.Column("assigned_at", sa.DateTime, nullable=False),
        sa.Column("started_at", sa.DateTime),
        sa.Column("completed_at", sa.DateTime),
        sa.ForeignKeyConstraint(["citizen_id"], ["lab_citizens.id"], name=op.f("fk_lab_rounds_citizen_id")),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_rounds_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("project_id", "cycle", "number", name=op.f("pk_lab_rounds")),
    )
    op.create_table(
        "lab_jobs",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("type", sa.String(32), nullable=False),
        sa.Column("citizen_id", sa.String(32), nullable=False),
        sa.Column("project_id", sa.String(32)),
        sa.Column("cycle", sa.Integer),
        sa.Column("number", sa.Integer),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("input", sa.JSON),
        sa.Column("result", sa.JSON),
        sa.Column("error", sa.Text),
        sa.Column("lease", sa.String(32)),
        sa.Column("leased_until", sa.DateTime),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
        sa.ForeignKeyConstraint(["citizen_id"], ["lab_citizens.id"], name=op.f("fk_lab_jobs_citizen_id")),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_jobs_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_jobs")),
    )
    op.create_index(op.f("ix_lab_jobs_project_id"), "lab_jobs", ["project_id"])
    op.create_index("ix_lab_jobs_status_citizen_id", "lab_jobs", ["status", "citizen_id"])
    op.create_table(
        "lab_passages",
        sa.Column("project_id", sa.String(32), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("snapshot", sa.String(64), nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_passages_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("project_id", "number", name=op.f("pk_lab_passages")),
    )
    op.create_table(
        "lab_posts",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("type", sa.String(16), nullable=False),
        sa.Column("project_id", sa.String(32)),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("markdown", sa.Text, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("posted_at", sa.DateTime),
        sa.Column("pinned_until", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_posts_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_posts")),
    )
    op.create_index(op.f("ix_lab_posts_posted_at"), "lab_posts", ["posted_at"])
    op.create_index(op.f("ix_lab_posts_project_id"), "lab_posts", ["project_id"])
    op.create_table(
        "lab_happenings",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("project_id", sa.String(32)),
        sa.Column("citizen_id", sa.String(32)),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(
            ["citizen_id"], ["lab_citizens.id"], name=op.f("fk_lab_happenings_citizen_id")
        ),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_happenings_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_happenings")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_lab_happenings_project_id"), "lab_happenings", ["project_id"])
    op.create_table(
        "lab_notices",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("citizen_id", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("project_id", sa.String(32)),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(["citizen_id"], ["lab_citizens.id"], name=op.f("fk_lab_notices_citizen_id")),
        sa.ForeignKeyConstraint(
            ["project_id"], ["lab_projects.id"], name=op.f("fk_lab_notices_project_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lab_notices")),
    )
    op.create_index(op.f("ix_lab_notices_citizen_id"), "lab_notices", ["citizen_id"])
    op.create_index(op.f("ix_lab_notices_project_id"), "lab_notices", ["project_id"])
