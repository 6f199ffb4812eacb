"""Private messages in the demo's one channel. simcord's page shows no DMs, so each is copied there for its reader."""

from typing import Any

import discord
from simcord.actors import MemberActor
from simcord.backend import serializers

from bot.demo.crew import Crew

_PRIVATE = discord.MessageFlags(ephemeral=True).value


def tell(crew: Crew, member: MemberActor, sender_id: int, content: str, **parts: Any) -> int:
    """Post a message that only the member sees, and return its id."""
    backend = crew.env.backend
    reader = serializers.user_payload(backend.get_user(member.id))
    return backend.create_message(
        crew.channel.id,
        sender_id,
        content,
        flags=_PRIVATE,
        interaction_metadata={"id": str(backend.snowflake()), "type": 3, "user": reader},
        broadcast=False,
        **parts,
    ).id


class Letters:
    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        # For each DM: its copy's id, and how it read when it was copied. Those from the set-up have no copy.
        self._copies: dict[int, tuple[int, dict[str, Any]]] = {
            letter_id: (0, parts) for letter_id, (_, parts) in self._sent().items()
        }

    def _sent(self) -> dict[int, tuple[MemberActor, dict[str, Any]]]:
        stored = self.crew.env.backend.messages
        return {
            letter.id: (member, {"embeds": list(letter.embeds), "components": list(letter.components)})
            for member in self.crew.members
            for letter in stored.get(member.user.dm_channel.id, {}).values()
        }

    def deliver(self) -> None:
        """Copy each new DM, and change or delete the copies of those that the bot has changed or deleted."""
        backend, channel_id, sent = self.crew.env.backend, self.crew.channel.id, self._sent()
        for letter_id, (member, parts) in sorted(sent.items()):
            if letter_id not in self._copies:
                copy_id = tell(self.crew, member, backend.bot_user.id, "📬 By direct message:", **parts)
            else:
                copy_id, was = self._copies[letter_id]
                if parts != was and copy_id in backend.messages[channel_id]:
                    backend.edit_message(channel_id, copy_id, parts)
            self._copies[letter_id] = copy_id, parts
        for letter_id in self._copies.keys() - sent.keys():
            if (copy_id := self._copies.pop(letter_id)[0]) in backend.messages[channel_id]:
                backend.delete_message(channel_id, copy_id)
