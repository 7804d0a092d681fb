"""Stored events, and the processes that run durable work. DBOS keeps its own tables beside these."""

from sqlalchemy import BigInteger, Column, Integer, String, Table, Text, UniqueConstraint

from assay.store.tables import metadata

events = Table(
    "events",
    metadata,
    Column("stream", String(128), primary_key=True),  # "check:ID"
    Column("number", Integer, primary_key=True, autoincrement=False),  # rises within a stream
    Column("name", String(64), nullable=False),
    Column("key", String(128)),  # what the event reports, so that a repeated step does not report it twice
    Column("data", Text, nullable=False),  # JSON, as it is sent
    UniqueConstraint("stream", "key"),
)

workers = Table(
    "workers",
    metadata,
    Column("id", String(32), primary_key=True),  # the process's executor id
    Column("beats", BigInteger, nullable=False),  # a count, not a time: machines' clocks differ
)
