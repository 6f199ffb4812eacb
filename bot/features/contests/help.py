"""The page of help on rolling with others."""

from bot.core.durations import write_duration
from bot.core.views import HelpContext
from bot.ui.cards.card import Section
from bot.ui.cards.help import help_topic, part


@help_topic(40, "together", "With others")
def together_help(asked: HelpContext) -> list[str | Section]:
    opposed, teamwork = "both roll, and the higher Effect wins", "each helper's roll gives the leader a DM"
    if asked.rules.shares_one_roll:
        opposed, teamwork = "one roll, less the opponent's DMs", "one roll with the best skill, +1 for each helper"
    whole_score = " With no skill, the whole score counts." if asked.rules.contests_whole_score else ""
    return [
        "When the GM asks, press **Roll**, or **Adjust** to add an edge, a DM or a talent.",
        "`/answer` does whatever the buttons do, and `/waiting` shows who owes what.",
        part(
            "Between characters",
            f"`/contest`: the highest total wins.{whole_score}",
            f"`/opposed`: {opposed}.",
            f"`/teamwork`: {teamwork}.",
            "Dice stay sealed until everyone has answered.",
        ),
        part(
            "If you are busy",
            f"You are reminded after {write_duration(asked.reminder)}." if asked.reminder else "",
            f"The bot rolls for you after {write_duration(asked.deadline)}." if asked.deadline else "",
            "`/away 3d` stops your reminders, and the bot stands in for you once everyone else has answered.",
            "Its `note` is standing orders, which the GM sees. `/away back` ends it.",
        ),
    ]
