"""What /help says of contests."""

from bot.core.durations import write_duration
from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic


@help_topic(40, "together", "With others")
def together_help(asked: HelpContext) -> list[str]:
    opposed, teamwork = "both roll, and the higher Effect wins", "each helper's roll gives the leader a DM"
    if asked.rules.shares_one_roll:
        opposed, teamwork = "one roll, less the opponent's DMs", "one roll with the best skill, +1 for each helper"
    whole_score = " With no skill, the whole score counts." if asked.rules.contests_whole_score else ""
    return [
        "`/request`: the GM asks. Press **Roll**, or **Adjust** to add an edge, a DM or a talent.",
        f"`/contest`: the highest total wins.{whole_score}",
        f"`/opposed`: {opposed}.",
        f"`/teamwork`: {teamwork}.",
        "Dice stay sealed until everyone has answered. `/answer` does whatever the buttons do.",
        f"Reminder: {write_duration(asked.reminder)}. Deadline, when the bot rolls for you: "
        f"{write_duration(asked.deadline)}.",
        "`/waiting` shows who owes what, and `/away` pauses your reminders.",
    ]
