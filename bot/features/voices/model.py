"""What is stored about a sent post. Its text is not: only Discord keeps that."""

from bot.core.frozen import Frozen


class Post(Frozen):
    """The JSON in a row of the posts table."""

    name: str
    portrait: str | None = None
    # None for a post that went as the bot's own card.
    webhook_id: int | None = None
    rolls: tuple[int, ...] = ()
    edits: int = 0


class PostRow(Frozen):
    """A row of the posts table."""

    message_id: int
    campaign_id: int
    # None once the author has had their data erased.
    author_id: int | None
    post: Post
