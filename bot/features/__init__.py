"""One folder for each feature. Whatever is in this package is found and loaded; nothing lists the features."""

import pkgutil
from importlib import import_module
from types import ModuleType


def load(*, with_commands: bool = True) -> list[ModuleType]:
    """Import the features, which registers what they declare, and return their modules.

    Commands come last, since they may offer what other features have registered.
    """
    names = _modules(__name__)
    commands = [name for name in names if "commands" in name.split(".")]
    others = [name for name in names if name not in commands]
    return [import_module(name) for name in (others + commands if with_commands else others)]


def _modules(package: str) -> list[str]:
    found = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
    return [name for one in found for name in (_modules(one.name) if one.ispkg else [one.name])]
