"""Checks, and what each step of one has stored."""

from sqlalchemy import JSON, Column, ForeignKey, Index, String, Table, Text

from assay.store.tables import UtcTime, metadata

checks = Table(
    "checks",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("owner", ForeignKey("owners.id"), nullable=False),
    Column("status", String(16), nullable=False),
    Column("language", String(8), nullable=False),
    Column("title", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("options", JSON, nullable=False),
    Index("ix_checks_owner_created_at", "owner", "created_at"),
)

# One row for each step's output, so that steps which run side by side never write the same row.
check_parts = Table(
    "check_parts",
    metadata,
    Column("check_id", ForeignKey("checks.id", ondelete="CASCADE"), primary_key=True),
    Column("name", String(64), primary_key=True),  # "analysis", "finding:3"
    Column("value", JSON, nullable=False),
)
