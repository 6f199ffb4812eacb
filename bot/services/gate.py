"""One gate for secrets. Every result is built from what a `Viewer` hands out, so no card ever holds the rest."""

from dataclasses import dataclass, replace

from bot.services.notices import Link
from bot.store.records import LoggedRoll, Repeat
from bot.store.state import Campaign, Character
from rules.audience import Audience, Visibility
from rules.psionics import PowerGrant, Psi
from rules.rolls import Edge, Modifier, Roll, Throw
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS
from rules.talents import HeldTalent


@dataclass(frozen=True, slots=True)
class Reading:
    """A roll's numbers, as far as the viewer may know them."""

    throws: tuple[Throw, ...]
    edge: Edge
    modifiers: tuple[Modifier, ...]
    target: int | None
    success: bool | None
    total: int | None
    chance: float | None

    @property
    def effect(self) -> int | None:
        return None if self.total is None or self.target is None else self.total - self.target


@dataclass(frozen=True, slots=True)
class OldReading:
    at: int
    gm_id: int | None
    title: str
    reading: Reading


@dataclass(frozen=True, slots=True)
class RollView:
    rules: RuleSet
    # None outside a campaign.
    number: int | None
    at: int
    kind: str
    title: str
    reading: Reading
    visibility: Visibility
    # Whether this view is the table's, and so may be posted.
    public: bool
    character: str | None = None
    portrait: str | None = None
    note: str = ""
    time: str = ""
    stand_in: str | None = None
    repeat: Repeat | None = None
    amendments: tuple[OldReading, ...] = ()
    link: Link | None = None
    answers_request: bool = False


def whole(roll: Roll) -> Reading:
    return Reading(roll.throws, roll.edge, roll.modifiers, roll.target, roll.success, roll.total, roll.chance)


@dataclass(frozen=True, slots=True)
class Viewer:
    """One user; or, with no user, the whole table or all the GMs."""

    campaign: Campaign
    user_id: int | None
    is_gm: bool

    @property
    def is_table(self) -> bool:
        return self.user_id is None and not self.is_gm

    def clearance(self, owner_id: int | None) -> Audience:
        """The narrowest audience that the viewer belongs to, for things owned by `owner_id`."""
        if self.is_gm:
            return Audience.GM
        return Audience.OWNER if owner_id is not None and owner_id == self.user_id else Audience.TABLE

    def sees(self, audience: Audience, character: Character) -> bool:
        return audience.reaches(self.clearance(character.owner_id))

    def knows(self, character: Character) -> bool:
        return self.is_gm or character.appeared or not character.is_hidden_npc

    def sees_scores(self, character: Character) -> bool:
        return self.is_gm or not character.is_hidden_npc

    def characters(self) -> list[Character]:
        cast = self.campaign.characters.values()
        return list(cast if self.is_gm else filter(self.knows, cast))

    def talents(self, character: Character) -> tuple[HeldTalent, ...]:
        grants = {grant.name: grant.audience for grant in character.talents if self.sees(grant.audience, character)}
        if not grants:
            return ()
        return tuple(HeldTalent(t, grants[t.name]) for t in self.campaign.setup.talents if t.name in grants)

    def powers(self, character: Character) -> tuple[PowerGrant, ...]:
        return tuple(p for p in character.psi.powers if self.sees(p.audience, character)) if character.psi else ()

    def psi(self, character: Character) -> Psi | None:
        """None unless the viewer may know the rating. How the mind is defended is never the table's to know."""
        psi = character.psi
        if psi is None or not self.sees(psi.audience, character):
            return None
        if self.sees(Audience.OWNER, character):
            return replace(psi, powers=self.powers(character))
        # Points would tell the table of every private use.
        return Psi(psi.rating, psi.rating, psi.audience, self.powers(character))

    def sees_roll(self, roll: LoggedRoll) -> bool:
        if self.is_gm or roll.visibility is Visibility.TABLE:
            return True
        return roll.visibility is Visibility.PRIVATE and self.user_id is not None and roll.roller_id == self.user_id

    def roll(self, roll: LoggedRoll) -> RollView | None:
        if not self.sees_roll(roll):
            return None
        character = self.campaign.characters.get(roll.character_id or 0)
        link = Link(f"Roll {roll.number}", self.campaign.guild_id, roll.channel_id, roll.message_id)
        return RollView(
            rules=RULE_SETS[self.campaign.setup.rules],
            number=roll.number,
            at=roll.at,
            kind=roll.kind,
            title=roll.title,
            reading=self._reading(roll.roll, roll),
            visibility=roll.visibility,
            public=self.is_table,
            character=roll.character,
            portrait=character.portrait if character and self.knows(character) else None,
            note=roll.note,
            time=roll.time,
            stand_in=roll.stand_in,
            repeat=roll.repeat_counting_hidden if self.is_gm else roll.repeat,
            amendments=tuple(OldReading(a.at, a.gm_id, a.title, self._reading(a.roll, roll)) for a in roll.amendments),
            link=link if roll.message_id else None,
        )

    def _reading(self, roll: Roll, logged: LoggedRoll) -> Reading:
        if self.is_gm:
            return whole(roll)
        clearance = self.clearance(logged.player_id)
        modifiers = tuple(
            modifier if modifier.audience.reaches(clearance) else Modifier("", modifier.value)
            for modifier in roll.modifiers
            if not modifier.concealed
        )
        if logged.concealed:
            return Reading((), Edge.NONE, modifiers, roll.target, roll.success, None, None)
        if len(modifiers) < len(roll.modifiers):
            return Reading(roll.throws, roll.edge, modifiers, roll.target, roll.success, None, None)
        return Reading(roll.throws, roll.edge, modifiers, roll.target, roll.success, roll.total, roll.chance)


def own_view(campaign: Campaign, character: Character) -> Viewer:
    """What is awake in a character's rolls: for a player's, nothing that only GMs know, whoever rolls."""
    return Viewer(campaign, character.owner_id, is_gm=character.is_npc)
