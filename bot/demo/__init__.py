"""The real bot on a throw-away database, in simcord's browser page."""
