"""A sheet written for people to read. Each part is taken out as it is found, and what remains is reported."""

import re
from itertools import pairwise

from bot.features.sheet_import.reader.arms import read_armour_in, read_weapons_in
from bot.features.sheet_import.reader.asides import Aside, asides_in
from bot.features.sheet_import.reader.entries import regularised, ungrouped
from bot.features.sheet_import.reader.findings import LEAVE_OUT, Answer, Findings, Question
from bot.features.sheet_import.reader.markup import TAKEN, Span, undressed, without
from bot.features.sheet_import.reader.naming import possible_names
from bot.features.sheet_import.reader.revisions import latest, with_new_values
from bot.features.sheet_import.reader.scores import ScoreSet, no_scores, score_sets
from bot.features.sheet_import.reader.skills import read_skills
from bot.features.sheet_import.reader.spellings import listed_skill
from bot.features.sheet_import.reader.tally import Tally
from bot.features.sheet_import.reader.zones import Topic, Zone, zones_of
from rules.characteristics import write_upp
from rules.names import one_line
from rules.refusal import Refusal, listing, quote
from rules.sheets import SkillLevel
from rules.skills import Catalogue

_SHEET_WORD = re.compile(r"\b(?:age|terms?|yrs)\b", re.IGNORECASE)
_NAME_LINE = re.compile(r"^(?:character )?name ?:", re.IGNORECASE | re.MULTILINE)
_FURNITURE = re.compile(
    r"(?:\W|\b(?:characteristics?|attributes?|stats?|score|value|mod|modifier|dm|level|name|speciality|weapons|starting|final|and|[0-9])\b)*",
    re.IGNORECASE,
)


def read_text(typed: str, catalogue: Catalogue) -> Findings:
    text, revisions = with_new_values(undressed(typed))
    text = _prepared(text)
    written = score_sets(text)
    if not written:
        raise no_scores(text)
    sets, outdated = latest(written, text)
    stories = [zone for zone in zones_of(text) if zone.topic is Topic.STORY]
    text = without(text, [span for found in written for span in found.spans])
    tally, asides = Tally(catalogue), asides_in(text, catalogue)
    own = without(text, [aside.span for aside in asides])
    if any(aside.doubtful for aside in asides) and not read_skills(own, zones_of(own), Tally(catalogue)):
        # The only list is the character's, whatever its label.
        asides = [aside for aside in asides if not aside.doubtful]
        own = without(text, [aside.span for aside in asides])
    zones = zones_of(own)
    skill_spans = read_skills(own, zones, tally)
    _ask_about_asides(text, asides, tally)
    untold = [s for s in sets if not any(zone.start <= s.start < zone.end for zone in stories)]
    _require_one_character(untold, skill_spans, text)
    text, own = without(text, skill_spans), without(own, skill_spans)
    weapons, armour = read_weapons_in(own, zones, catalogue), read_armour_in(own, zones)
    names = possible_names(text, written[0].start)
    taken = [span for _, span in (*weapons, *names[:1], *filter(None, [armour]))]
    text = without(text, taken + [(zone.heading, zone.start) for zone in zones if zone.topic is Topic.SKILLS])
    unused = _leftovers(text)
    if not (skill_spans or sets[0].labelled or _SHEET_WORD.search(text)) and len(" ".join(unused).split()) > 3:
        # Any prose may hold six digits.
        raise no_scores(text)
    return Findings(
        scores=sets[0].scores,
        name=names[0][0] if names else None,
        skills=tally.skills,
        armour=armour[0] if armour else None,
        weapons=tuple(dict.fromkeys(weapon for weapon, _ in weapons)) or None,
        questions=(
            *_which_scores(sets),
            *tally.questions,
            *_which_levels(own, zones, tally),
            *_which_name(names),
        ),
        notes=tuple(dict.fromkeys((*outdated, *sets[0].notes, *revisions, *tally.notes))),
        unused=tuple(unused),
        claims_gifts=tally.claims_gifts or sets[0].has_psi or any(zone.topic is Topic.GIFTS for zone in zones),
    )


