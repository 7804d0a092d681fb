"""Stored copies of sources, and what keeps each of them."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, String, Table, Text

from assay.store.tables import UtcTime, metadata

snapshots = Table(
    "snapshots",
    metadata,
    Column("sha256", String(64), primary_key=True),
    Column("text", Text, nullable=False),
)

retrievals = Table(
    "retrievals",
    metadata,
    Column("id", Integer, primary_key=True),
    # The check, report or indexed file that uses this copy. A snapshot goes with its last retrieval.
    Column("holder", String(128), nullable=False, index=True),
    Column("snapshot", ForeignKey("snapshots.sha256"), nullable=False, index=True),
    Column("url", Text),
    Column("title", Text),
    Column("publisher", Text),
    Column("date", String(10)),
    Column("retrieved_at", UtcTime, nullable=False),
    Column("details", JSON, nullable=False),  # the other fields of a source: layout, links, DOI
)
