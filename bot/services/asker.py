"""Who is asking, and from where."""

from dataclasses import dataclass

NOBODY = 0


@dataclass(frozen=True, slots=True)
class Asker:
    user_id: int
    guild_id: int | None = None
    # Nearest first: the thread, its channel, that channel's category.
    places: tuple[int, ...] = ()
    # Set by a button or a form, which names its campaign and so works from a DM too.
    campaign_id: int | None = None
    manages_channel: bool = False
    manages_server: bool = False

    @property
    def channel_id(self) -> int:
        return self.places[0]


def the_bot(campaign_id: int) -> Asker:
    """For what happens unprompted."""
    return Asker(NOBODY, campaign_id=campaign_id)
