"""Finds every example that users are shown, and runs it through the real bot."""
