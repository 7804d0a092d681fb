"""Alembic's entry point. `assay.store.schema` hands it a connection that is already in a transaction."""

from alembic import context

from assay.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, transactional_ddl=True
)
context.run_migrations()
