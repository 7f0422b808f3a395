"""What each kind of action does. A handler registers itself, and every module here is loaded."""

from importlib import import_module
from pkgutil import iter_modules

from game.battle.actions.registry import HANDLERS

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["HANDLERS"]
