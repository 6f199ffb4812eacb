"""A sample campaign, set up through the commands that anyone would use."""

import discord
import simcord
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle

from bot.core.frozen import Frozen

# For each character: the UPP, the skills and the weapons.
_SHEETS = {
    "Spacehounds": {
        "Kathya": ("7A8976", "Stealth 2, Recon 1, Carouse 1, Gun Combat (slug) 1", "Autopistol 3D-3 slug"),
        "Brandt": (
            "968785",
            "Engineer (jump drive) 1, Engineer (power plant) 2, Melee (bludgeon) 1",
            "Wrench 2D bludgeon",
        ),
        "Inspector Voss": ("678A99", "Recon 2, Investigate 2, Gun Combat (energy) 1", "Stunner 2D energy"),
    },
    "Classic": {
        "Kathya": ("879775", "Recon 1, Mechanical 1, Carousing 1, Auto Pistol 1", "Auto Pistol 3D"),
        "Brandt": ("A9C568", "Engineering 2, Air/Raft 2, Brawling 1", "Fists 1D brawling"),
        "Inspector Voss": ("678A99", "Recon 2, Interrogation 2, Revolver 1", "Revolver 3D"),
    },
}
RULES = tuple(_SHEETS)


class Crew(Frozen):
    channel: ChannelHandle
    gm: MemberActor
    ann: MemberActor
    bob: MemberActor


async def assemble(env: simcord.Env, rules: str) -> Crew:
    guild = env.create_guild("Regina Highport")
    channel = guild.create_text_channel("bridge")
    referees = guild.create_role("Referees", permissions=discord.Permissions(manage_channels=True))
    gm = guild.add_member(env.create_user("Gwen (GM)"), roles=[referees])
    ann, bob = (guild.add_member(env.create_user(name)) for name in ("Ann", "Bob"))
    # Set-up is done in a channel of its own, so that the page opens on the story.
    backstage = guild.create_text_channel("backstage")
    await env.settle()

    await gm.slash(backstage, "campaign create", name="The Long Haul", rules=rules)
    await gm.slash(backstage, "campaign channel", channel=channel)
    for member, (name, (upp, skills, weapons)) in zip((ann, bob, gm), _SHEETS[rules].items(), strict=True):
        await member.slash(backstage, "character create", name=name, upp=upp, skills=skills, npc=member is gm)
        await member.slash(backstage, "character edit", character=name, weapons=weapons, armour=2)
    gifts: list[tuple[str, dict[str, object]]] = [
        ("wealth set", {"character": "Kathya", "rating": 7}),
        ("wealth set", {"character": "Brandt", "rating": 5}),
        ("talent grant", {"character": "Kathya", "name": "Sharp Eyes", "effect": "+1 Recon"}),
        ("talent grant", {"character": "Brandt", "name": "Stubborn", "effect": "+2 END invoked"}),
        ("psi assign", {"character": "Kathya", "rating": 9}),
        ("psi grant", {"character": "Kathya", "power": "Read Surface Thoughts", "level": 1, "audience": "owner"}),
        ("psi grant", {"character": "Kathya", "power": "Telekinesis"}),
        ("tech set", {"name": "Regina", "level": 12}),
    ]
    for command, options in gifts:
        await gm.slash(backstage, command, **options)

    await gm.slash(channel, "say", text="Customs. Open the hold, please. All of it.", character="Inspector Voss")
    await ann.slash(channel, "check", task="carouse difficult adv # a drink first, Inspector?")
    await gm.slash(channel, "request", task="recon", note="Someone else came aboard with him.")
    return Crew(channel, gm, ann, bob)
