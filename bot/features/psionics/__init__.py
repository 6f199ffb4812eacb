"""Psionics: what the GM assigns, what a character's player may see, and using it."""
