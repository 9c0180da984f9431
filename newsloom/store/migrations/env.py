"""Run by Alembic, inside the transaction that `Database` has opened."""

from alembic import context

from newsloom.store import schema

context.configure(
    context.config.attributes["connection"],
    target_metadata=schema.metadata,
    version_table=schema.VERSION_TABLE,
    render_as_batch=True,
)
context.run_migrations()
