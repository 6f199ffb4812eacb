"""Wealth ratings, the campaign's ladder, and purchases."""
