"""Words that sheets use, beyond the skills of the campaign's own rules."""

from rules.characteristics import BY_NAME, Characteristic
from rules.names import loose_key
from rules.psionics import STARTER_POWERS
from rules.skills import JACK_OF_ALL_TRADES


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(loose_key, names.split(", ")))


SCORE_NAMES = BY_NAME | {
    "socialstatus": Characteristic.SOC,
    "socstanding": Characteristic.SOC,
    "standing": Characteristic.SOC,
    "intel": Characteristic.INT,
    "educ": Characteristic.EDU,
}
# What the Aslan, Vargr and others have in place of SOC.
SOC_SUBSTITUTES = "cha|chr|charisma|caste|cas"
COLUMN_NAMES = {"name", "character", "upp", "skills", *SCORE_NAMES}

CAREERS = (
    "agent|army|barbarian|belter|bureaucrat|citizen|colonist|doctor|drifter|entertainer|hunter|marine|mercenary|"
    "merchant|navy|noble|other|pirate|prisoner|rogue|sailor|scholar|scientist|scout"
)
# Labels of single values. A number after one of these is not a skill's level.
FIELDS = (
    "name|player|age|aged|sex|gender|species|race|home ?world|birth ?world|born|careers?|career path|service|branch|"
    "assignment|rank|title|terms?(?: served)?|cash|credits?|cr|money|funds|pension|debt|ship shares?|shares?|height|"
    "weight|hits|hp|stamina|lifeblood|initiative|move(?:ment)?|speed|tl|tech level|xp|luck|lck|morale|sanity|upp|uwp|"
    "dm|mod|total|encumbrance|rads?|radiation|study period|weeks?|page|version|seed|(?:high|middle|mid|low) passages?"
)
GEAR = "equipment|gear|possessions|inventory|belongings|benefits|stuff|augments?|augmentations|finances|assets"
STORY = (
    "(?:service |career |life |personal )?history|background|backstory|biography|bio|notes?|description|appearance|"
    "traits|quirks|temperament|motivation|"
    "personality|life ?path|(?:life )?events|contacts?|allies|ally|rivals?|enemies|enemy|connections"
)
# Labels of what a character does not have yet, of things with numbers of their own, and of parts of a skill list.
NOT_LEARNT = (
    "wanted|wants?|wish ?list|desired|planned|plans?|goals?|future|next|to ?do|learn|learning|study|studying|"
    "(?<!basic )(?<!animal )training|in progress|untrained|unskilled|needed"
)
OTHER_THINGS = "(?:star|space)?ship|vessel|robot|drone|pet|companion|familiar|software|wafer"
SKILL_GROUPS = (
    rf"(?:from )?(?:(?:{CAREERS})s?|background|career|service|connections?|package|skill package|basic training|"
    "education|university|academy|homeworld|combat|social|technical|tech|physical|mental|knowledge|academic|space|"
    "general|misc|primary|secondary|trained|final|current|abilities|proficiencies|expertise|character|traveller|pc|npc"
    ")(?: skills?)?"
)
GIFT_LABELS = "psi|psionics?|psionic (?:strength|talents|powers|skills)|wealth|wlt|talents"
GIFTS = _keys("PSI, Psionics, Psionic Strength, Wealth, WLT") | {loose_key(p.discipline) for p in STARTER_POWERS}

# The same skill in different editions; a campaign has one name from each group.
SYNONYMS = {
    loose_key(name): group.split(", ")
    for group in (
        f"{JACK_OF_ALL_TRADES}, Jack of Trades, Jack of all Trade, Jack o all Trades, Jack of all, Jack, Jack of T",
        "Mechanic, Mechanical",
        "Medic, Medical, Medicine",
        "Gambler, Gambling",
        "Communications, Comms, Commo, Comm",
        "Explosives, Demolition, Demolitions",
        "Vacc Suit, Vacuum Suit",
        "Recon, Reconnaissance",
        "Melee, Melee Combat",
        "Science, Sciences",
        *(f"Science, {kind} Science, {kind} Sciences" for kind in ("Life", "Physical", "Social", "Space", "Robotic")),
    )
    for name in group.split(", ")
}
SPECIALITY_SPELLINGS = {"vetinary": "veterinary", "jump": "jump drive", "manoeuvre": "manoeuvre drive"}
SPECIALITY_SPELLINGS |= {"str": "strength", "dex": "dexterity", "end": "endurance", "commo": "comms"}
SPECIALITY_SPELLINGS |= dict.fromkeys(("starship", "starships", "spaceship"), "spacecraft")
NO_SPECIALITY = _keys("any, all, general, none, basic, other")
# Cascade skills, which stand for a choice among other skills, as in `Vehicle (ATV)`.
CASCADES = _keys("Vehicle, Gun Combat, Gun Cbt, Blade Combat, Blade Cbt, Weapon")
# Skills of other editions that look like, or end in, a skill or speciality of ours but are different skills.
OTHER_EDITIONS_SKILLS = _keys(
    "Vehicle, Grav Vehicle, Wheeled Vehicle, Tracked Vehicle, Ground Vehicle, Grav Belt, Fleet Tactics, Ship Tactics, "
    "Combat Engineering, Combat Engineer, Heavy Weapons, Laser Weapons, Energy Weapons, High Energy Weapons, "
    "Zero-G Weapons, Turret Weapons, Bay Weapons, Natural Weapons, Slug Rifle, Slug Pistol, Energy Rifle, Trade, "
    "Energy Pistol, Laser Pistol, Gauss Rifle, Assault Rifle, Snub Pistol, Large Blade, Small Blade, Battle Dress, "
    "FA Gunnery, Field Artillery, Naval Architect, Trader, Survey, Legal, Personal, Natural, Training, Power, Art"
)
