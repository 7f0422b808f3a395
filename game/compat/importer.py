"""An import hook that serves old module paths and old names from the table of moves."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from game.compat.methods import METHODS


class Finder:
    """Goes first in `sys.meta_path`, or a moved package's modules would load a second time under their old paths."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("game.") or name.startswith(("game.compat.moves", "game.__main__")):
            return None
        parent = name.rpartition(".")[0]
        if sys.modules[parent].__name__ == parent and (spec := PathFinder.find_spec(name, path, target)):
            if spec.loader:
                spec.loader = _WithOldNames(spec.loader)
            return spec
        moved = _table().MODULES.get(name.removeprefix("game."))
        return ModuleSpec(name, _Alias(f"game.{moved}")) if moved else None


class _Alias(Loader):
    """Makes an old path the very same module as the new one, so that patching either patches both."""

    def __init__(self, new: str) -> None:
        self._new = new

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._new)


class _WithOldNames(Loader):
    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        vars(module).setdefault("__getattr__", partial(_old_name, module))
        for old, new in METHODS.get(module.__name__.removeprefix("game."), {}).items():
            owner, method = old.split(".")
            setattr(getattr(module, owner), method, _OldMethod(new))


class _OldMethod:
    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(owner if instance is None else instance, self._new)


def _table() -> ModuleType:
    return import_module("game.compat.moves")


def _old_name(module: ModuleType, name: str) -> Any:
    # Python itself probes for dunders, and for submodules that it is about to import.
    if not name.startswith("_") and not PathFinder.find_spec(name, vars(module).get("__path__", [])):
        here, table = module.__name__.removeprefix("game."), _table()
        if target := table.NAMES.get(here, {}).get(name):
            home, _, new = target.rpartition(":")
            return getattr(import_module(f"game.{home or here}"), new)
        for package in (here, *(old for old, new in table.MODULES.items() if new == here)):
            if moved := table.MODULES.get(f"{package}.{name}"):
                return import_module(f"game.{moved}")
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
