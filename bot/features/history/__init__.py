"""Reading a character's or a campaign's history, and undoing what is in it."""
