"""The facts in a card, apart from its wording and layout, so that two versions' cards can be compared."""

import json
import re
from collections import Counter
from functools import cache

from tests.messages import shown
from tests.releases.server import HOMES, PEOPLE, Release

# The keys of a campaign file that hold what people named or wrote, and those that hold other words for a card.
WRITTEN = ("name", "character", "note", "description")
OTHER_WORDS = ("label", "skill", "speciality", "discipline", "characteristic", "summary", "damage")
OUTCOMES = ("success", "failure", "exceptional", "marginal", "advantage", "disadvantage", "private", "blind", "repeat")
STATES = ("hurt", "unconscious", "seriously wounded", "dead", "amended", "undone", "retired", "active", "away")
# The name of a seat, which is also a common phrase.
_REFEREE = "the GM"
SECRET_MARKS = "🔒🤫"
# A link, a channel, a time, or a number with its sign.
_COUNTED = re.compile(rf"https://[^\s)]+|<#\w+>|(?<=<t:)\d+|-?\d+(?:[.,]\d+)*|[{SECRET_MARKS}]")


def _strings(data, keys, key=None):
    if isinstance(data, dict):
        return {text for name, value in data.items() for text in _strings(value, keys, name)}
    if isinstance(data, list):
        return {text for value in data for text in _strings(value, keys, key)}
    return {data} if key in keys and data and isinstance(data, str) else set()


@cache
def _stored(version, keys):
    release = Release(version, move_times=False)
    return frozenset(_strings([json.loads(release.campaign_file(name).data) for name in HOMES], keys) - {_REFEREE})


def _found(phrases, text):
    present = (phrase for phrase in phrases if phrase in text)
    return {phrase for phrase in present if re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text)}


def _plain(text, release):
    """As read, with one kind of minus, and with people's names for their mentions."""
    for person in PEOPLE:
        text = text.replace(f"<@{release.recording['ids'][person]}>", person)
    return re.sub("− ?", "-", shown(text))


def written(text, release):
    """The names, notes and descriptions in it."""
    return _found(_stored(release.version, WRITTEN), _plain(text, release))


def facts(text, release):
    """Each number, link and mark of secrecy as often as it occurs, and each person, stored phrase and outcome once."""
    text = _plain(text, release)
    phrases = _found((*PEOPLE, *_stored(release.version, WRITTEN + OTHER_WORDS)), text)
    return Counter([*_COUNTED.findall(text), *phrases, *_found(OUTCOMES + STATES, text.lower())])
