"""Deleting a campaign: asked first, and undoable for 30 days."""
