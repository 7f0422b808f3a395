"""Tables that fill themselves, so that a new kind of thing needs no line in a list."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
V = TypeVar("V")


class ByKind(dict[type, V]):
    """A function for each class. `@table(Fire, Watch)` enters one."""

    def __call__(self, *kinds: type) -> Callable[[F], F]:
        def enter(function: Any) -> Any:
            self.update(dict.fromkeys(kinds, function))
            return function

        return enter


def load_modules(package: str) -> list[ModuleType]:
    """Imports every module of a package, in order of name."""
    names = sorted(module.name for module in iter_modules(import_module(package).__path__))
    return [import_module(f"{package}.{name}") for name in names]
