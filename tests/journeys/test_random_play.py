"""Seeded random play, with stale buttons and forms, amid everything that can befall a campaign.

After each step no secret has reached anyone that it should not, nothing that waits is stranded, and the campaign's
export imports back equal. A round is every kind of step, shuffled. PLAY_SEEDS=50 plays fifty games in place of one,
and PLAY_ROUNDS=3 makes each three rounds long.
"""

import json
import os
import re
from dataclasses import dataclass, replace
from random import Random

import pytest

from tests.features.campaign_files.test_archives import archive, portable
from tests.features.deletion.test_deletion import delete
from tests.features.log.test_log import numbers
from tests.features.privacy.test_privacy import forget
from tests.messages import Form
from tests.table import DAY, HOUR

SEEDS = int(os.environ.get("PLAY_SEEDS", "1"))
ROUNDS = int(os.environ.get("PLAY_ROUNDS", "1"))

MARKER = re.compile(r"Secret[0-9]{4}")
TASKS = ["recon", "dex adv", "stealth difficult", "engineer", "end", "recon edu -1[dark]"]
# These would end the game, or play it somewhere that the test does not know of.
NEVER_PRESSED = {"Delete", "Forget me", "Undo"}


@dataclass(frozen=True)
class Secret:
    """Who may learn it, besides the GMs of the moment."""

    knowers: frozenset
    # Whether it is known to all who take part in something, and so to whoever is handed one of their characters.
    shared: bool


@dataclass(frozen=True)
class Setup:
    """What a backup takes the campaign back to."""

    name: str
    home: object
    side_rooms: tuple
    gms: tuple

    @property
    def places(self):
        return (self.home, *self.side_rooms)


def weighted(weight):
    def mark(step):
        step.weight = weight
        return step

    return mark


