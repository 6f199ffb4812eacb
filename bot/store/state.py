"""A campaign as it stands: small, frozen, and held in memory while it is in use."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.store.flows import Flow
from rules.audience import Audience, Visibility
from rules.fights import TurnOrder
from rules.psionics import Power, Psi
from rules.sheets import Sheet
from rules.skills import Skill
from rules.talents import Talent
from rules.tech import Tech
from rules.wealth import DEFAULT_LADDER, Wealth
from rules.wounds import RecentWounds

HOUR = 3600
DAY = 24 * HOUR


@dataclass(frozen=True, slots=True)
class TalentGrant:
    name: str
    audience: Audience


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    name: str
    # None for an NPC.
    owner_id: int | None
    sheet: Sheet
    portrait: str | None = None
    retired: bool = False
    # After its first roll, a player's edits are announced.
    played: bool = False
    # For an NPC: whether the table has seen its name, and whether it may see its scores.
    appeared: bool = False
    opened: bool = False
    recent_wounds: RecentWounds | None = None
    wealth: Wealth | None = None
    failed_purchase_at: int | None = None
    talents: tuple[TalentGrant, ...] = ()
    psi: Psi | None = None
    # Who knows of an artificial shield that the character wears.
    artificial_shield: Audience | None = None

    @property
    def is_npc(self) -> bool:
        return self.owner_id is None

    @property
    def is_hidden_npc(self) -> bool:
        return self.owner_id is None and not self.opened


@dataclass(frozen=True, slots=True)
class Player:
    active_id: int | None = None
    away_until: int | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """Durations are in seconds; None is off."""

    gm_channel_id: int | None = None
    reminder: int | None = DAY
    deadline: int | None = 2 * DAY
    purchase_wait: int | None = DAY
    turn_order: TurnOrder = TurnOrder.SIDES


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything in a campaign that belongs to no one character, flow or roll."""

    name: str
    rules: str
    gm_ids: tuple[int, ...]
    gm_seen_at: int
    settings: Settings = Settings()
    players: dict[int, Player] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    ladder: tuple[int, ...] = DEFAULT_LADDER
    talents: tuple[Talent, ...] = ()
    powers: tuple[Power, ...] = ()
    tech: tuple[Tech, ...] = ()


TRIES_KEPT = 99


class Try(NamedTuple):
    number: int
    at: int
    visibility: Visibility


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    guild_id: int
    setup: Setup
    places: frozenset[int]
    characters: dict[int, Character]
    flows: dict[int, Flow]
    last_roll: int
    last_flow: int
    # Users with letters that no DM could reach.
    held_for: frozenset[int]
    # The latest tries at each check, by character and subject. Changed in place, and only after a commit.
    tries: dict[tuple[int, str], tuple[Try, ...]]
    # `last_roll` when the campaign was loaded.
    loaded_at_roll: int = 0

    def note_try(self, character_id: int, subject: str, latest: Try) -> None:
        self.tries[character_id, subject] = (*self.tries.get((character_id, subject), ())[1 - TRIES_KEPT :], latest)
