"""The event loop's longest stall, for the worst input to each command, form and autocomplete, in a full campaign.

The cases come from the commands that the bot registers, so a new command is covered without a line here. Add to
`_usual_options` if its options need particular values, and to `_hand_made` if it has a costly case that is accepted.
"""

import asyncio
import gzip
import json
import sqlite3
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.bench.full_campaign import HERO, LIST, SEATS, SPARE, FullCampaign
from tests.bench.report import Figure, print_table
from tests.bench.table import is_refusal
from tests.bench.world import SETTINGS, World
from tests.wire import File, Loopback, Message, eventually
from tests.wire.messages import LOADING, leaves
from tests.wire.process import CHECKOUT, XBOAT

TARGET = 0.05
SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, NUMBER, ATTACHMENT = 1, 2, 3, 4, 5, 6, 7, 10, 11
MESSAGE_MENU = 3
LONGEST_OPTION, LONGEST_FIELD, LARGEST_NUMBER = 6000, 4000, 2**53 - 1

# Each is repeated to fill its option, and also cut to lengths that the bot's own limits may let through.
_PATTERNS = {
    "letters": "a",
    "words": "recon ",
    "expanding Unicode": "\ufdfa",
    "accents": "\u0301\u0316",
    "digits": "9",
    "dice": "1d+",
    "spaces": " ",
    "brackets": "(",
    "commas": ",",
    "signs": "- ",
    "skills": "ab 1,",
    "inline rolls": "[[recon]]",
    "markup": "*_[<‹||",
    "one name, repeated": "q,",
    "improvised names": "x +1,",
}
_SHORT_LENGTHS = (40, 200)
# These need a channel that no campaign covers.
_ELSEWHERE = ("campaign create", "campaign import", "campaign restore")
# Once one of these is accepted, its next case would be refused before it had done any work.
_ONCE_ONLY = ("answer", "fight start", "fight join", "fight leave", "attack", "damage", "character create")


class Stall(NamedTuple):
    seconds: float
    cpu: float
    kind: str
    subject: str
    case: str


class Meter:
    """Runs the bot under the probe, and keeps the worst stall of each command, form and autocomplete."""

    def __init__(self, world, log):
        self.world, self.log = world, log
        self.worst, self.cases, self.faults = {}, 0, []
        self._saved = world.folder / "saved.db"

    async def launch(self):
        probe = (sys.executable, "-P", Path(__file__).with_name("stall_probe.py"), self.log.name, *XBOAT)
        self.world.bot = await self.world.discord.launch(self.world.folder, command=probe, **SETTINGS)
        self._errors = 0
        await self.world.settle()
        self.log.read()

    async def save(self):
        await self.world.settle()
        _copy(self.world.bot.database, self._saved)

    async def restart(self):
        """From the saved campaign and with cold caches, so that no case is spared by the ones before it."""
        await self.world.bot.stop()
        _copy(self._saved, self.world.bot.database)
        self.world.forget()
        # The outbox's ids start again from the saved ones, and with them its nonces.
        self.world.discord.nonces.clear()
        # Or the bot would take so many starts for a crash loop, and wait.
        self.world.discord.gateway.logins_left = 1000
        await self.launch()
        await self.measure("Cold load", "the first /help after a start", self.world.parties[0].gm.slash("help"))

    async def measure(self, subject, case, sending, *, accepted=False):
        """Awaits an interaction and all the work that follows from it."""
        reply = await sending
        await eventually(lambda: not _is_thinking(reply.message), seconds=600)
        assert not (accepted and reply.message and is_refusal(reply.message)), f"{subject}, {case}: {reply.message}"
        await self.world.settle()
        # The heartbeat logs a stall only once it is over.
        await asyncio.sleep(0.003)
        self.cases += 1
        for kind, seconds, cpu in map(str.split, self.log.read().splitlines()):
            stall = Stall(float(seconds), float(cpu), kind, subject, case)
            self.worst[subject] = max(stall, self.worst.get(subject, stall))
        if (errors := self.world.bot.log.count("ERROR")) > self._errors:
            self._errors = errors
            self.faults.append(f"{subject}, {case}")
        return reply


def _is_thinking(message):
    return message and not message.deleted and (message.body.get("flags") or 0) & LOADING


def _copy(source, target):
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _slash_commands(specs, prefix=""):
    """Each command's full name, with its options by name."""
    for spec in specs:
        options = spec.get("options") or []
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            yield from _slash_commands(options, f"{prefix}{spec['name']} ")
        else:
            yield prefix + spec["name"], {option["name"]: option for option in options}


