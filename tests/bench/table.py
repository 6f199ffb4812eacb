"""What a case plays with. Each step is timed, checked, and filed under the thing that it was routed to."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random

from bot.ui.cards.card import Tone
from tests.bench.inputs import Inputs
from tests.wire import eventually

_REFUSALS = {
    ("Something went wrong", Tone.FAILURE),
    *((title, Tone.REFUSED) for title in ("", "Not posted", "Not saved")),
}


@dataclass
class Samples:
    """In seconds. Each of `times` is followed at once by one of `bare`, and made one of `calls` to Discord."""

    times: list[float] = field(default_factory=list)
    bare: list[float] = field(default_factory=list)
    calls: list[int] = field(default_factory=list)
    thinking: bool = False


def is_refusal(message):
    embeds = message.body.get("embeds") or []
    return any((embed.get("title") or "", embed.get("color")) in _REFUSALS for embed in embeds)


class Table(Inputs):
    """`samples` is by name and variant, such as ("/check", "private")."""

    def __init__(self, world, bare=None, party=None):
        super().__init__(Random(1))
        self.world, self.bare = world, bare
        self.samples = defaultdict(Samples)
        party = party or world.parties[0]
        self.channel, self.guild = party.channel, party.channel.guild
        self.gm, self.ann, self.bob = (self.seat(member) for member in (party.gm, party.ann, party.bob))

    def seat(self, member, channel=None):
        return Seat(self, member, channel or self.channel)

    def card(self, channel=None):
        """The latest public message."""
        return next(message for message in reversed((channel or self.channel).messages) if not message.private)

    async def file(self, name, variant, reply):
        await self.world.settle()
        samples = self.samples[name, variant]
        samples.times.append(reply.seconds)
        samples.calls.append(reply.calls)
        samples.thinking |= reply.deferred
        if self.bare:
            party = self.bare.parties[0]
            ask = party.ann.slash if reply.choices is None else party.ann.autocomplete
            samples.bare.append((await ask("check", in_=party.channel, task="stealth")).seconds)
            await self.bare.settle()


class Seat:
    """Each action takes the words that the real answer holds, and gives its message, or what `submit` takes."""

    def __init__(self, table, member, channel):
        self.table, self.member, self.channel = table, member, channel

    def dm(self):
        return self.member.dm.messages[-1]

    async def do(self, command, expected, /, variant="", **options):
        return await self._step(
            f"/{command}", variant, expected, self.member.slash(command, in_=self.channel, **options)
        )

    async def press(self, message, label, expected, /, variant=""):
        """The first button whose label starts so."""
        found = next((whole for whole in message.buttons if whole.startswith(label)), None)
        assert found, f"No {label} among {list(message.buttons)} on {message}"
        return await self._step(handler(message.buttons[found]), variant, expected, self.member.press(message, found))

    async def pick(self, message, label, expected, /, variant=""):
        """The first option whose label starts so."""
        found = next(whole for whole in message.options if whole.startswith(label))
        select = message.buttons[message.options[found][0]]
        return await self._step(handler(select), variant, expected, self.member.pick(message, found))

    async def refused(self, opened, /, **texts):
        """Submits a form that must be refused, and gives the refusal."""
        reply = await self.member.submit(opened, **texts)
        await self.table.file(handler(opened.form), "refused", reply)
        assert is_refusal(reply.message), reply.message
        return reply.message

    async def submit(self, opened, expected, /, variant="", **texts):
        return await self._step(handler(opened.form), variant, expected, self.member.submit(opened, **texts))

    async def menu(self, name, message, expected, /):
        return await self._step(f"menu {name}", "", expected, self.member.menu(name, message))

    async def suggest(self, command, given=None, /, **wanted):
        """For each option, types some of the wanted text. `given` holds the options already filled in."""
        for option, text in wanted.items():
            typed = text[: self.table.random.randint(0, len(text))]
            reply = await self.member.autocomplete(command, in_=self.channel, **(given or {}), **{option: typed})
            assert any(typed.strip().lower() in label.lower() for label in reply.choices), (
                f"/{command} {option}: {typed!r} gave {reply.choices}"
            )
            await self.table.file(f"suggest /{command} {option}", "", reply)

    async def _step(self, name, variant, expected, sending):
        reply = await sending
        await self.table.file(name, variant, reply)
        if reply.form:
            assert expected in reply.form["title"], f"{name} opened {reply.form['title']!r}, not {expected!r}"
            return reply

        def shown():
            since = takewhile(lambda message: message.id > reply.id, reversed(self.channel.messages))
            return [reply.message, *reply.followups, *since]

        def answered():
            assert not any(map(is_refusal, shown())), f"{name} was refused: {shown()}"
            return any(expected in message.text.replace("**", "") for message in shown())

        with suppress(AssertionError):
            await eventually(answered, seconds=60 if reply.deferred else 3)
        assert answered(), f"{name} gave {shown()}, without {expected!r}"
        return reply.message


def handler(item):
    return f"press {item['custom_id'].partition(':')[0]}"
