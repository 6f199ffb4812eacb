"""A task describes a check apart from who rolls it: its skill, characteristic, target, DMs and note."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules.bounds import Line, Total, accepted_by
from rules.characteristics import Characteristic, Means
from rules.dice import Formula, read_formula
from rules.refusal import Refusal
from rules.rolls import MANY, Edge, Modifier, Modifiers, Target
from rules.rule_set import RuleSet
from rules.skills import SkillName

# A roll's note gathers those of a request, its answer and any amendments, each of up to 300 characters.
Note = Annotated[str, Line(3000)]
_LIKELY_TARGETS = range(4, 21)


def time_dice(time: str) -> Formula | None:
    """The dice in a task's time, such as `1D minutes`. None for a fixed time."""
    amount = time.partition(" ")[0]
    return read_formula(amount) if "D" in amount else None


@dataclass(frozen=True, slots=True)
class Task:
    skill: SkillName | None = None
    characteristic: Characteristic | Means | None = None
    # `none` was typed: the skill alone, with no usual characteristic.
    skill_alone: bool = False
    target: Target | None = None
    # Every edge named. They cancel only when rolled, so that one added later cannot undo a cancellation.
    edges: Annotated[tuple[Edge, ...], MANY] = ()
    dms: Modifiers = ()
    time: Annotated[str, Line(300), accepted_by(time_dice)] | None = None
    note: Note = ""
    # The 2 in `stealth 2`, or the -2 in `stealth-2`. It may be a level or a DM, so it is checked against the sheet.
    claimed_level: Total | None = None

    @property
    def subject(self) -> str:
        if self.skill and self.characteristic:
            name = self.skill
            inside = f"{name.speciality}, {self.characteristic}" if name.speciality else self.characteristic
            return f"{name.skill} ({inside})"
        return str(self.skill or self.characteristic or "")

    @property
    def bare(self) -> "Task":
        """The skill and characteristic alone, without a difficulty, DMs or a note."""
        return Task(self.skill, self.characteristic, self.skill_alone)

    @property
    def number_advice(self) -> str:
        """How to write the claimed level so that it is read as a DM or, if it could be one, as a target."""
        number = self.claimed_level or 0
        if number < 0:
            return f"For a DM, leave a space before its sign: {self.skill} {number}."
        target = f" For a target, add a plus: {self.skill} {number}+." if number in _LIKELY_TARGETS else ""
        return f"For a DM, give its sign: {self.skill} +{number}.{target}"

    def is_met_by(self, other: "Task") -> bool:
        """Whether `other` names the same skill, or with no skill the same characteristic."""
        if self.skill is None or other.skill is None:
            return self.skill == other.skill and self.characteristic == other.characteristic
        specialities = {self.skill.speciality, other.skill.speciality} - {None}
        return self.skill.skill == other.skill.skill and len(specialities) < 2

    def answered_with(self, extra: "Task", rules: RuleSet) -> "Task":
        """The task with an answer's edges, DMs and note. A DM that the answer merely repeats counts once."""
        given, added = list(self.dms), list[Modifier]()
        for dm in extra.dms:
            same = (one for one in given if one.value == dm.value and dm.label.lower() in ("", one.label.lower()))
            if repeated := next(same, None):
                given.remove(repeated)
            else:
                added.append(dm)
        answered = self.plus(replace(extra, target=None, dms=tuple(added)), rules)
        return replace(answered, claimed_level=extra.claimed_level)

    def plus(self, extra: "Task", rules: RuleSet) -> "Task":
        """Add another task's difficulty, edges, DMs and note, such as a command's options, to this one."""
        if self.target is not None and extra.target is not None and extra.target != self.target:
            first, second = rules.difficulty_label(self.target), rules.difficulty_label(extra.target)
            raise Refusal(f"The task names two difficulties, {first} and {second}. Keep one.")
        return replace(
            self,
            target=self.target if extra.target is None else extra.target,
            edges=self.edges + extra.edges,
            dms=self.dms + extra.dms,
            note=" · ".join(dict.fromkeys(filter(None, (self.note, extra.note)))),
        )