def _repeated(pattern, length):
    """Discord trims what is typed, so it starts and ends with a letter."""
    return f"q{(pattern * length)[: length - 2]}x" if pattern.isspace() else (pattern * length)[: length - 1] + "q"


def _awkward(names):
    """Each by its last word alone, which is the last kind of match to be tried."""
    return ", ".join(name.split()[-1].lower()[:-1] for name in names)


def _worst_texts(c, longest):
    for length in sorted({min(length, longest) for length in (*_SHORT_LENGTHS, longest)}):
        for name, pattern in _PATTERNS.items():
            yield f"{length:,} characters of {name}", _repeated(pattern, length)
    yield "a misspelt name", c.npcs[-1].replace("Regina", "Regima")[:longest]
    yield f"{LIST} awkward names", _awkward(c.npcs[-LIST:])[:longest]
    yield f"{LIST} misspelt names", ", ".join(name.replace("Regina", "Regima") for name in c.npcs[-LIST:])[:longest]
    yield "400 awkward names", _awkward(c.npcs[-400:])[:longest]
    yield "100 skills", c.skill_list[:longest]
    yield "100 misspelt skills", c.skill_list.replace("a", "e")[:longest]


def _worst_files():
    for name, pattern in _PATTERNS.items():
        yield f"50,000 characters of {name}", f"Al UPP 777777\nGear: {_repeated(pattern, 49_900)}".encode()
    for name, value in {"numbers": "0", "lists": "[[[]]]", "objects": '{"a":1}'}.items():
        for count in (12_000, 1_000_000 // (len(value) + 1)):
            yield f"JSON of {count:,} {name}", f'{{"upp":"777777","skills":[{",".join([value] * count)}]}}'.encode()
    yield "JSON of expanding Unicode", json.dumps({"upp": "\ufdfa" * 300_000}, ensure_ascii=False).encode()
    yield "10 MB of brackets", b"[" * 10_000_000
    yield "250 MB of spaces, gzipped", gzip.compress(b" " * 10_000_000) * 25


def _worst_values(c, option):
    if option.get("choices"):
        return [(choice["name"], choice["value"]) for choice in option["choices"]]
    if option["type"] == STRING:
        return _worst_texts(c, option.get("max_length") or LONGEST_OPTION)
    if option["type"] in (INTEGER, NUMBER):
        ends = option.get("min_value", -LARGEST_NUMBER), option.get("max_value", LARGEST_NUMBER)
        return [(f"{end:,}", end) for end in ends]
    if option["type"] == ATTACHMENT:
        return ((name, File("file.txt", data)) for name, data in _worst_files())
    return [("true", True)] if option["type"] == BOOLEAN else []


def _usual_options(c, command, options):
    """Values that are accepted, so that the one awkward value among them is reached."""
    group = command.split()[0]
    by_name = {
        **dict.fromkeys(("target", "against"), c.fighters[-1]),
        "character": HERO,
        "task": "recon",
        "dice": "2D",
        "upp": "777777",
        "until": "3d",
        "price": "Cr20,000",
        "power": c.powers[0],
        "name": {"talent": c.talents[0], "tech": c.tech[0], "psi": c.powers[0]}.get(group, HERO),
    }
    by_type = {STRING: "Thing", USER: c.player, CHANNEL: c.quiet, ATTACHMENT: File("file.txt", b"{}"), BOOLEAN: True}
    usual = {
        name: by_name.get(name) or by_type.get(option["type"]) or max(1, option.get("min_value", 1))
        for name, option in options.items()
        if option.get("required") or name == "character"
    }
    particular = {
        "answer": {"character": c.owes_one_roll},
        "campaign skill": {"name": next(iter(c.skills))},
        "character create": {"name": "Newcomer", "npc": True},
        "character skill": {"name": c.skill_list.partition(" 1,")[0], "level": 2},
        "damage": {"amount": "2"},
        "fight join": {"in_": c.skirmish, "characters": c.npcs[-2]},
        "fight start": {"in_": c.quiet, "characters": c.pcs[-2]},
        "log amend": {"task": "+1[luck]"},
        "psi tug": {"against": c.pcs[SEATS - 1]},
        "request": {"characters": HERO},
        "talent grant": {"character": c.pcs[-1]},
    }
    return usual | particular.get(command, {})


async def _try_command(meter, c, command, options):
    usual = _usual_options(c, command, options)

    async def run(member=c.gm, **changed):
        place = {"in_": await c.guild.add_channel("free")} if command in _ELSEWHERE else {}
        return await member.slash(command, **usual | place | changed)

    for name, option in options.items():
        if option.get("autocomplete"):
            others = {other: value for other, value in usual.items() if other != name}
            typed = _worst_texts(c, option.get("max_length") or LONGEST_OPTION)
            for case, text in (("nothing", ""), ("one letter", "z"), *typed):
                typing = c.gm.autocomplete(command, **others, **{name: text})
                await meter.measure(f"/{command}, autocomplete", f"{name}: {case}", typing)
    # Switches come last, as `remove` takes away what the other cases work on.
    cases = [("as a GM", run), ("as a player", partial(run, c.player))]
    for name, option in sorted(options.items(), key=lambda item: item[1]["type"] == BOOLEAN):
        cases += [(f"{name}: {case}", partial(run, **{name: value})) for case, value in _worst_values(c, option)]
    accepted, has_form = 0, False
    for case, send in cases:
        if accepted == (1 if command in _ONCE_ONLY else SPARE):
            accepted = 0
            await meter.restart()
        reply = await meter.measure(f"/{command}", case, send())
        accepted += bool(reply.message) and not is_refusal(reply.message)
        has_form |= send is run and bool(reply.form)
    if has_form:
        await meter.restart()
        await _try_form(meter, c, f"/{command}, form", c.gm, run)


async def _try_form(meter, c, subject, member, open_form):
    for field in leaves((await open_form()).form["components"]):
        for case, text in _worst_texts(c, field.get("max_length") or LONGEST_FIELD):
            opened = await meter.measure(subject, "opening it", open_form())
            assert opened.form, f"{subject} no longer opens: {opened.message}"
            name = field["custom_id"]
            await meter.measure(subject, f"{name}: {case}", member.submit(opened, **{name: text}))


async def _try_menu(meter, c, name):
    for case, text in _worst_texts(c, 2000):
        await meter.measure(name, case, c.gm.menu(name, Message(c.channel, {"content": text})))
    await meter.measure("/say", "a long post", c.gm.slash("say", text=c.prose[:1500], character=HERO), accepted=True)
    [post] = await eventually(lambda: [message for message in c.channel.messages if message.webhook])
    await meter.world.settle()
    if (await meter.measure(name, "a long post", c.gm.menu(name, post))).form:
        await _try_form(meter, c, f"{name}, form", c.gm, partial(c.gm.menu, name, post))


def _button(message, start):
    return next(label for label in message.buttons if label.startswith(start))


def _latest_with(channel, start):
    return next(m for m in reversed(channel.messages) if any(label.startswith(start) for label in m.buttons))


async def _forms_behind_buttons(meter, c):
    async def adjust():
        # An accepted answer uses up the request, so each has a new one, for which the last makes room.
        await c.gm.slash("request", task="recon", characters=c.pcs[-1])
        await meter.world.settle()
        card = _latest_with(c.channel, "Adjust")
        opened = await c.last_player.press(card, _button(card, "Adjust"))
        requests.append(card)
        if len(requests) > 1 and "More" in (old := requests.pop(0)).buttons:
            panel = (await c.gm.press(old, "More")).message
            await c.gm.press(panel, _button(panel, "Call off"))
        return opened

    async def correct():
        preview = (await c.gm.slash("character import", text=f"{HERO} UPP 777777 Recon-1")).message
        return await c.gm.press(preview, _button(preview, "Correct"))

    requests = []
    await _try_form(meter, c, "Adjust, form", c.last_player, adjust)
    await _try_form(meter, c, "Correct, form", c.gm, correct)
    await c.player.slash("psi use", power=c.powers[0], character=HERO, visibility="private")
    await meter.world.settle()
    letter = _latest_with(c.gm.dm, "Reply")
    await _try_form(meter, c, "Reply privately, form", c.gm, partial(c.gm.press, letter, _button(letter, "Reply")))


async def _hand_made(meter, c):
    """The costliest things that are accepted."""

    async def do(command, case, member=c.gm, **options):
        return await meter.measure(f"/{command}", case, member.slash(command, **options), accepted=True)

    async def press(message, start, member=c.gm):
        pressing = member.press(message, _button(message, start))
        return await meter.measure(f"{start}, button", "in a full campaign", pressing, accepted=True)

    fifty, rivals = f"{LIST} awkward names", _awkward(c.pcs[1:SEATS])
    await do("wealth set", fifty, character=_awkward(c.pcs[-LIST:]), rating=3)
    await do("talent grant", fifty, character=_awkward(c.pcs[-LIST:]), name=c.talents[-1], audience="table")
    await do("talent define", f"held by {LIST}", name=c.talents[0], effect="+2 all")
    await do("psi rest", "everyone", hours=24)
    await do("character edit", "10 weapons", character=HERO, weapons=c.weapon_list.replace("3D-3", "4D"))
    await do("say", "five inline rolls", text=c.prose[:900] + " [[recon]]" * 5, character=HERO)
    await do("fight start", fifty, characters=_awkward(c.pcs[-26:-1] + c.npcs[-26:-1]), in_=c.quiet)
    await do("fight leave", "25 awkward names", character=_awkward(c.npcs[-26:-1]), in_=c.quiet)
    await do("fight join", "25 awkward names", characters=_awkward(c.npcs[-26:-1]), in_=c.quiet)
    await do("fight end", f"a fight of {LIST}", in_=c.quiet)
    await do("request", f"{SEATS} NPCs, blind", task="recon", characters=_awkward(c.npcs[:SEATS]), visibility="blind")
    await do("contest", f"{SEATS} NPCs", task="recon", against=_awkward(c.npcs[1:SEATS]), character=c.npcs[0])
    await do("contest", f"{SEATS} players", task="recon", against=rivals, character=HERO)
    for _ in range(SPARE - 1):
        await do("request", f"{SEATS} awkward names", task="recon", characters=rivals)
    for member in (c.gm, c.player):
        await do("waiting", "100 open flows", member)
    await press(_latest_with(c.channel, "More"), "More")
    await press((await do("character history", "a full sheet", character=HERO)).message, "Undo")
    [sheet] = (await do("character export", "a full sheet", character=HERO)).message.files
    await press((await do("character import", "a full sheet", file=sheet)).message, "Save")


async def _whole_campaign(meter, c):
    async def do(command, member=c.gm, **options):
        sending = member.slash(command, **options)
        return (await meter.measure(f"/{command}", "the full campaign", sending, accepted=True)).message

    async def confirm(command, start, member):
        question = await do(command, member)
        await meter.measure(f"/{command}", "confirmed", member.press(question, _button(question, start)), accepted=True)

    await c.fill_spare_room(do)
    await meter.save()
    await meter.restart()
    [archive] = (await do("campaign export")).files
    await do("campaign import", file=archive, name="Copy", in_=await c.guild.add_channel("copy"))
    await confirm("campaign delete", "Delete", c.gm)
    await do("campaign restore")
    await confirm("privacy forget", "Forget", c.player)


async def _measure_everything(meter, only):
    discord, c = meter.world.discord, FullCampaign(meter.world.parties[0])

    def build_step(command, **options):
        return meter.measure(f"/{command}", "filling the campaign", c.gm.slash(command, **options), accepted=True)

    await meter.launch()
    await c.build(build_step)
    await meter.save()
    menus = [name for name, spec in discord.commands.items() if spec.get("type") == MESSAGE_MENU]
    commands = _slash_commands(spec for name, spec in discord.commands.items() if name not in menus)
    stages = {
        "hand-made cases": partial(_hand_made, meter, c),
        "forms behind buttons": partial(_forms_behind_buttons, meter, c),
        **{name: partial(_try_menu, meter, c, name) for name in menus},
        **{f"/{name}": partial(_try_command, meter, c, name, options) for name, options in commands},
        "the whole campaign": partial(_whole_campaign, meter, c),
    }
    for name, stage in stages.items():
        if only in name:
            print(f"  {name}", file=sys.stderr, flush=True)
            await meter.restart()
            await stage()


async def stalls(bench):
    """`--only` picks the stages whose name holds its text, such as "/check" or "hand-made"."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(dir=CHECKOUT, prefix=".bench-", suffix="_cache")))
        async with Loopback(patience=600) as discord:
            world = World("full", discord, folder)
            world.closing = stack
            await world.add_party()
            meter = Meter(world, stack.enter_context((folder / "stalls.log").open("w+")))
            await _measure_everything(meter, bench.options.only)
    ranked = sorted(meter.worst.values(), reverse=True)
    rows = [(s.subject, s.case, f"{s.seconds * 1000:.0f}", f"{s.cpu * 1000:.0f}", s.kind) for s in ranked]
    # A stall with far less CPU than time is the machine's doing, or a blocking call.
    print_table(("The longest stalls", "Case", "ms", "CPU ms", "Seen by"), rows[:10], figures=(2, 3))
    over = [stall.subject for stall in ranked if stall.seconds > TARGET]
    rest = (f"{stall.subject} {stall.seconds * 1000:.0f}" for stall in ranked[10 : len(over)])
    print(f"\nAlso over the target, in ms: {'; '.join(rest) or 'none'}")
    measured = f"{rows[0][2]} ms, {ranked[0].subject}; {len(over)} over the target"
    return [
        Figure(f"The loop's longest stall in {meter.cases:,} cases", measured, "at most 50 ms", not over),
        Figure("Cases that logged an error", "; ".join(meter.faults[:5]) or "none", "none", not meter.faults),
    ]
