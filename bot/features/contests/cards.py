"""The page of help on rolling with others."""

from bot.core.durations import write_duration
from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic


@help_topic(40, "together", "With others")
def together_help(asked: HelpContext) -> list[str]:
    one_roll = asked.rules.shares_one_roll
    return [
        "`/request`: the GM asks. Press **Roll**, or **Adjust** to add an edge, a DM or a talent.",
        "`/contest`: the highest total wins."
        + " With no skill, the whole score counts." * asked.rules.contests_whole_score,
        "`/opposed`: "
        + ("one roll, less the opponent's DMs." if one_roll else "both roll, and the higher Effect wins."),
        "`/teamwork`: "
        + (
            "one roll with the best skill, +1 for each helper."
            if one_roll
            else "each helper's roll gives the leader a DM."
        ),
        "Dice stay sealed until everyone has answered. `/answer` does whatever the buttons do.",
        f"Reminder: {write_duration(asked.reminder)}. Deadline, when the bot rolls for you: "
        f"{write_duration(asked.deadline)}.",
        "`/waiting` shows who owes what, and `/away` pauses your reminders.",
    ]
