"""Top-level commands whose subcommands come from more than one module."""

from discord import app_commands

campaign = app_commands.Group(name="campaign", description="Set up and run a campaign")
character = app_commands.Group(name="character", description="Enter and look after characters")
log = app_commands.Group(name="log", description="Every roll that the campaign has made")
psi = app_commands.Group(name="psi", description="Psionics")
