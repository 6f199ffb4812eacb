"""Checks from a sheet, their odds, and free dice."""
