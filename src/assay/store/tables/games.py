"""Games, and each of their turns. Their money is in the ledger."""

from sqlalchemy import JSON, Column, ForeignKey, Index, Integer, LargeBinary, String, Table, Text

from assay.store.tables import UtcTime, metadata

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("owner", ForeignKey("owners.id"), nullable=False),
    Column("scenario", String(16), nullable=False),
    # A case quotes its check, so it goes when the check goes.
    Column("check_id", ForeignKey("checks.id", ondelete="CASCADE"), index=True),
    Column("language", String(8), nullable=False),
    Column("seed", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("setting", JSON, nullable=False),  # the map or the claims, answers included; never sent
    Column("state", JSON, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("played_at", UtcTime, nullable=False),
    Index("ix_games_owner_played_at", "owner", "played_at"),
)

game_turns = Table(
    "game_turns",
    metadata,
    Column("game_id", ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True, autoincrement=False),
    Column("request", String(64), nullable=False),  # a hash, to know the same request again
    Column("result", JSON, nullable=False),
    Column("picture", LargeBinary),
    Column("picture_type", String(16)),
)
