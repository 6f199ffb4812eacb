"""What /help says of checks."""

from itertools import groupby

from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic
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
def checks_help(asked: HelpContext) -> list[str]:
    return [
        "One string says it all, in any order:",
        f"`/check {asked.example} difficult adv +1[cover] # a note`",
        "• A skill, a characteristic (`dex`), or both. The first letters will do.",
        "• A difficulty by name, or as `10+`.",
        "• `adv` or `dis`: three dice, keeping the best or worst two.",
        "• DMs with their sign, and a time such as `1D minutes`.",
        "`visibility` keeps a roll between you and the GMs, or for GMs only.",
        "`/odds` gives the exact chance. `/roll` takes any dice: `3D-3`, `D66`, `3d6kh2`.",
    ]


def _dm_bands(rules: RuleSet) -> str:
    bands = []
    for dm, scores in groupby(range(MAX_SCORE + 1), rules.characteristic_dm):
        low, *higher = scores
        span = f"{low}–{higher[-1]}" if higher else str(low)
        bands.append(f"{low}+: {dm:+}" if MAX_SCORE in (low, *higher) else f"{span}: {dm:+}")
    return dotted(bands)


@help_topic(20, "rules", "Rules")
def rules_help(asked: HelpContext) -> list[str]:
    rules = asked.rules
    common, obscure, naturals = rules.unskilled_common, rules.unskilled_obscure, rules.naturals
    unskilled = f"{common}" if common == obscure else f"{common} for a common skill, {obscure} for an obscure one"
    factor, hopeless = rules.lone_characteristic_factor, naturals.twelve_succeeds_below
    return [
        "Roll only for danger, haste, or an outcome that matters. 2D + skill + characteristic DM must meet the target.",
        *(dotted([f"**{name} {target}+**", _FEELS.get(name)]) for name, target in rules.difficulties.items()),
        f"**Characteristic DM** {_dm_bands(rules)}",
        f"**Unskilled** {unskilled}.",
        "Jack-of-all-Trades cancels that."
        if rules.jack_relief >= -obscure
        else f"Each level of Jack-of-all-Trades takes {rules.jack_relief} off that.",
        f"A characteristic alone counts ×{factor}." if factor > 1 else "",
        "A natural 2 always fails." if naturals.two_fails else "",
        f"A natural 12 succeeds unless the target is {hopeless} or more." if hopeless else "",
        "**Effect** is total minus target: ±6 is exceptional, 0 and -1 marginal." if rules.names_effects else "",
    ]
