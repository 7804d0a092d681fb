"""Results that can be computed again."""

from sqlalchemy import Column, LargeBinary, String, Table

from assay.store.tables import metadata

# Holds numbers only, never text, so deleting a check leaves none of its words here.
encoder_outputs = Table(
    "encoder_outputs",
    metadata,
    Column("key", String(32), primary_key=True),  # a hash of the model's version and its input
    Column("value", LargeBinary, nullable=False),
)
