"""Importing a character from a pasted or attached sheet, and exporting one."""
