"""Owners, snapshots, retrievals and the encoders' cache."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    owners = op.create_table("owners", sa.Column("id", sa.String(32), primary_key=True))
    op.bulk_insert(owners, [{"id": "local"}])
    op.create_table(
        "snapshots",
        sa.Column("sha256", sa.String(64), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "retrievals",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("holder", sa.String(128), nullable=False, index=True),
        sa.Column("snapshot", sa.String(64), sa.ForeignKey("snapshots.sha256"), nullable=False, index=True),
        sa.Column("url", sa.Text),
        sa.Column("title", sa.Text),
        sa.Column("publisher", sa.Text),
        sa.Column("date", sa.String(10)),
        sa.Column("retrieved_at", sa.DateTime, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
    )
    op.create_table(
        "encoder_outputs",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
