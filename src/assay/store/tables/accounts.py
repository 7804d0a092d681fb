"""Accounts, their credentials and spending, and shared links."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, ForeignKey, String, Table, Text

from assay.store.tables import UtcTime, metadata

users = Table(
    "users",
    metadata,
    Column("id", ForeignKey("owners.id"), primary_key=True),
    Column("name", String(64), nullable=False, unique=True),  # in NFKC and lower case
    Column("role", String(16), nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("disabled", Boolean, nullable=False),
    Column("own_limits", JSON, nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

# A browser's session or a script's token. The secret itself is never stored.
credentials = Table(
    "credentials",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("kind", String(16), nullable=False),
    Column("name", Text, nullable=False),
    Column("digest", String(64), nullable=False, unique=True),
    Column("created_at", UtcTime, nullable=False),
    Column("expires_at", UtcTime),
)

model_spending = Table(
    "model_spending",
    metadata,
    Column("user_id", ForeignKey("owners.id"), primary_key=True),  # a user, or the lab's society
    Column("day", Date, primary_key=True),  # in UTC
    Column("tokens", BigInteger, nullable=False),  # spent, or held for a call in flight
)

shares = Table(
    "shares",
    metadata,
    Column("check_id", ForeignKey("checks.id", ondelete="CASCADE"), primary_key=True),
    Column("token", String(64), nullable=False, unique=True),
)
