"""Gathering a sheet's skills, whatever they were read from, with a word on each that was not plain."""

from bot.features.sheet_import.reader.findings import LEAVE_OUT, Answer, Question
from bot.features.sheet_import.reader.spellings import as_written, listed_skill, lookalikes, shortened_skill
from bot.features.sheet_import.reader.vocabulary import GIFTS
from rules.names import loose_key, words
from rules.refusal import Refusal, listing, quote
from rules.sheets import MAX_LEVEL, SkillLevel
from rules.skills import Catalogue, SkillName

MAX_ENTRIES = 1000


class Tally:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.notes: list[str] = []
        self.claims_gifts = False
        self._levels: dict[SkillName, set[int]] = {}
        self._slips: list[Question] = []
        self._entries = 0

    def add(self, typed: str, level: int, name: SkillName | None = None) -> None:
        """`name` is given where the caller knows more than `typed` says."""
        self._entries += 1
        require_few(self._entries)
        entry = quote(f"{typed} {level}")
        name = name or listed_skill(typed, self.catalogue)
        if name is None and (loose_key(typed) in GIFTS or "".join(words(typed)[:1]) in GIFTS):
            self.claims_gifts = True
            return
        if not 0 <= level <= MAX_LEVEL:
            self.notes.append(f"Skipped {entry}: a level runs from 0 to {MAX_LEVEL}.")
            return
        try:
            name = name or shortened_skill(typed, self.catalogue) or as_written(typed)
        except Refusal:
            self.notes.append(f"Skipped {entry}: I can't read a skill's name in it.")
            return
        held = SkillLevel(name, level)
        if not self.catalogue.lists(name) and (close := lookalikes(name, self.catalogue)):
            meant = [Answer(str(skill), skills=(skill,)) for other in close[:3] for skill in [SkillLevel(other, level)]]
            text = f"I don't know {entry}, and have left it out. Is it {listing(answer.label for answer in meant)}?"
            self._slips.append(Question(text, (*meant, Answer(f"Keep {held}", skills=(held,)), LEAVE_OUT)))
            return
        if not self._is_plainly(typed, name):
            self.notes.append(f"Read {entry} as {held}.")
        self._levels.setdefault(name, set()).add(level)

    def ask_about(self, other: "Tally", place: str) -> None:
        """Skills that stand apart from the list are left out until someone says that they belong."""
        skills = tuple(held for held in other.skills if held not in self.skills)
        if skills:
            text = f"I have left out {listing(map(str, skills), 'and')}, {place}. Add to the skills?"
            self._slips.append(Question(text, (Answer("Add", skills=skills), LEAVE_OUT)))

    @property
    def skills(self) -> tuple[SkillLevel, ...]:
        """Without the zeros that go without saying: any speciality gives 0 in the skill's others."""
        levels: dict[SkillName, int] = {}
        for name, given in self._levels.items():
            plain_name = SkillName(name.skill) if max(given) == 0 and self._spreads_evenly(name.skill) else name
            levels[plain_name] = max(levels.get(plain_name, 0), *given)
        implied = {SkillName(name.skill) for name in levels if name.speciality and self._spreads_evenly(name.skill)}
        return tuple(SkillLevel(name, level) for name, level in levels.items() if level or name not in implied)

    @property
    def questions(self) -> tuple[Question, ...]:
        twice = [
            Question(
                f"{name} is listed at {listing(map(str, sorted(given)), 'and')}; I took the highest. Which is right?",
                tuple(Answer(f"{name} {level}", skills=(SkillLevel(name, level),)) for level in sorted(given)[-4:]),
            )
            for name, given in self._levels.items()
            if len(given) > 1
        ]
        return tuple(dict.fromkeys(self._slips + twice))

    def _spreads_evenly(self, name: str) -> bool:
        skill = self.catalogue.skills.get(name)
        return bool(skill and skill.specialities and skill.spreads and not any(s.group for s in skill.specialities))

    def _is_plainly(self, typed: str, name: SkillName) -> bool:
        """Whether the sheet has the name, or a spelling of it that the rules list."""
        skill = self.catalogue.skills.get(name.skill)
        if skill is None:
            return True
        speciality = skill.speciality(name.speciality)
        endings = (speciality.name, *speciality.aliases) if speciality else (name.speciality or "",)
        return any(loose_key(typed) == loose_key(a + b) for a in (skill.name, *skill.aliases) for b in endings)


def require_few(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"That has over {MAX_ENTRIES:,} entries, too many for one character. Import just the sheet.")
