"""Which of the things that the bot registers no case reaches. Only a step that was played and checked counts."""

from discord import app_commands

from bot.client import top_level_commands
from bot.ui.routing import HANDLERS


def registered():
    for top in top_level_commands():
        if isinstance(top, app_commands.ContextMenu):
            yield f"menu {top.name}"
            continue
        for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            if isinstance(command, app_commands.Command):
                name = f"/{command.qualified_name}"
                yield name
                yield from (f"suggest {name} {one.display_name}" for one in command.parameters if one.autocomplete)
    yield from (f"press {action}" for action in HANDLERS)


def without_a_case(table):
    return sorted(set(registered()) - {name for name, _ in table.samples})
