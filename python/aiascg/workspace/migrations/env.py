"""Alembic's entry point. `migrating` hands it a connection that is already in a transaction."""

from alembic import context

from aiascg.workspace.tables import whole_schema

context.configure(context.config.attributes["connection"], target_metadata=whole_schema(), render_as_batch=True)
context.run_migrations()
