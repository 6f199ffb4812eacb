"""Alembic's scripts. `bot.store.schema` runs them, and reads the order of revisions from the file names."""
