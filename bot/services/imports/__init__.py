"""Bringing a character in from a sheet written elsewhere."""
