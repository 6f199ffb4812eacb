"""A unit of work: each step gives the campaign's next state, and the write that makes it so."""

from dataclasses import replace

from sqlalchemy import Table, bindparam, delete, insert, update

from bot.store import tables
from bot.store.codec import encode
from bot.store.database import Prepared, Write
from bot.store.flows import Flow
from bot.store.history import Change
from bot.store.records import LoggedRoll
from bot.store.state import Campaign, Character, Setup, Try


def _put(table: Table) -> Prepared:
    return Prepared(insert(table).prefix_with("OR REPLACE"))


def _set_campaign(column: str) -> Prepared:
    mine = tables.campaigns.c.id == bindparam("campaign_id")
    return Prepared(update(tables.campaigns).where(mine).values({column: bindparam("value")}))


_SET_SETUP = _set_campaign("data")
_SET_LAST_FLOW = _set_campaign("last_flow")
_PUT_CHARACTER = _put(tables.characters)
_PUT_FLOW = _put(tables.flows)
_ADD_ROLL = Prepared(insert(tables.rolls))
_ADD_CHANGE = Prepared(insert(tables.changes))
_ADD_PLACE = Prepared(insert(tables.places))
_REMOVE_PLACE = Prepared(delete(tables.places).where(tables.places.c.channel_id == bindparam("channel_id")))
_END_FLOW = Prepared(
    delete(tables.flows).where(
        tables.flows.c.campaign_id == bindparam("campaign_id"), tables.flows.c.id == bindparam("id")
    )
)


def roll_row(campaign_id: int, roll: LoggedRoll) -> dict[str, object]:
    return {
        "campaign_id": campaign_id,
        "number": roll.number,
        "at": roll.at,
        "kind": roll.kind,
        "character_id": roll.character_id,
        "roller_id": roll.roller_id,
        "visibility": roll.visibility.value,
        "subject": roll.subject,
        "message_id": roll.message_id,
        "data": encode(roll),
    }


def change_row(campaign_id: int, change: Change) -> dict[str, object]:
    return {
        "id": None,
        "campaign_id": campaign_id,
        "key": change.key,
        "character_id": change.after.id if change.after else None,
        "user_id": change.user_id,
        "audience": change.audience.value,
        "data": encode(change),
    }


class Ledger:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.rolls: list[LoggedRoll] = []
        self._writes: dict[object, Write] = {}

    @property
    def writes(self) -> list[Write]:
        return list(self._writes.values())

    def write(self, write: Write, row: object = None) -> None:
        """A later write to the same `row` replaces an earlier one."""
        self._writes[row or object()] = write

    def put_setup(self, setup: Setup) -> None:
        self.campaign = replace(self.campaign, setup=setup)
        self.write(_SET_SETUP(campaign_id=self.campaign.id, value=encode(setup)), "setup")

    def put_character(self, character: Character) -> Character:
        self.campaign = replace(self.campaign, characters=self.campaign.characters | {character.id: character})
        write = _PUT_CHARACTER(campaign_id=self.campaign.id, id=character.id, data=encode(character))
        self.write(write, ("character", character.id))
        return character

    def next_flow_id(self) -> int:
        self.campaign = replace(self.campaign, last_flow=self.campaign.last_flow + 1)
        self.write(_SET_LAST_FLOW(campaign_id=self.campaign.id, value=self.campaign.last_flow), "last flow")
        return self.campaign.last_flow

    def put_flow(self, flow: Flow) -> None:
        self.campaign = replace(self.campaign, flows=self.campaign.flows | {flow.id: flow})
        write = _PUT_FLOW(campaign_id=self.campaign.id, id=flow.id, due_at=flow.due_at, data=encode(flow))
        self.write(write, ("flow", flow.id))

    def end_flow(self, flow_id: int) -> None:
        self.campaign = replace(self.campaign, flows={i: f for i, f in self.campaign.flows.items() if i != flow_id})
        self.write(_END_FLOW(campaign_id=self.campaign.id, id=flow_id), ("flow", flow_id))

    def add_roll(self, roll: LoggedRoll) -> None:
        self.campaign = replace(self.campaign, last_roll=roll.number)
        self.rolls.append(roll)
        self.write(_ADD_ROLL(**roll_row(self.campaign.id, roll)))

    def add_change(self, change: Change) -> None:
        self.write(_ADD_CHANGE(**change_row(self.campaign.id, change)))

    def add_place(self, channel_id: int) -> None:
        self.campaign = replace(self.campaign, places=self.campaign.places | {channel_id})
        self.write(_ADD_PLACE(channel_id=channel_id, campaign_id=self.campaign.id))

    def remove_place(self, channel_id: int) -> None:
        self.campaign = replace(self.campaign, places=self.campaign.places - {channel_id})
        self.write(_REMOVE_PLACE(channel_id=channel_id))

    def committed(self) -> Campaign:
        """The state to keep, once the writes are on disk."""
        for roll in self.rolls:
            if roll.subject and roll.character_id is not None:
                self.campaign.note_try(roll.character_id, roll.subject, Try(roll.number, roll.at, roll.visibility))
        return self.campaign
