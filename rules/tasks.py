"""A task: what is being tried, before any sheet is consulted."""

from dataclasses import dataclass, replace

from rules.characteristics import Characteristic
from rules.refusal import Refusal
from rules.rolls import Edge, Modifier
from rules.rule_set import RuleSet
from rules.skills import SkillName


@dataclass(frozen=True, slots=True)
class Task:
    skill: SkillName | None = None
    characteristic: Characteristic | None = None
    # `none` was typed: the skill alone, with no usual characteristic.
    skill_alone: bool = False
    target: int | None = None
    # Every edge named, uncancelled: any of one cancels any of the other, whatever is added later.
    edges: tuple[Edge, ...] = ()
    dms: tuple[Modifier, ...] = ()
    time: str | None = None
    note: str = ""
    # The 2 of `stealth-2`, which only a sheet can tell from a DM.
    claimed_level: int | None = None

    @property
    def subject(self) -> str:
        if self.skill and self.characteristic:
            name = self.skill
            inside = f"{name.speciality}, {self.characteristic}" if name.speciality else self.characteristic
            return f"{name.skill} ({inside})"
        return str(self.skill or self.characteristic or "")

    @property
    def bare(self) -> "Task":
        """Only what is rolled."""
        return Task(self.skill, self.characteristic, self.skill_alone)

    def is_met_by(self, other: "Task") -> bool:
        """Whether `other` names the same skill, or with no skill the same characteristic."""
        if self.skill is None or other.skill is None:
            return self.skill == other.skill and self.characteristic == other.characteristic
        specialities = {self.skill.speciality, other.skill.speciality} - {None}
        return self.skill.skill == other.skill.skill and len(specialities) < 2

    def plus(self, extra: "Task", rules: RuleSet) -> "Task":
        """With another's difficulty, edges, DMs and note, such as a command's options."""
        if self.target is not None and extra.target not in (None, self.target):
            assert extra.target is not None
            first, second = rules.difficulty_label(self.target), rules.difficulty_label(extra.target)
            raise Refusal(f"The task names two difficulties, {first} and {second}. Keep one.")
        return replace(
            self,
            target=self.target if extra.target is None else extra.target,
            edges=self.edges + extra.edges,
            dms=self.dms + extra.dms,
            note=" · ".join(dict.fromkeys(filter(None, (self.note, extra.note)))),
        )
