"""The pages of /help. Every number comes from the campaign's rule set and settings."""

from collections.abc import Callable
from itertools import groupby

from bot.cards.text import dotted
from bot.cards.wealth import bands_text
from bot.services.durations import write_duration
from bot.services.help import Help
from rules.characteristics import MAX_SCORE
from rules.psionics import ARTIFICIAL_SHIELD_DM, FAILURE_COST, RESTLESS_HOURS
from rules.rule_set import RuleSet
from rules.tech import ERAS
from rules.wealth import write_price

_FEELS = {
    "Simple": "trivial for anyone",
    "Easy": "trivial for a professional",
    "Routine": "trivial for a professional",
    "Average": "a fair obstacle to a professional",
    "Difficult": "hard for a professional",
    "Very Difficult": "all but beyond an amateur",
    "Formidable": "exceptional",
}


def _checks(asked: Help) -> list[str]:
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
    bands = ((dm, list(scores)) for dm, scores in groupby(range(MAX_SCORE + 1), rules.characteristic_dm))
    spans = ((dm, scores[0], scores[-1]) for dm, scores in bands)
    return dotted(f"{low}{'+' if high == MAX_SCORE else f'–{high}' * (high > low)}: {dm:+}" for dm, low, high in spans)


def _rules(asked: Help) -> list[str]:
    rules = asked.rules
    common, obscure, naturals = rules.unskilled_common, rules.unskilled_obscure, rules.naturals
    return [
        "Roll only for danger, haste, or an outcome that matters. 2D + skill + characteristic DM must meet the target.",
        *(dotted([f"**{name} {target}+**", _FEELS.get(name)]) for name, target in rules.difficulties.items()),
        f"**Characteristic DM** {_dm_bands(rules)}",
        f"**Unskilled** {common}" + f" for a common skill, {obscure} for an obscure one" * (common != obscure) + ".",
        "Jack-of-all-Trades cancels that."
        if rules.jack_relief >= -obscure
        else f"Each level of Jack-of-all-Trades takes {rules.jack_relief} off that.",
        f"A characteristic alone counts ×{rules.lone_characteristic_factor}." * (rules.lone_characteristic_factor > 1),
        "A natural 2 always fails." * naturals.two_fails,
        f"A natural 12 succeeds unless the target is {naturals.twelve_succeeds_below} or more."
        * bool(naturals.twelve_succeeds_below),
        "**Effect** is total minus target: ±6 is exceptional, 0 and -1 marginal." * rules.names_effects,
    ]


def _characters(asked: Help) -> list[str]:
    return [
        "`/character create` takes a UPP (`879775`, or `random`) and skills (`Recon 1, Pilot 2`).",
        "`/character import` reads a pasted sheet, a Foundry file or an export, and shows it before saving.",
        "`/character skill` sets one level. `/character edit` changes the rest, with weapons and a portrait.",
        "`/character switch`, `list`, `export`, `retire` and `restore` do as they say.",
        "After a character's first roll, your edits are announced. `/character history` can undo one.",
        "`/say` posts under the character's name, and `[[recon adv]]` inside it rolls.",
    ]


def _together(asked: Help) -> list[str]:
    one_roll, settings = asked.rules.shares_one_roll, asked.settings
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
        f"Reminder: {write_duration(settings.reminder)}. Deadline, when the bot rolls for you: "
        f"{write_duration(settings.deadline)}.",
        "`/waiting` shows who owes what, and `/away` pauses your reminders.",
    ]


def _fights(asked: Help) -> list[str]:
    rules = asked.rules
    return [
        "The GM starts with `/fight start`, naming foes like `Voss, Guard x3, Thug +1 2D`.",
        "Initiative is 2D + the better of the DEX and INT DMs.",
        "On your turn, `/attack` or do something else and press **Done**. `/fight join` enters late.",
        f"Damage is the weapon's dice{', plus Effect' * rules.effect_adds_to_damage}, less armour.",
        "It comes off END, then STR or DEX." if rules.damage_starts_on_endurance else "It comes off STR, DEX or END.",
        "It lands on the higher score, and you may move it until your next roll.",
        "One score at 0 is unconscious, two seriously wounded, three dead."
        if rules.any_zero_knocks_out
        else "STR or DEX at 0 is unconscious; all three at 0 is dead.",
        "`/damage` and `/heal` take a number or dice. Weapons and armour go in `/character edit`.",
    ]


def _wealth(asked: Help) -> list[str]:
    wait = asked.settings.purchase_wait
    return [
        "No cash is counted. The GM gives a rating with `/wealth set`, which gives a DM and a Credit score.",
        dotted(f"**{rating}** {write_price(score)}" for rating, score in enumerate(asked.ladder)),
        f"`/buy` needs no roll up to the score. Above it, 2D + DM: {bands_text(asked.rules)}.",
        "A failure costs nothing" + (f", but for {write_duration(wait)} only a GM can roll another." if wait else "."),
    ]


def _talents(asked: Help) -> list[str]:
    return [
        "Feats that the GM writes and awards, two to start with. You are told of yours in private.",
        "An effect counts by itself, or when you name it in the `talent` option.",
        "The table sees a secret one only as an unnamed modifier. `/talent list` shows those you know of.",
        "GM: `/talent grant` with an effect like `+1 Stealth`, `adv Pilot` or `+2 END invoked`.",
    ]


def _psionics(asked: Help) -> list[str]:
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


def _tech(asked: Help) -> list[str]:
    return [
        "A world has an overall TL and may differ by field. A single technology can have its own.",
        dotted(f"**{era}** from {lowest}" for era, lowest in ERAS.items()),
        "`/tech show` lists them, and a GM uses `/tech set`.",
    ]


def _record(asked: Help) -> list[str]:
    return [
        "Every roll is numbered and saved before it is shown. Hidden rolls leave gaps in the numbers.",
        "`/log show` pages through them, `/log stats` draws the dice, and `/log export` gives JSON or CSV.",
        "A GM can correct a reading with `/log amend`. The dice and the old reading stay.",
        "`/privacy export` gives what the bot holds about you, and `/privacy forget` removes it.",
    ]


def _running(asked: Help) -> list[str]:
    return [
        "`/campaign channel` adds channels, forums or categories, and `/campaign gm` adds GMs.",
        "`/campaign settings` has reminders, deadlines, and a GM channel for hidden rolls.",
        "`/campaign skill` adds house skills.",
        "Act as anyone through the `character` option.",
        "An NPC's scores are hidden until you `open` them in `/character edit`.",
        "A secret's audience is `gm` (dormant), `owner` or `table`.",
        "On a waiting card, **More** nudges, rolls for someone, or calls it off.",
        "`/campaign export` saves everything to one file, which `/campaign import` restores anywhere.",
        "`/campaign delete` asks first, and `/campaign restore` undoes it for 30 days.",
    ]


TOPICS: dict[str, tuple[str, Callable[[Help], list[str]]]] = {
    "checks": ("Checks", _checks),
    "rules": ("Rules", _rules),
    "characters": ("Characters", _characters),
    "together": ("With others", _together),
    "fights": ("Fights", _fights),
    "wealth": ("Wealth", _wealth),
    "talents": ("Talents", _talents),
    "psionics": ("Psionics", _psionics),
    "tech": ("Tech levels", _tech),
    "log": ("The log", _record),
    "gm": ("For GMs", _running),
}