def read_listing(typed: str, tally: Tally) -> None:
    """Text that is known to be a list of skills and nothing else."""
    text, revisions = with_new_values(undressed(typed))
    text = ungrouped(regularised(text))
    tally.notes += revisions
    spans = read_skills(text, [Zone(Topic.SKILLS, 0, 0, len(text))], tally)
    tally.notes += [f"Skipped {quote(rest)}: it is no skill with a level." for rest in _leftovers(without(text, spans))]


def _prepared(text: str) -> str:
    parts = [
        text[zone.heading : zone.start] + (regularised(body) if zone.topic is Topic.SKILLS else body)
        for zone in zones_of(text)
        for body in [text[zone.start : zone.end]]
    ]
    return ungrouped("".join(parts))


def _require_one_character(sets: list[ScoreSet], skills: list[Span], text: str) -> None:
    for is_upp in (True, False):
        alike = [found for found in sets if found.is_upp == is_upp]
        for first, second in pairwise(alike):
            between = any(first.start < start < second.start for start, _ in skills)
            beyond = any(not first.start < start < second.start for start, _ in skills)
            renamed = _NAME_LINE.search(text, 0, first.start) and _NAME_LINE.search(text, first.start, second.start)
            if renamed or (between and beyond):
                upps = listing(list(dict.fromkeys(write_upp(found.scores) for found in alike))[:6], "and")
                raise Refusal(f"That holds more than one character ({upps}). Import them one at a time.")


def _which_scores(sets: list[ScoreSet]) -> list[Question]:
    possible = dict.fromkeys(scores for found in sets for scores in (found.scores, *found.rivals))
    answers = tuple(Answer(write_upp(scores), scores=scores) for scores in possible)[:5]
    text = f"The scores could be {listing(answer.label for answer in answers)}. Which are they?"
    return [Question(text, answers)] if len(answers) > 1 else []


def _which_name(names: list[tuple[str, Span]]) -> list[Question]:
    answers = tuple(Answer(name, name=name) for name, _ in names)
    text = f"The name could be {listing(map(quote, (name for name, _ in names)))}; I took the first." if names else ""
    return [Question(text, answers)] if len(answers) > 1 else []


def _which_levels(text: str, zones: list[Zone], tally: Tally) -> list[Question]:
    """For skills that are listed without a level."""
    lists = [text[zone.start : zone.end] for zone in zones if zone.topic is Topic.SKILLS]
    pieces = [piece for listed in lists for piece in re.split(rf"[,;\n\t{TAKEN}]", listed) if 2 < len(piece) < 60]
    held = {one.name.skill for one in tally.skills}
    named = dict.fromkeys(
        listed_skill(piece, tally.catalogue) for piece in pieces[:200] if not piece.strip().endswith("-")
    )
    return [
        Question(
            f"{name} has no level, so I have left it out. What is it?",
            (*(Answer(f"{name} {level}", skills=(SkillLevel(name, level),)) for level in range(3)), LEAVE_OUT),
        )
        for name in named
        if name and name.skill not in held
    ]


def _ask_about_asides(text: str, asides: list[Aside], tally: Tally) -> None:
    for aside in [aside for aside in asides if aside.doubtful][:50]:
        listed = Tally(tally.catalogue)
        read_listing(text[slice(*aside.span)].partition(":")[2], listed)
        if any(held.name.skill in tally.catalogue.skills for held in listed.skills):
            tally.ask_about(listed, f"under {quote(aside.label)}")


def _leftovers(text: str) -> list[str]:
    pieces = (one_line(piece).strip(" ,;:.-/") for piece in re.split(rf"[\n{TAKEN}]+", text))
    return [piece for piece in pieces if not _FURNITURE.fullmatch(piece)]
