"""Accounts and transfers. The migration adds triggers: a transfer moves both balances, and never changes."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKeyConstraint,
    Index,
    Integer,
    String,
    Table,
)

from assay.store.tables import UtcTime, metadata

accounts = Table(
    "ledger_accounts",
    metadata,
    Column("name", String(128), primary_key=True),
    Column("currency", String(16), primary_key=True),
    Column("balance", BigInteger, nullable=False),
    CheckConstraint("currency IN ('lbc', 'signal', 'memory_shard')", name="currency"),
    CheckConstraint(
        "name = 'mint' OR CASE WHEN substr(name, 1, 5) = 'debt:' THEN balance <= 0 ELSE balance >= 0 END",
        name="sign",
    ),
)

# One row is both entries of a transfer, so the two sides cannot differ.
transfers = Table(
    "ledger_transfers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", String(200), nullable=False, unique=True),
    Column("currency", String(16), nullable=False),
    Column("source", String(128), nullable=False),
    Column("target", String(128), nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("reason", String(32), nullable=False),
    Column("subject", String(64)),
    Column("at", UtcTime, nullable=False),
    ForeignKeyConstraint(["source", "currency"], ["ledger_accounts.name", "ledger_accounts.currency"]),
    ForeignKeyConstraint(["target", "currency"], ["ledger_accounts.name", "ledger_accounts.currency"]),
    CheckConstraint("amount > 0 AND amount = CAST(amount AS BIGINT)", name="amount"),
    CheckConstraint("source <> target", name="two_sides"),
    Index("ix_ledger_transfers_source_id", "source", "id"),
    Index("ix_ledger_transfers_target_id", "target", "id"),
)
