"""What history records of house skills. The skills themselves are house rules, which the core keeps."""

from bot.core.history import Event
from rules.bounds import Name


class SkillDefined(Event, kind="skill-defined", says="Defined the skill {name}"):
    name: Name


class SkillRemoved(Event, kind="skill-removed", says="Removed the house skill {name}"):
    name: Name
