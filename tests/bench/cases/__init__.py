"""One file for each feature. A case is a public async function that takes a `Table` and leaves it fit to play again."""

import pkgutil
from importlib import import_module
from inspect import iscoroutinefunction

CASES = {
    f"{found.name}.{name}": case
    for found in pkgutil.iter_modules(__path__)
    for name, case in vars(import_module(f"{__name__}.{found.name}")).items()
    if iscoroutinefunction(case) and not name.startswith("_") and case.__module__.endswith(f".cases.{found.name}")
}
