"""What the search services lately answered."""

from sqlalchemy import Column, LargeBinary, String, Table

from assay.store.tables import UtcTime, metadata

# Holds public records only. The request, with the user's words in it, is kept only as a hash.
service_answers = Table(
    "service_answers",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("value", LargeBinary, nullable=False),
    Column("expires_at", UtcTime, nullable=False, index=True),
)
