"""What a reader makes of a sheet: what it understood, what it left out, and what it must ask."""

from dataclasses import dataclass, field, replace

from bot.features.sheet_import.reader.gifts import Gifts
from rules.characteristics import Scores
from rules.sheets import SkillLevel, Weapon


@dataclass(frozen=True, slots=True)
class Answer:
    """One way to settle a question. It sets whichever part it holds."""

    label: str
    name: str | None = None
    scores: Scores | None = None
    skills: tuple[SkillLevel, ...] = ()


LEAVE_OUT = Answer("Leave it out")


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: tuple[Answer, ...]

    @property
    def is_about_scores(self) -> bool:
        return any(answer.scores for answer in self.answers)


@dataclass(frozen=True, slots=True)
class Findings:
    """A part that is None was not on the sheet."""

    scores: Scores
    name: str | None = None
    skills: tuple[SkillLevel, ...] = ()
    armour: int | None = None
    weapons: tuple[Weapon, ...] | None = None
    wounds: tuple[int, int, int] = (0, 0, 0)
    portrait: str | None = None
    questions: tuple[Question, ...] = ()
    # Sentences on entries that were skipped, or read as something other than they say.
    notes: tuple[str, ...] = ()
    # Pieces of the sheet that nothing was read from.
    unused: tuple[str, ...] = ()
    # Whether the sheet claims PSI, powers, Wealth or talents, which only a GM assigns.
    claims_gifts: bool = False
    # Only Xboat's own JSON spells them out.
    gifts: Gifts = field(default_factory=Gifts)

    def answered(self, question: Question, answer: Answer) -> "Findings":
        skills = {held.name: held for held in (*self.skills, *answer.skills)}
        return replace(
            self,
            name=answer.name or self.name,
            scores=answer.scores or self.scores,
            skills=tuple(skills.values()),
            questions=tuple(other for other in self.questions if other != question),
        )
