"""Speaking as a character or as the narrator."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services import campaigns, inline_rolls, limits
from bot.services.acting import acting, active, handle_of
from bot.services.fights.bodies import fighter, suggest_own
from bot.services.gate import RollView
from bot.services.play import Play
from bot.services.suggestions import Suggestion, matching
from bot.store import log, posts
from bot.store.codec import encode
from bot.store.posts import Post
from bot.store.state import Character
from rules.names import exact_key, one_line, without_hints
from rules.refusal import Refusal

NARRATOR = "Narrator"
# What a form holds, so that any post can be edited.
POST_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class Words:
    """What someone wrote, and has not yet seen posted."""

    text: str
    speaker: str = ""
    emote: bool = False
    # Made for this post already, and so never rolled again.
    rolls: tuple[int, ...] = ()
    # The post that these words are an edit of.
    message_id: int | None = None


@dataclass(frozen=True, slots=True)
class Speech:
    """A post as the table sees it. The text is its author's own Markdown."""

    name: str
    portrait: str | None
    text: str
    rolls: tuple[RollView, ...]

    @property
    def roll_numbers(self) -> tuple[int, ...]:
        return tuple(roll.number for roll in self.rolls if roll.number)


@dataclass(frozen=True, slots=True)
class Spoken:
    speech: Speech
    character_id: int | None
    # What to try again with, should Discord not take the post.
    words: Words


def speakers(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    narrator = matching(typed, [Suggestion(NARRATOR)]) if play.is_gm else []
    return narrator + [one for one in suggest_own(play, typed, options) if not (narrator and one.value == NARRATOR)]


def blank_page(play: Play, name: str | None, emote: bool) -> Words:
    return Words("", _handle(play, _speaker(play, name or "")), emote)


async def speak(play: Play, words: Words) -> Spoken:
    """Every roll in the text is read before the first is made."""
    character = _speaker(play, words.speaker)
    text, wanted = inline_rolls.read_rolls(play, character, written(words.text), len(words.rolls))
    text = limits.text(_in_italics(text) if words.emote else text, POST_LENGTH, "With its rolls and italics, a post")
    earlier = await shown_rolls(play, words.rolls)
    made = [inline_rolls.roll(play, character, one) for one in wanted]
    rolls = earlier + tuple(filter(None, map(play.table.roll, made)))
    speech = Speech(character.name if character else NARRATOR, character.portrait if character else None, text, rolls)
    again = Words(text, _handle(play, character), rolls=speech.roll_numbers)
    return Spoken(speech, character.id if character else None, again)


def record(play: Play, spoken: Spoken, message_id: int, webhook_id: int | None) -> None:
    """Once the post is up. An NPC whose post never arrived stays unknown."""
    speech = spoken.speech
    data = encode(Post(speech.name, speech.portrait, webhook_id, speech.roll_numbers))
    play.write(posts.add(message_id=message_id, campaign_id=play.campaign.id, user_id=play.asker.user_id, data=data))
    if character := play.campaign.characters.get(spoken.character_id or 0):
        play.introduce(character)
    if campaigns.gm_presence_is_stale(play):
        campaigns.note_gm_presence(play)


def show_rolls_alone(play: Play, spoken: Spoken, tried: Words) -> None:
    """The table is owed a roll even if the post around it cannot be sent."""
    for roll in spoken.speech.rolls:
        if roll.number not in tried.rolls:
            play.post(roll)


async def shown_rolls(play: Play, numbers: tuple[int, ...]) -> tuple[RollView, ...]:
    logged = [await log.find(play.database, play.surroundings.links, play.campaign.id, number) for number in numbers]
    return tuple(view for roll in logged if roll and (view := play.table.roll(roll)))


def written(typed: str) -> str:
    if not one_line(typed):
        raise Refusal("There is nothing to post. Write something.")
    return limits.text(typed, POST_LENGTH, "A post")


def _speaker(play: Play, name: str) -> Character | None:
    """None is the narrator. An NPC of that name stands in for it, which is how it gets a portrait."""
    key, narrator = exact_key(without_hints(name)), exact_key(NARRATOR)
    if not key and (not play.is_gm or active(play, play.asker.user_id)):
        return acting(play, None)
    if key and key != narrator:
        return fighter(play, name)
    namesakes = [c for c in play.campaign.characters.values() if exact_key(c.name) == narrator and not c.retired]
    if play.is_gm:
        return next((c for c in namesakes if c.is_npc), None)
    if own := next((c for c in namesakes if c.owner_id == play.asker.user_id), None):
        return own
    raise Refusal("Only a GM can speak as the narrator. /character list shows your characters.")


def _handle(play: Play, character: Character | None) -> str:
    if character is None:
        return NARRATOR
    stored = play.campaign.characters.get(character.id)
    return handle_of(play, character) if stored and stored.name == character.name else character.name


def _in_italics(text: str) -> str:
    return "\n".join(f"_{line.strip()}_" if line.strip() else "" for line in text.splitlines())
