import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.client import top_level_commands
from tests.reference import PAGE, reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_in_step_with_the_tree():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m tests.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_real_files_and_commands(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    commands = {command.name: command for command in top_level_commands()}
    for first, second in re.findall(r"`/([a-z]+) ?([a-z]*)", text):
        if isinstance(commands.get(first), app_commands.Group):
            assert not second or commands[first].get_command(second), f"/{first} {second}"
        else:
            assert first in commands or first in ("data", "var"), f"/{first}"
