"""The index of local sources, and each owner's library.

`fulltext_passages` and `fulltext_names` differ by database, and are not described here.
"""

from sqlalchemy import Column, ForeignKey, Index, Integer, LargeBinary, String, Table, Text, UniqueConstraint

from assay.store.tables import UtcTime, metadata

# A folder, a file, or one source that was handed over already read. Ids are never used twice.
collections = Table(
    "collections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("root", Text, unique=True),  # the `file:` address, where there are files to keep up with
    Column("fingerprint", String(64)),  # of the files' signatures, once all of them are indexed
    Column("passage_count", Integer, nullable=False),
    Column("used_at", UtcTime, nullable=False),
    sqlite_autoincrement=True,
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("collection", ForeignKey("collections.id"), nullable=False),
    Column("path", Text, nullable=False),  # below the root, percent-encoded
    Column("signature", String(100)),  # changes when the file does; null to read it again next time
    Column("failure", Text),  # why it could not be read: a message's key and values, as JSON
    UniqueConstraint("collection", "path"),
    Index("ix_documents_failures", "collection", "failure"),
    sqlite_autoincrement=True,
)

passages = Table(
    "passages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", ForeignKey("documents.id"), nullable=False, index=True),
    Column("collection", Integer, nullable=False),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("language", String(2), nullable=False),
    Column("embedded_by", Text),  # the model's version
    Column("vector", LargeBinary),  # float16
    Index("ix_passages_to_embed", "collection", "language", "embedded_by", "start"),
    sqlite_autoincrement=True,
)

library_entries = Table(
    "library_entries",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("owner", ForeignKey("owners.id"), nullable=False),
    Column("collection", ForeignKey("collections.id"), nullable=False, index=True),
    Column("kind", String(16), nullable=False),
    Column("location", Text, nullable=False),  # a `file:` or web address, or an upload's name
    Column("added_at", UtcTime, nullable=False),
    UniqueConstraint("owner", "location"),
)
