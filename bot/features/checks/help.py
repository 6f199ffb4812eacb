"""The pages of help on checks, dice and the rules."""

from itertools import groupby

from bot.core.views import HelpContext
from bot.ui.cards.card import Section
from bot.ui.cards.help import columns, help_topic, part
from bot.ui.cards.text import dotted
from rules.characteristics import MAX_SCORE
from rules.rule_set import RuleSet

_FEELS = {
    "Simple": "trivial for anyone",
    "Easy": "trivial for a professional",
    "Routine": "trivial for a professional",
    "Average": "a fair obstacle to a professional",
    "Difficult": "hard for a professional",
    "Very Difficult": "all but beyond an amateur",
    "Formidable": "exceptional",
}


@help_topic(10, "checks", "Checks")
def checks_help(asked: HelpContext) -> list[str | Section]:
    return [
        "Tap a skill on your `/sheet`, or say it all in one string, in any order:",
        f"`/check {asked.example} difficult adv -1[dark] # a note`",
        part(
            "What you can say",
            "**A skill**, a characteristic such as `dex`, or both. The first letters will do.",
            "**A difficulty**, by name or as `10+`.",
            "**An edge**, `adv` or `dis`: advantage or disadvantage. Roll three dice and keep the best or worst two.",
            "**A DM**, or dice modifier: a number added to the roll, such as `+1` or `-2[smoke]`.",
            "**A time**, such as `1D minutes`.",
        ),
        part(
            "Also",
            "`/odds` gives the exact chance, without rolling.",
            "`visibility` keeps a roll between you and the GMs, or for GMs only.",
            f"`/say text:I try it [[{asked.example}]]` rolls inside a post.",
        ),
    ]


@help_topic(15, "dice", "Dice")
def dice_help(asked: HelpContext) -> list[str | Section]:
    return [
        "`/roll` takes any dice. They have six sides unless you say otherwise.",
        part(
            "Dice",
            "`3D-3` or `2d6+1d4`",
            "`D66` reads two dice as tens and units.",
            "`3d6kh2` keeps the highest two.",
            "`2DD` is destructive: ten times the total.",
            "`(1D+2)x10` multiplies, and `2D/2` rounds down.",
        ),
        part(
            "Add to them",
            "`6x2D` rolls six times.",
            "`2D+2 8+` succeeds on 8 or more.",
            "`2D-1[dark]` labels a number.",
            "`3D+admin` or `2D+dex` takes a skill or a DM from your sheet.",
            "`2D # the guard's mood` adds a note.",
        ),
    ]


def _dm_table(rules: RuleSet) -> str:
    rows = []
    for dm, scores in groupby(range(MAX_SCORE + 1), rules.characteristic_dm):
        low, *higher = scores
        span = f"{low}–{higher[-1]}" if higher else str(low)
        rows.append((f"{low}+" if MAX_SCORE in (low, *higher) else span, f"{dm:+}"))
    return columns(("Score", "DM"), rows)


@help_topic(20, "rules", "Rules")
def rules_help(asked: HelpContext) -> list[str | Section]:
    rules = asked.rules
    common, obscure, naturals = rules.unskilled_common, rules.unskilled_obscure, rules.naturals
    unskilled = f"{common}" if common == obscure else f"{common} for a common skill, {obscure} for an obscure one"
    factor, hopeless = rules.lone_characteristic_factor, naturals.twelve_succeeds_below
    difficulties = (dotted([f"**{name} {target}+**", _FEELS.get(name)]) for name, target in rules.difficulties.items())
    return [
        "Roll only for danger, haste, or an outcome that matters. 2D + skill + characteristic DM must meet the target.",
        "A natural 2 always fails." if naturals.two_fails else "",
        f"A natural 12 succeeds unless the target is {hopeless} or more." if hopeless else "",
        "**Effect** is total minus target: ±6 is exceptional, 0 and -1 marginal." if rules.names_effects else "",
        part("Difficulties", *difficulties),
        part(
            "Skill levels",
            f"**Unskilled** · DM {unskilled}",
            "**0** · trained",
            "**1** · professional",
            "**2–3** · experienced",
            "**4 and above** · renowned",
            "Jack-of-all-Trades cancels the unskilled DM."
            if rules.jack_relief >= -obscure
            else f"Each level of Jack-of-all-Trades takes {rules.jack_relief} off the unskilled DM.",
        ),
        part("Characteristics", _dm_table(rules), f"A characteristic alone counts ×{factor}." if factor > 1 else ""),
    ]
