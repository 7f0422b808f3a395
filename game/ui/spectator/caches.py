"""Empties caches between demos. Each has a limit, but together they would go on filling for hours."""

import gc
import sys
from typing import Any

from game.rules.registry import forget_rulebooks

_PACKAGES = ("game.grid.", "game.rules.", "game.tactics.", "game.bots.", "game.ui.board.", "game.ui.theme")


def empty_caches() -> None:
    """Only those with a limit, whose users already expect to lose entries."""
    for name, module in list(sys.modules.items()):
        if name.startswith(_PACKAGES):
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            for value in (value for owner in (module, *classes) for value in vars(owner).values()):
                if hasattr(type(value), "cache_clear") and not _is_unlimited(value):
                    value.cache_clear()
    forget_rulebooks()
    gc.collect()  # The command makes collections rare, so any cycles would pile up.


def _is_unlimited(cache: Any) -> bool:
    return hasattr(cache, "cache_parameters") and cache.cache_parameters()["maxsize"] is None
