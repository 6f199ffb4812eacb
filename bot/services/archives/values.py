"""Checks of one imported value. Each raises a `Refusal` that says what it should have been."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

from bot.services import limits
from bot.services.edits import read_portrait
from rules import task_strings
from rules.checks import time_taken
from rules.names import loose_key
from rules.refusal import Refusal, listing, quote
from rules.rule_sets import RULE_SETS
from rules.tasks import Task

Check = Callable[[Any], object]

_SPARE_DICE = Random(0)
_LINE_BREAK = re.compile(r"[\x00\n\r]")


def number(low: float, high: float) -> Check:
    def check(value: float) -> None:
        if not low <= value <= high:
            raise Refusal(f"it must be from {low:,} to {high:,}.")

    return check


def text_up_to(most: int) -> Check:
    return lambda text: limits.text(text, most, "it")


def line_up_to(most: int) -> Check:
    def check(text: str) -> None:
        if len(text) > most or _LINE_BREAK.search(text):
            raise Refusal(f"it must be one line of at most {most:,} characters.")

    return check


def a_name(text: str) -> None:
    line_up_to(limits.NAME)(text)
    if not loose_key(text):
        raise Refusal("a name needs a letter or a digit.")


def a_listable_name(text: str) -> None:
    a_name(text)
    if "," in text:
        raise Refusal("this name cannot hold a comma.")


def plain_words(text: str) -> None:
    """The bot's own words, which cards and buttons use unescaped."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 ,'-]{0,79}", text):
        raise Refusal("it must be a few plain words.")


def a_rule_set(name: str) -> None:
    if name not in RULE_SETS:
        raise Refusal(f"it must be {listing(RULE_SETS)}, not {quote(name)}.")


def a_portrait(link: str) -> None:
    if read_portrait(link) != link:
        raise Refusal("it must be a link to a picture, or null.")


def a_time_taken(text: str) -> None:
    line_up_to(task_strings.MAX_LENGTH)(text)
    time_taken(Task(time=text), _SPARE_DICE)
