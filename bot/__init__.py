"""Xboat: the Discord bot around the rules."""
