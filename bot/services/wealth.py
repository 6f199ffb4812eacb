"""Wealth ratings, the campaign's ladder, and purchases."""

from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import acting, several
from bot.services.durations import write_duration
from bot.services.gate import RollView
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.rolling import any_secret, awake_talents, entry, invoke, log, names_of
from bot.services.sheets import means_of
from bot.store.state import Character
from rules.audience import Audience, Visibility
from rules.refusal import Refusal, listing, within
from rules.rolls import Attempt, Modifier, net_edge
from rules.rule_set import RuleSet
from rules.talents import WEALTH, HeldTalent, with_talents
from rules.task_strings import MAX_DM
from rules.tasks import Task
from rules.wealth import (
    DEFAULT_LADDER,
    MAX_RATING,
    Means,
    Wealth,
    checked_ladder,
    means,
    purchase_target,
    read_ladder,
    read_price,
    write_price,
)


@dataclass(frozen=True, slots=True)
class Ladder:
    rules: RuleSet
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Purchase:
    character: str
    item: str
    price: int
    buyer: Means
    # None where the price needs no roll, or is beyond one.
    roll: RollView | None
    # After a failure, when the player may roll a purchase again.
    next_try: int | None
    public: bool


def set_wealth(play: Play, name: str, rating: int, credit: str | None, dm: int | None) -> Notice:
    play.require_gm("set Wealth")
    characters = several(play, name)
    wealth = Wealth(
        within(rating, 0, MAX_RATING, "A Wealth rating"),
        read_price(credit) if credit else None,
        None if dm is None else within(dm, -MAX_DM, MAX_DM, "A DM"),
    )
    now = means(wealth, play.setup.ladder, play.rules)
    summary = f"Wealth {now.rating}: DM {now.dm:+}, Credit score {write_price(now.credit)}"
    for character in characters:
        play.change(replace(character, wealth=wealth), summary)
    names = listing((character.name for character in characters), "and")
    return notice(names, summary, f"/buy needs no roll up to that, and rolls up to {write_price(now.reach)}.")


def ladder(play: Play, scores: str | None, rating: int | None, credit: str | None) -> Ladder:
    if scores or credit or rating is not None:
        play.require_gm("change the Wealth ladder")
        steps = list(play.setup.ladder)
        if scores:
            typed = limits.text(scores, limits.DESCRIPTION, "A ladder")
            steps = list(DEFAULT_LADDER if typed.lower() == "default" else read_ladder(typed))
        if (rating is None) != (not credit):
            raise Refusal("To change one step of the ladder, give both its rating and its credit.")
        if rating is not None and credit:
            steps[within(rating, 0, MAX_RATING, "A Wealth rating")] = read_price(credit)
        play.change_setup(replace(play.setup, ladder=checked_ladder(tuple(steps))), "Changed the Wealth ladder")
    return Ladder(play.rules, play.setup.ladder)


def buy(play: Play, item: str, typed_price: str, name: str | None, talent: str | None) -> Purchase:
    character = acting(play, name)
    item, price = limits.name(item, "An item", limits.ITEM), read_price(typed_price)
    invoked = invoke(play, character, talent)
    buyer = means_of(play, character)
    if buyer is None:
        raise Refusal(f"{character.name} has no Wealth rating yet. Ask the GM, who sets one with /wealth set.")
    # Even the difficulty would tell the table a hidden NPC's score.
    bought = Purchase(character.name, item, price, buyer, None, None, public=not character.is_hidden_npc)
    affordable = price <= buyer.credit
    if not affordable and (target := purchase_target(price, buyer, play.rules)):
        bought = _roll_for(play, character, bought, target, invoked)
    if affordable or (bought.roll and bought.roll.reading.success):
        play.change(play.campaign.characters[character.id], f"Bought {item} for {write_price(price)}", Audience.OWNER)
    if bought.public and any_secret(invoked):
        play.post(bought)
        return replace(bought, public=False)
    return bought


def _roll_for(
    play: Play, character: Character, bought: Purchase, target: int, invoked: tuple[HeldTalent, ...]
) -> Purchase:
    wait = play.setup.settings.purchase_wait or 0
    left = (character.failed_purchase_at or -wait) + wait - play.now
    if left > 0 and not play.is_gm:
        raise Refusal(
            f"{character.name} failed a purchase lately, so for another {write_duration(max(left, 60))} only a GM can "
            f"roll one. Anything up to {write_price(bought.buyer.credit)} still needs no roll."
        )
    extras = with_talents(Task(), awake_talents(play, character), names_of(invoked), WEALTH)
    modifiers = (Modifier(WEALTH, bought.buyer.dm), *extras.dms)
    roll = Attempt(modifiers, target, play.rules.naturals, net_edge(extras.edges)).roll(play.dice)
    if not roll.success:
        play.put_character(replace(character, failed_purchase_at=play.now))
    rolled = entry(play, character, "purchase", f"{bought.item}, {write_price(bought.price)}", roll)
    logged = log(play, rolled if bought.public else replace(rolled, visibility=Visibility.PRIVATE))
    view = (play.table if bought.public else play.viewer).roll(logged)
    return replace(bought, roll=view, next_try=play.now + wait if wait and not roll.success else None)
