"""What is kept of a post that is up. Its words are kept by Discord alone."""

from bot.core.frozen import Frozen


class Post(Frozen):
    """The JSON in a row of the posts table."""

    name: str
    portrait: str | None = None
    # None for a post that went as the bot's own card.
    webhook_id: int | None = None
    rolls: tuple[int, ...] = ()
    edits: int = 0


class Posted(Frozen):
    """A row of the posts table."""

    message_id: int
    campaign_id: int
    # None once the author has had their data erased.
    author_id: int | None
    post: Post
