"""Autocomplete for the task string: the asker's own skills first, then whatever could come next."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, filterfalse, islice

from bot.core.frozen import Frozen
from bot.core.play import Play
from bot.core.suggestions import MOST, Options, Suggestion
from rules.characteristics import CHARACTERISTICS, WEALTH, Characteristic, Means
from rules.checks import Question, attempt, settle
from rules.names import loose_key, starts_a_word, without_hints
from rules.refusal import Refusal
from rules.rolls import Attempt, Edge, chance, net_edge
from rules.rule_set import AVERAGE, RuleSet
from rules.sheets import Sheet
from rules.skills import JACK_OF_ALL_TRADES, Catalogue, SkillName
from rules.talents import HeldTalent, with_talents
from rules.task_strings import MAX_LENGTH, read_task
from rules.tasks import Task

_EDGE_WORDS = {"adv": Edge.ADVANTAGE, "dis": Edge.DISADVANTAGE}
# Each costs a parse, and more letters soon narrow them.
_COMPLETIONS = 6


class _Roller(Frozen):
    rules: RuleSet
    catalogue: Catalogue
    # None where the task is for others to roll, so that no DM is known.
    sheet: Sheet | None = None
    talents: tuple[HeldTalent, ...] = ()

    @property
    def characteristics(self) -> tuple[Characteristic | Means, ...]:
        return CHARACTERISTICS if self.sheet and not self.sheet.wealth else (*CHARACTERISTICS, WEALTH)

    def talented(self, task: Task) -> Task | None:
        """The settled task with the talents that count by themselves. None if it cannot be rolled yet."""
        if self.sheet is None:
            return None
        try:
            task = settle(task, self.sheet, self.rules, self.catalogue)
        except Question:
            return None
        return None if task.characteristic is WEALTH and not self.sheet.wealth else with_talents(task, self.talents, ())

    def attempt(self, talented: Task | None) -> Attempt | None:
        return attempt(talented, self.sheet, self.rules, self.catalogue) if talented and self.sheet else None

    def read(self, text: str) -> tuple[Task, Task | None] | None:
        try:
            task = read_task(text, self.rules, self.catalogue)
            return task, self.talented(task)
        except Refusal:
            return None


def tasks_for(play: Play, typed: str, sheet: Sheet, talents: tuple[HeldTalent, ...]) -> list[Suggestion]:
    """Suggestions with the DMs and odds that this sheet has."""
    catalogue = play.catalogue.including(held.name for held in sheet.skills)
    return _suggest(_Roller(play.rules, catalogue, sheet, talents), typed)


def any_tasks(play: Play, typed: str, options: Options) -> list[Suggestion]:
    return _suggest(_Roller(play.rules, play.catalogue), typed)


def _suggest(roller: _Roller, typed: str) -> list[Suggestion]:
    if len(typed) > MAX_LENGTH:
        return []
    text = " ".join(without_hints(typed).split())
    if "#" not in text and (found := _matching(roller, text)) and not any(sign in text for sign in "+-−"):
        finished = len(found) == 1 and (typed.endswith(" ") or loose_key(text) == loose_key(found[0].value))
        if not finished:
            return found
    unique = {
        one.value.casefold(): one
        for one in reversed(list(_continuations(roller, text, mid_word=not typed.endswith(" "))))
    }
    return list(reversed(unique.values()))[:MOST]


def _matching(roller: _Roller, text: str) -> list[Suggestion]:
    """The sheet's skills from best to worst, the characteristics, then every other skill."""
    own, hints = _own(roller)
    others = _listed(roller.rules.catalogue)
    key, labels = loose_key(text), chain(own, filterfalse(own.__contains__, others))
    found = list(islice((label for label in labels if starts_a_word(key, label)), MOST))
    for label in found:
        if label not in hints:
            tried = roller.attempt(roller.talented(own.get(label) or Task(others[label])))
            hints[label] = f"{tried.dm:+}" if tried else ""
    return [Suggestion(label, hints[label]) for label in found]


@lru_cache(maxsize=256)
def _own(roller: _Roller) -> tuple[dict[str, Task], dict[str, str]]:
    """The tasks that come first, by label; and room for the hints, which are worked out only as they are shown."""
    held = sorted(roller.sheet.skills, key=lambda one: -one.level) if roller.sheet else []
    skills = {label: Task(name) for label, name in _labelled(roller.catalogue, (one.name for one in held)).items()}
    return skills | {str(one): Task(characteristic=one) for one in roller.characteristics}, {}


@lru_cache(maxsize=64)
def _listed(catalogue: Catalogue) -> dict[str, SkillName]:
    return _labelled(catalogue, catalogue.names())


def _labelled(catalogue: Catalogue, names: Iterable[SkillName]) -> dict[str, SkillName]:
    rollable = (name for name in names if name.skill != JACK_OF_ALL_TRADES)
    return {f"{name} {catalogue.usual_characteristic(name) or ''}".strip(): name for name in rollable}


def _continuations(roller: _Roller, text: str, *, mid_word: bool) -> Iterator[Suggestion]:
    head, _, tail = text.rpartition(" ")
    words = [*_EDGE_WORDS, *roller.characteristics, *(name.lower() for name in roller.rules.difficulties)]
    if mid_word and tail.isalpha() and tail.lower() not in map(str.lower, words) and "#" not in text:
        # The second word of `very difficult` is completed from both.
        last_two = f"{head.rpartition(' ')[2]} {tail}".lower()
        endings = [word.split()[-1] for word in words if word.startswith(last_two)]
        endings = endings or [word for word in words if word.lower().startswith(tail.lower())]
        endings += [one.value.rpartition(" ")[0] for one in _matching(roller, tail)]
        for ending in islice(filter(None, endings), _COMPLETIONS):
            if read := roller.read(completed := f"{head} {ending}".strip()):
                yield Suggestion(completed, _hint(roller.attempt(read[1])))
    if read := roller.read(text):
        task, talented = read
        tried = roller.attempt(talented)
        yield Suggestion(text, _hint(tried))
        if "#" in text:
            return
        for word, edge in _EDGE_WORDS.items() if not task.edges else ():
            yield Suggestion(f"{text} {word}", _hint(tried, edge=net_edge((edge, *talented.edges))) if talented else "")
        for name, target in roller.rules.difficulties.items() if task.target is None else ():
            yield Suggestion(f"{text} {name.lower()}", _hint(tried, target=target) or f"{target}+")


def _hint(tried: Attempt | None, *, edge: Edge | None = None, target: int | None = None) -> str:
    if tried is None:
        return ""
    dm, target = tried.dm, target or tried.target or AVERAGE
    return f"{dm:+} · {target}+ · {chance(edge or tried.edge, dm, target, tried.naturals):.0%}"
