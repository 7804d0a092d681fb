"""The index of local sources, and each owner's library."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "collections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("root", sa.Text, unique=True),
        sa.Column("fingerprint", sa.String(64)),
        sa.Column("passage_count", sa.Integer, nullable=False),
        sa.Column("used_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "documents",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("collection", sa.Integer, sa.ForeignKey("collections.id"), nullable=False),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("signature", sa.String(100)),
        sa.Column("failure", sa.Text),
        sa.UniqueConstraint("collection", "path"),
        sa.Index("ix_documents_failures", "collection", "failure"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "passages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("document", sa.Integer, sa.ForeignKey("documents.id"), nullable=False, index=True),
        sa.Column("collection", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("language", sa.String(2), nullable=False),
        sa.Column("embedded_by", sa.Text),
        sa.Column("vector", sa.LargeBinary),
        sa.Index("ix_passages_to_embed", "collection", "language", "embedded_by", "start"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "library_entries",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(32), sa.ForeignKey("owners.id"), nullable=False),
        sa.Column("collection", sa.Integer, sa.ForeignKey("collections.id"), nullable=False, index=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("location", sa.Text, nullable=False),
        sa.Column("added_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("owner", "location"),
    )
    for table in ("fulltext_passages", "fulltext_names"):
        if op.get_bind().dialect.name == "postgresql":
            columns = "rowid integer PRIMARY KEY, scope integer, terms text, lexemes tsvector"
            op.execute(f"CREATE TABLE {table} ({columns})")
            op.execute(f"CREATE INDEX ix_{table}_lexemes ON {table} USING gin (lexemes)")
        else:
            op.execute(f"CREATE VIRTUAL TABLE {table} USING fts5(scope, terms, tokenize='porter unicode61')")
