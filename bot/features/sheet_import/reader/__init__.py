"""Reads a character sheet in any layout, by recognising its parts. Start at `sheets.read_sheet`."""
