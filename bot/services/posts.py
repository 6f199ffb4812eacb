"""A post that is up: who wrote it, and who may change it."""

from dataclasses import dataclass

from bot.services import inline_rolls
from bot.services.game import Game
from bot.services.notices import Notice, User, notice
from bot.services.play import Play
from bot.services.voices import Speech, shown_rolls, written
from bot.store import posts
from bot.store.posts import Posted
from rules.refusal import Refusal, listing


@dataclass(frozen=True, slots=True)
class Deleted:
    """For its author or whoever deleted it, so that a slip of the thumb loses nothing."""

    name: str
    text: str
    rolls: tuple[int, ...]
    by_id: int


async def find(game: Game, message_id: int) -> Posted:
    if posted := await posts.find(game.database, message_id):
        return posted
    raise Refusal("That message is not a post made with /say, or it has been deleted.")


def authorship(play: Play, posted: Posted) -> Notice:
    post = posted.post
    author = User(posted.author_id) if posted.author_id else "someone who has since had their data erased"
    numbers = listing(map(str, post.rolls), "and") if post.rolls else ""
    rolls = f"Rolled with it: {numbers}. /log show has each." if numbers else "Nothing was rolled with it."
    # In the text of a private reply a mention notifies nobody, and unlike one in a card it always shows a name.
    named = (posted.author_id,) if posted.author_id else ()
    return notice(post.name, ("Written by ", author, "."), rolls, pings=named)


def require_author(play: Play, posted: Posted) -> None:
    if posted.author_id != play.asker.user_id:
        raise Refusal("Only its author can edit a post. “Who wrote this?” in the same menu names them.")


async def reword(play: Play, posted: Posted, text: str) -> Speech:
    """The rolls come from the log, so no edit can add, drop or alter one."""
    require_author(play, posted)
    if inline_rolls.asks_for_a_roll(text):
        raise Refusal("An edit rolls nothing. Take out the [[ ]], and roll with a new /say or with /check.")
    return Speech(posted.post.name, posted.post.portrait, written(text), await shown_rolls(play, posted.post.rolls))


def deletion(play: Play, posted: Posted, text: str) -> Deleted:
    if posted.author_id != play.asker.user_id and not play.is_gm:
        raise Refusal("Only its author or a GM can delete a post. “Who wrote this?” in the same menu names the author.")
    return Deleted(posted.post.name, text, posted.post.rolls, play.asker.user_id)


def strike_off(play: Play, posted: Posted, deleted: Deleted) -> None:
    """Once the message is gone. Its rolls stay in the log, with no link to it."""
    play.write(posts.remove(message_id=posted.message_id))
    unsaved = play.surroundings.links.unsaved
    for number in posted.post.rolls:
        if unsaved.get((play.campaign.id, number)) == posted.message_id:
            del unsaved[play.campaign.id, number]
        play.write(posts.unlink_roll(campaign=play.campaign.id, roll=number, message=posted.message_id))
    if posted.author_id and posted.author_id != deleted.by_id:
        play.tell(posted.author_id, deleted)
