"""Everything that waits for someone: one engine, and a procedure for each kind of flow."""
