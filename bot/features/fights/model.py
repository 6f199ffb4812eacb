"""What is stored of fights and wounds."""

from typing import Annotated

from bot.core.campaign import Campaign
from bot.core.codec import ChannelId, PlainWords, RecordId, Serial
from bot.core.durations import Duration
from bot.core.flows.model import Payload
from bot.core.frozen import Frozen
from bot.core.history import Event
from bot.core.model import NumberedName, Participant
from bot.core.records import Record, Untracked
from rules.bounds import Count, Total
from rules.characteristics import Characteristic, Score
from rules.fights import FIGHTERS, Turns
from rules.refusal import Refusal
from rules.wounds import Damage


class Skip(Frozen):
    name: NumberedName
    by: PlainWords
    character_id: RecordId | None


class Fight(Record, kind="fight", limit=1000):
    """A place has at most one. Each fighter's id is that of a participant in the place."""

    channel_id: Annotated[ChannelId, Untracked()]
    turns: Annotated[Turns, Untracked()]
    # Seconds allowed for a turn.
    allowed: Annotated[Duration | None, Untracked()] = None
    # The last round in which anyone took their own turn.
    last_active_round: Annotated[Total, Untracked()] = 0
    # Whose turns were skipped just before this one.
    skipped: Annotated[tuple[Skip, ...], FIGHTERS, Untracked()] = ()

    @property
    def unique_name(self) -> str:
        return str(self.channel_id)

    @property
    def is_idle(self) -> bool:
        """Whether a whole round has gone by in silence."""
        return self.turns.round > self.last_active_round + 1

    def check(self, campaign: Campaign) -> None:
        present = [one.id for one in campaign.all(Participant).values() if one.channel_id == self.channel_id]
        if sorted(present) != sorted(fighter.id for fighter in self.turns.fighters):
            raise Refusal("A fight's fighters are not the participants in its place.")
        for skip in self.skipped:
            campaign.require_character(skip.character_id)
        if sum(flow.payload == TurnState(self.id) for flow in campaign.flows.values()) != 1:
            raise Refusal("A fight needs exactly one open turn.")


class TurnState(Payload, kind="turn"):
    fight_id: RecordId


class BlowState(Payload, kind="blow"):
    # Before armour.
    damage: Damage
    # The attack's number.
    roll: Serial | None = None


class WoundsChanged(Event, kind="damage-moved", says="Moved damage"):
    # Each score that changed, before and after.
    scores: Annotated[tuple[tuple[Characteristic, Score, Score], ...], Count(3)]
    # Set for one of a group, whose events are also listed with the group's.
    name: NumberedName = ""

    def __str__(self) -> str:
        scores = ", ".join(f"{characteristic} {old} → {new}" for characteristic, old, new in self.scores)
        return ": ".join(filter(None, (self.name, super().__str__(), scores)))


class Wounded(WoundsChanged, kind="wounded", says="Took {amount} damage"):
    amount: Damage = 0


class Healed(WoundsChanged, kind="healed", says="Healed"):
    pass
