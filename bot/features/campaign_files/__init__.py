"""Exporting a whole campaign as one file, and starting a campaign from one."""
