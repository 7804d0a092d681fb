"""Games and their turns."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(32), sa.ForeignKey("owners.id"), nullable=False),
        sa.Column("scenario", sa.String(16), nullable=False),
        sa.Column("check_id", sa.String(32), sa.ForeignKey("checks.id", ondelete="CASCADE"), index=True),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("setting", sa.JSON, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("played_at", sa.DateTime, nullable=False),
    )
    op.create_index("ix_games_owner_played_at", "games", ["owner", "played_at"])
    op.create_table(
        "game_turns",
        sa.Column("game_id", sa.String(32), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("request", sa.String(64), nullable=False),
        sa.Column("result", sa.JSON, nullable=False),
        sa.Column("picture", sa.LargeBinary),
        sa.Column("picture_type", sa.String(16)),
    )
