"""Writes docs/commands.md from the command tree: `python -m tests.reference`."""

from pathlib import Path

from discord import app_commands

from bot.client import top_level_commands

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

_HEAD = """# Commands

Options in `[brackets]` may be left out. Every name that the bot knows autocompletes, and typing it by hand, in any
case, works too. This page is written from the command tree by `python -m tests.reference`.
"""


def _row(command):
    options = "<br>".join(
        f"`{one.display_name if one.required else f'[{one.display_name}]'}` {one.description}"
        for one in command.parameters
    )
    return f"| `/{command.qualified_name}` | {command.description} | {options} |"


def _table(title, commands):
    rows = map(_row, sorted(commands, key=lambda command: command.qualified_name))
    return "\n".join([f"## {title}", "", "| Command | Does | Options |", "|---|---|---|", *rows, ""])


def reference():
    found = sorted(top_level_commands(), key=lambda command: command.name)
    single = [command for command in found if isinstance(command, app_commands.Command)]
    groups = [_table(f"/{group.name}", group.commands) for group in found if isinstance(group, app_commands.Group)]
    menus = "".join(f"- {menu.name}\n" for menu in found if isinstance(menu, app_commands.ContextMenu))
    menu_section = f"## Message menus\n\nLong-press or right-click a message, then choose Apps.\n\n{menus}"
    return "\n".join([_HEAD, _table("Playing", single), *groups, menu_section])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
