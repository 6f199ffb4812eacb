"""A person's own data, on every server: a copy of it, or its erasure."""
