"""A GM asks for a check, and the card fills in as each answers."""
