"""What a use case works with: the asker, their campaign, the dice, and ways to change and tell things."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from bot.services.asker import Asker
from bot.services.gate import Viewer
from bot.store import drafts, outbox
from bot.store.codec import decode, encode
from bot.store.database import Database
from bot.store.flows import Flow
from bot.store.history import Change
from bot.store.ledger import Ledger
from bot.store.links import Links
from bot.store.records import Letter, Route
from bot.store.state import DAY, Campaign, Character, Player, Setup
from rules.audience import Audience
from rules.refusal import Refusal
from rules.rolls import Dice
from rules.rule_sets import RULE_SETS
from rules.skills import Catalogue, amended

T = TypeVar("T")

DRAFT_LIFE = 90 * DAY


class Job(StrEnum):
    OUTBOX = "outbox"
    FLOWS = "flows"
    LINKS = "links"


@dataclass(frozen=True, slots=True)
class Surroundings:
    database: Database
    links: Links
    dice: Dice
    clock: Callable[[], float]
    # Turns a result into the card that the outbox stores.
    seal: Callable[[object], str]
    # Every covered place, with its campaign.
    places: dict[int, int]


class Play(Ledger):
    def __init__(self, campaign: Campaign, asker: Asker, surroundings: Surroundings) -> None:
        super().__init__(campaign)
        self.asker = asker
        self.surroundings = surroundings
        self.database = surroundings.database
        self.dice = surroundings.dice
        self.now = int(surroundings.clock())
        self.rules = RULE_SETS[campaign.setup.rules]
        # Scheduler jobs that this play gives work to, and when.
        self.due: dict[str, int] = {}

    @property
    def setup(self) -> Setup:
        return self.campaign.setup

    @property
    def asker_again(self) -> Asker:
        """For a further play in this same campaign, whichever covers the channel by then."""
        return replace(self.asker, campaign_id=self.campaign.id)

    @property
    def is_gm(self) -> bool:
        return self.asker.user_id in self.setup.gm_ids

    @property
    def viewer(self) -> Viewer:
        return self.viewer_for(self.asker.user_id)

    @property
    def table(self) -> Viewer:
        return Viewer(self.campaign, None, is_gm=False)

    @property
    def gms(self) -> Viewer:
        return Viewer(self.campaign, None, is_gm=True)

    def viewer_for(self, user_id: int) -> Viewer:
        return Viewer(self.campaign, user_id, user_id in self.setup.gm_ids)

    @property
    def catalogue(self) -> Catalogue:
        return amended(self.rules.catalogue, self.setup.skills)

    def catalogue_for(self, character: Character) -> Catalogue:
        return self.catalogue.including(held.name for held in character.sheet.skills)

    def require_gm(self, doing: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {doing}. Ask yours; /campaign show names them.")

    @property
    def behind_screen(self) -> bool:
        return self.setup.settings.gm_channel_id in self.asker.places

    def require_table(self) -> None:
        if self.behind_screen:
            raise Refusal("This is the GM channel. Run that where the table can read the card.")

    def player(self, user_id: int) -> Player:
        return self.setup.players.get(user_id, Player())

    def put_player(self, user_id: int, player: Player) -> None:
        self.put_setup(replace(self.setup, players=self.setup.players | {user_id: player}))

    def put_flow(self, flow: Flow) -> None:
        super().put_flow(flow)
        if flow.due_at is not None:
            self.wake(Job.FLOWS, flow.due_at)

    def wake(self, job: str, at: int) -> None:
        self.due[job] = min(at, self.due.get(job, at))

    def change(
        self, character: Character, summary: str, audience: Audience = Audience.OWNER, *, undoes: str | None = None
    ) -> Character:
        """Save a character, with a line in its history that `audience` may read."""
        before = self.campaign.characters.get(character.id)
        self.add_change(
            Change(_key(), self.now, self.asker.user_id or None, summary, audience, before, character, undoes)
        )
        return self.put_character(character)

    def change_setup(self, setup: Setup, summary: str, audience: Audience = Audience.TABLE) -> None:
        self.add_change(Change(_key(), self.now, self.asker.user_id or None, summary, audience))
        self.put_setup(setup)

    def introduce(self, character: Character) -> Character:
        """Call before an NPC's name is shown to the table."""
        current = self.campaign.characters[character.id]
        if current.appeared or not current.is_npc or self.behind_screen:
            return current
        return self.put_character(replace(current, appeared=True))

    def post(self, result: object, channel_id: int | None = None) -> None:
        """Owe a channel a card, by default the asker's."""
        self.queue(Letter(Route.CHANNEL, channel_id or self.asker.channel_id, self.surroundings.seal(result)))

    def post_card(self, flow: Flow, result: object, *, refresh: bool) -> None:
        """Post a flow's card, or bring the posted one up to date."""
        if refresh:
            self.write(outbox.drop_refreshes(campaign=self.campaign.id, flow=flow.id))
        letter = Letter(Route.CHANNEL, flow.channel_id, self.surroundings.seal(result), refresh=refresh)
        self.queue(letter, flow.id, flow.message_id if refresh else None)

    def tell(self, user_id: int, result: object) -> None:
        self.queue(Letter(Route.USER, user_id, self.surroundings.seal(result)))

    def tell_gms(self, result: object, *, asker_too: bool = False) -> None:
        knows = None if asker_too else self.asker.user_id
        if self.setup.settings.gm_channel_id or self.setup.gm_ids != (knows,):
            self.queue(Letter(Route.GMS, knows, self.surroundings.seal(result)))

    def queue(self, letter: Letter, flow_id: int | None = None, message_id: int | None = None) -> None:
        self.write(outbox.add(self.campaign.id, letter, self.now, flow_id, message_id))
        self.wake(Job.OUTBOX, self.now)

    def keep_draft(self, draft: object) -> str:
        """Store a frozen record for the asker's next press, and give the key for its button."""
        key, campaign_id = _key(), self.campaign.id
        self.write(drafts.expire(campaign_id=campaign_id, before=self.now - DRAFT_LIFE))
        self.write(
            drafts.add(key=key, campaign_id=campaign_id, user_id=self.asker.user_id, at=self.now, data=encode(draft))
        )
        return key

    async def read_draft(self, key: str, kind: type[T]) -> T:
        data = await drafts.find(self.database, self.campaign.id, self.asker.user_id, key)
        if data is None:
            raise Refusal("That has been answered already, or is too old. Run the command again if you need it.")
        return decode(kind, data)

    async def take_draft(self, key: str, kind: type[T]) -> T:
        """A draft serves once."""
        draft = await self.read_draft(key, kind)
        self.write(drafts.remove(key=key))
        return draft


def _key() -> str:
    return secrets.token_hex(8)
