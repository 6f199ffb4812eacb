"""Psionics: what the GM assigns, what the owner may see, and using it."""
