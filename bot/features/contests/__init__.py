"""Checks between characters: contests, opposed tasks and teamwork."""
