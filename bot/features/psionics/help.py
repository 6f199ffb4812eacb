"""The page of help on psionics."""

from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic
from rules.psionics import ARTIFICIAL_SHIELD_DM, FAILURE_COST, RESTLESS_HOURS


@help_topic(80, "psionics", "Psionics")
def psionics_help(asked: HelpContext) -> list[str]:
    return [
        "The GM assigns a rating and powers, and reveals them in play. `/psi status` shows any that you know of.",
        f"`/psi use` is a check of discipline + the DM of your current points. Failure costs {FAILURE_COST} point."
        if asked.rules.powers_need_checks
        else "With `/psi use`, most powers work once their points are paid.",
        "A power that the table does not know of is used in private.",
        "Telepathy must beat any shield: 2D + your rating - theirs, against 8.",
        f"An artificial shield gives DM {ARTIFICIAL_SHIELD_DM} instead.",
        "A `boost` adds points to your rating for one shield roll or `/psi tug`. `/psi shield` sets a standing one.",
        f"Each hour of rest after the first {RESTLESS_HOURS} restores a point.",
        "GM: `/psi assign`, `/psi grant`, then `/psi reveal`.",
    ]