class Game:
    """Ann reads the vault and Bob the den. Cy reads neither, and is never handed a character."""

    def __init__(self, table, seed):
        self.table, self.chance = table, Random(seed)
        self.gm, self.ann, self.bob = table.gm, table.ann, table.bob
        self.co_gm, self.cy = table.join("Cole"), table.join("Cy")
        self.names = {self.ann: "Kathya", self.bob: "Brandt", self.cy: "Corvin"}
        self.players = list(self.names)
        self.seats = [self.gm, self.co_gm, *self.players]
        self.secrets, self.heirs = {}, set()
        self.cards, self.forms, self.story = [], [], []
        self.backup, self.count = None, 0

    async def start(self):
        table, gm = self.table, self.gm
        await self.cy.do("character create", name="Corvin", upp="777777")
        await gm.do("character create", name="Drifter", upp="777777", npc=True)
        await gm.do("wealth set", character="Kathya, Brandt, Corvin", rating=7)
        await gm.do("campaign gm", user=self.co_gm)
        await gm.do("campaign settings", gm_channel=table.private_channel("screen", gm, self.co_gm))
        self.setup = Setup("Marches", table.channel, (), (gm, self.co_gm))
        self.annex = table.guild.create_text_channel("annex")
        await self.furnish()

    async def furnish(self):
        table, home, gms = self.table, self.setup.home, (self.gm, self.co_gm)
        vault = table.private_channel("vault", *gms, self.ann)
        await self.gm.do("campaign channel", home, channel=vault)
        rooms = (vault, table.private_thread("den", *gms, self.bob, parent=home), table.thread("docks", home))
        self.setup = replace(self.setup, side_rooms=rooms)

    def pick(self, options):
        return self.chance.choice(list(options))

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count:04}"

    def secret(self, *knowers, shared=False):
        marker = self.fresh("Secret")
        self.secrets[marker] = Secret(frozenset(knowers), shared)
        return marker

    def secret_of(self, place, *, shared=False):
        return self.secret(*(seat for seat in self.seats if seat.reads(place)), shared=shared)

    def places(self):
        return [place for place in self.setup.places if self.gm.reads(place)]

    def scene(self):
        """A place, and a player who can read it."""
        place = self.pick(self.places())
        return place, self.pick(seat for seat in self.players if seat.reads(place))

    async def do(self, seat, command, where=None, /, **options):
        where = where or self.setup.home
        self.story.append(f"{seat.actor.name} in {where.name}: /{command} {options}")
        return self.note(seat, await seat.do(command, where, **options))

    def note(self, seat, shown):
        if isinstance(shown, Form):
            self.check_text(seat, shown.text)
            self.forms.append((seat, shown))
        return shown

    @weighted(4)
    async def roll(self):
        place, seat = self.scene()
        visibility = self.pick(["table", "table", "private", "blind"])
        # A check may answer a request, and so be shown to all who take part in that.
        note = self.secret_of(place, shared=True) if visibility == "table" else self.secret(seat)
        await self.do(seat, "check", place, task=self.pick(TASKS), note=note, visibility=visibility)

    @weighted(3)
    async def roll_dice_or_speak(self):
        place, seat = self.scene()
        if self.chance.random() < 0.5:
            await self.do(seat, "roll", place, dice="2D", note=self.secret_of(place))
        else:
            await self.do(seat, "say", place, text=f"I try. [[1D # {self.secret_of(place)}]]")

    @weighted(4)
    async def request(self):
        place, _ = self.scene()
        visibility, note = self.pick(["table", "table", "private", "blind"]), self.secret_of(place, shared=True)
        await self.do(self.gm, "request", place, task=self.pick(TASKS), note=note, visibility=visibility)

    @weighted(4)
    async def challenge(self):
        place, seat = self.scene()
        task = f"{self.pick(['dex', 'recon'])} # {self.secret_of(place, shared=True)}"
        if self.chance.random() < 0.3:
            await self.do(seat, "teamwork", place, task=task)
        else:
            rival = f"{self.secret_of(place, shared=True)} +1"
            command = self.pick(["contest", "opposed"])
            await self.do(self.gm, command, place, task=task, character=self.names[seat], against=rival)

    @weighted(3)
    async def fight(self):
        place, seat = self.scene()
        rival = self.secret_of(place, shared=True)
        await self.do(self.gm, "fight start", place, characters=f"{self.names[seat]}, {rival} +1 1D x2")
        await self.do(self.gm, "damage", place, amount="3", character=f"{rival} 2")
        await self.do(self.gm, "attack", place, character=f"{rival} 1", target=self.names[seat])

    @weighted(2)
    async def an_npc_appears(self):
        place, _ = self.scene()
        name = self.secret_of(place, shared=True)
        await self.do(self.gm, "character create", name=name, upp="777777", npc=True)
        await self.do(self.gm, "say", place, text="Hush. [[dex]]", character=name)

    @weighted(2)
    async def the_gm_prepares(self):
        await self.do(self.gm, "character create", name=self.secret(), upp="777777", npc=True)
        whose = self.pick([*self.names.values(), "Drifter"])
        await self.do(self.gm, "talent grant", character=whose, name=self.secret(), effect="+1 Recon", audience="gm")

    @weighted(2)
    async def amend(self):
        if rolls := numbers(await self.do(self.gm, "log show")):
            await self.do(self.gm, "log amend", roll=self.pick(rolls), task=self.pick(["+3", "-3", "easy"]))

    @weighted(4)
    async def answer(self):
        place, seat = self.scene()
        who, command = self.pick([(seat, "answer"), (seat, "answer"), (seat, "fight done"), (self.gm, "fight skip")])
        await self.do(who, command, place)

    @weighted(3)
    async def leave_something_open(self):
        place, seat = self.scene()
        await self.do(seat, self.pick(["character edit", "say", "character history", "waiting"]), place)
        await self.do(
            self.pick(self.setup.gms), "character history", character=self.pick([self.names[seat], "Drifter"])
        )

    @weighted(7)
    async def press_an_old_button(self):
        for _ in range(3):
            card = self.pick(self.cards[-self.pick([8, len(self.cards)]) :]) if self.cards else None
            seats = [seat for seat in self.seats if card and seat.can_see(card)]
            labels = [one for one, id in card.buttons.items() if self.table.still_shows(card, id)] if seats else []
            options = (
                [one for one, (id, _) in card.options.items() if self.table.still_shows(card, id)] if seats else []
            )
            if labels := [label for label in labels + options if label not in NEVER_PRESSED]:
                seat, label = self.pick(seats), self.pick(labels)
                self.story.append(f"{seat.actor.name} presses {label} on {card}")
                self.note(seat, await (seat.pick if label in options else seat.press)(card, label))

    @weighted(4)
    async def submit_an_old_form(self):
        if self.forms:
            seat, form = self.forms.pop(self.chance.randrange(len(self.forms)))
            if seat.can_submit(form):
                typed = {"armour": str(self.chance.randrange(9)), "text": "As I was saying.", "task": "+1"}
                typed |= {"score": str(self.chance.randrange(2, 13))}
                typed |= {key: self.pick(list(labels)) for key, labels in form.choices.items()}
                self.story.append(f"{seat.actor.name} submits {form.id}")
                self.note(seat, await seat.submit(form, **{k: v for k, v in typed.items() if k in form.values}))

    @weighted(2)
    async def transfer(self):
        heir = self.pick([self.ann, self.bob, None])
        self.heirs.add(heir)
        await self.do(self.gm, "character restore", character="Drifter")
        await self.do(self.gm, "character transfer", character="Drifter", **({"player": heir} if heir else {}))
        if heir:
            await self.do(heir, "character switch", name=self.names[heir])

    @weighted(2)
    async def die_or_recover(self):
        place, seat = self.scene()
        await self.do(seat, "damage", place, amount=self.pick(["5", "18", "99"]))
        await self.do(self.gm, "heal", character=self.pick(self.names.values()))

    @weighted(1)
    async def rename(self):
        seat = self.pick(self.players)
        await self.do(seat, "character edit", character=self.names[seat], name=self.fresh(f"{self.names[seat]} "))

    @weighted(2)
    async def let_time_pass(self):
        seconds = self.pick([HOUR, DAY, 2 * DAY])
        await (self.table.restart(down_for=seconds) if self.chance.random() < 0.3 else self.table.wait(seconds))

    @weighted(1)
    async def a_gm_goes(self):
        if self.chance.random() < 0.5:
            await self.do(self.gm, "campaign gm", user=self.co_gm, remove=True)
        else:
            await forget(self.co_gm)
        self.setup = replace(self.setup, gms=(self.gm,))

    @weighted(1)
    async def a_player_is_forgotten_and_returns(self):
        seat = self.pick(self.players)
        await forget(seat)
        await self.do(self.gm, "character restore", character=self.names[seat])
        await self.do(self.gm, "character transfer", character=self.names[seat], player=seat)

    @weighted(2)
    async def back_up_or_restore(self):
        if self.backup:
            (backup, self.setup), self.backup = self.backup, None
            await self.table.restore(backup, self.pick([0, 3 * DAY]), disk_lost=self.chance.random() < 0.5)
        else:
            self.backup = self.table.back_up(), self.setup

    @weighted(1)
    async def lose_a_room(self):
        room = self.pick(self.setup.side_rooms)
        if not self.gm.reads(room):
            return
        if room.is_thread or self.chance.random() < 0.5:
            await self.table.delete_channel(room)
        else:
            await self.do(self.gm, "campaign channel", channel=room, remove=True)
            self.setup = replace(self.setup, side_rooms=tuple(one for one in self.setup.side_rooms if one is not room))

    @weighted(1)
    async def delete_and_restore(self):
        """As often as not, other campaigns have taken its channels meanwhile."""
        await delete(self.table, self.setup.home)
        if self.chance.random() < 0.5:
            await self.do(self.gm, "campaign restore", campaign=self.setup.name)
            return
        for place in self.places():
            if not place.is_thread:
                await self.do(self.gm, "campaign create", place, name=self.fresh("Squatter"))
        self.setup = replace(self.setup, home=self.table.guild.create_text_channel("new home"), side_rooms=())
        await self.do(self.gm, "campaign restore", campaign=self.setup.name)
        await self.furnish()

    @weighted(1)
    async def move_by_export_and_import(self):
        content = await archive(self.gm, self.setup.home)
        await delete(self.table, self.setup.home)
        await self.check_for_leaks()
        self.setup = Setup(self.fresh("Moved"), self.table.guild.create_text_channel("new home"), (), (self.gm,))
        await self.bring_in(content, self.setup.home, self.setup.name)
        await self.furnish()

    async def bring_in(self, content, channel, name):
        reply = await self.gm.do("campaign import", channel, file=("campaign.json", content), name=name)
        assert f"{name} is ready" in reply

    def check_text(self, seat, text):
        for marker in MARKER.findall(text):
            secret = self.secrets[marker]
            inherited = secret.shared and seat in self.heirs
            may_know = seat in self.setup.gms or seat in secret.knowers or inherited
            assert may_know, f"{seat.actor.name} read {marker} in:\n{text}"

    async def check_for_leaks(self):
        for message in self.table.news():
            text = await message.whole()
            for seat in self.seats:
                if seat.can_see(message):
                    self.check_text(seat, text)
            if message.buttons and message.channel_id != self.annex.id:
                self.cards.append(message)

    async def pry(self):
        seat, home = self.pick(self.seats[1:]), self.setup.home
        # Cole's own data would hold what he did as a GM, in campaigns since deleted.
        more = ["character list", "log show", "campaign show", *["privacy export"] * (seat is not self.co_gm)]
        for command in ("log export", "waiting", self.pick(more)):
            await seat.do(command, home)
        option = self.pick([("answer", "pending"), ("sheet", "character"), ("attack", "target")])
        self.check_text(seat, "\n".join(await seat.suggest(*option, "", home)))

    async def check_nothing_is_stranded(self):
        """The GM can reach all that waits, and a fight is either where the campaign plays or paused."""
        waiting = await self.gm.do("waiting", self.setup.home)
        ours = {str(place.id) for place in self.places()}
        for entry in re.split(r"^(?=#\d)", waiting.text, flags=re.MULTILINE)[1:]:
            if "Fight" in entry and not re.search("pause|resume", entry, re.IGNORECASE):
                assert set(re.findall(r"<#(\d+)>", entry)) <= ours, entry
        if panels := [label for label in waiting.buttons if label.startswith("More")]:
            assert (await self.gm.press(waiting, self.pick(panels))).buttons

    async def check_the_export(self):
        original = await archive(self.gm, self.setup.home)
        await self.bring_in(original, self.annex, "Copy")
        copy = await archive(self.gm, self.annex)
        await delete(self.table, self.annex)
        assert comparable(copy) == comparable(original)

    def round(self):
        steps = [step for step in vars(Game).values() for _ in range(getattr(step, "weight", 0))]
        return self.chance.sample(steps, len(steps))

    async def take(self, step):
        self.story.append(f"-- {step.__name__}")
        await step(self)
        await self.pry()
        await self.check_for_leaks()
        await self.check_nothing_is_stranded()
        await self.check_the_export()
        await self.check_for_leaks()

    async def end_everything(self):
        gm, home = self.gm, self.setup.home
        for place in self.places():
            await self.do(gm, "fight end", place)
        for _ in json.loads(await archive(gm, home))["flows"]:
            offered = [one for one in await gm.suggest("answer", "pending", "", home) if "Fight" not in one]
            if offered:
                await self.do(gm, "answer", pending=offered[0], action="cancel")
        await self.check_for_leaks()
        # Where a paused fight goes on is the GM's choice, so from here on its fighters are no secret.
        for _ in json.loads(await archive(gm, home))["flows"]:
            if paused := await gm.suggest("fight resume", "fight", "", home):
                await self.do(gm, "fight resume", fight=paused[0])
                await self.do(gm, "fight end")
        assert "Nothing is waiting" in await gm.do("waiting", home)
        assert json.loads(await archive(gm, home))["flows"] == []


def comparable(content):
    """An import has one GM and no GM channel. It asks Discord afresh about places."""
    found = portable(content)
    found["records"] = [record for record in found["records"] if record["kind"] != "place"]
    found["setup"].pop("gm_ids", None)
    found["setup"].setdefault("settings", {}).pop("gm_channel_id", None)
    return found


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_play_leaks_nothing_strands_nothing_and_comes_back_whole(table, seed):
    game = Game(table, seed)
    await game.start()
    try:
        for _ in range(ROUNDS):
            for step in game.round():
                await game.take(step)
        await game.end_everything()
    finally:
        print("\n".join(game.story))
