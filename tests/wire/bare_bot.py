"""The least that a discord.py bot can do: a fixed answer to `/check`, and nothing stored. The benchmark's yardstick."""

import os

import discord
from discord import app_commands

from bot.host.loopback import use_loopback_discord

use_loopback_discord(int(os.environ["DISCORD_LOOPBACK_PORT"]))
client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@tree.command(description="A check")
async def check(interaction: discord.Interaction, task: str):
    embed = discord.Embed(title="Success · Effect +2", description="🎲 6 5  +0 Stealth  +1 DEX  = 12", colour=0x2E9E5B)
    embed.set_author(name="Kathya · Stealth (DEX) · Difficult 10+").set_footer(text="Roll 214 · 52.3% chance")
    await interaction.response.send_message(embed=embed)


@check.autocomplete("task")
async def suggest(interaction: discord.Interaction, typed: str):
    return [app_commands.Choice(name=skill, value=skill) for skill in ("Stealth", "Steward", "Streetwise")]


@client.event
async def setup_hook():
    await tree.sync()


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
