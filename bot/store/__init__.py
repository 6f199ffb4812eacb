"""The stored state, its tables and its queries."""
