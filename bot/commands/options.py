"""Kinds of option that several commands share, each paired with its autocomplete."""

from collections.abc import Iterable
from enum import Enum
from itertools import islice
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.commands.context import GameClient, Interaction, asker_of
from bot.delivery.faults import report
from bot.services import suggestions, task_suggestions
from bot.services.fights import bodies
from bot.services.settings import TURN_ORDERS
from bot.services.suggestions import MOST, Suggester, Suggestion
from rules.audience import Audience, Visibility
from rules.characteristics import Characteristic
from rules.fights import TurnOrder
from rules.names import hinted
from rules.refusal import Refusal
from rules.rolls import Edge

_CHOICE_LENGTH = 100


def as_choices(found: Iterable[Suggestion]) -> list[Choice[Any]]:
    """A label is cut at its hint or not offered at all, since a pasted label must still read as its value."""
    labels = {
        (label if len(label := hinted(*one)) <= _CHOICE_LENGTH else one.value): one.value
        for one in islice(found, MOST)
        if 0 < len(one.value) <= _CHOICE_LENGTH
    }
    return [Choice(name=label, value=value) for label, value in labels.items()]


class Suggested(app_commands.Transformer[GameClient]):
    """Free text with suggestions. A command's own checks do not guard these, so each suggester uses the gate."""

    def __init__(self, suggester: Suggester) -> None:
        self._suggester = suggester

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: int | float | str, /) -> list[Choice[Any]]:
        try:
            play = await interaction.client.game.look(await asker_of(interaction))
            options = {name: given for name, given in interaction.namespace if isinstance(given, str)}
            return as_choices(self._suggester(play, str(value), options))
        except Refusal:
            return []
        except Exception as error:
            report(error, "autocomplete")
            return []


class OneOf(app_commands.Transformer[GameClient]):
    """Fixed choices among an enum's members, sent as their values."""

    def __init__(self, labels: dict[Any, str]) -> None:
        self._labels: dict[Enum, str] = labels

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=label, value=member.value) for member, label in self._labels.items()]

    async def transform(self, interaction: Interaction, value: str, /) -> Enum:
        return next(member for member in self._labels if member.value == value)


OwnTask = Transform[str, Suggested(task_suggestions.own_tasks)]
AnyTask = Transform[str, Suggested(task_suggestions.any_tasks)]
OwnCharacter = Transform[str, Suggested(suggestions.own_characters)]
OwnFighter = Transform[str, Suggested(bodies.suggest_own)]
Target = Transform[str, Suggested(bodies.suggest_targets)]
KnownCharacter = Transform[str, Suggested(suggestions.known_characters)]
SeveralCharacters = Transform[str, Suggested(suggestions.several_characters)]
OwnTalent = Transform[str, Suggested(suggestions.own_talents)]
Difficulty = Transform[str, Suggested(suggestions.difficulties)]
Duration = Transform[str, Suggested(suggestions.durations)]
EdgeChoice = Transform[Edge, OneOf({Edge.ADVANTAGE: "Advantage", Edge.DISADVANTAGE: "Disadvantage"})]
VisibilityChoice = Transform[Visibility, OneOf({visibility: visibility.value for visibility in Visibility})]
AudienceChoice = Transform[Audience, OneOf({audience: audience.value for audience in Audience})]
CharacteristicChoice = Transform[Characteristic, OneOf({c: c.value for c in Characteristic})]
TurnOrderChoice = Transform[TurnOrder, OneOf(TURN_ORDERS)]
# Unresolved, as an archived thread is in no cache.
Place = app_commands.AppCommandChannel | app_commands.AppCommandThread
Person = discord.User
