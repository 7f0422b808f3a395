"""Local imports: lets a bot import the files beside it, apart from another bot's files of the same names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType


class LocalImports:
    def __init__(self, bot: Path) -> None:
        self._folder = bot.absolute().parent
        self._modules: dict[str, ModuleType] = {}
        invalidate_caches()

    @contextmanager
    def active(self) -> Iterator[None]:
        """Puts the bot's folder first on the import path, and its modules in `sys.modules`, while its code runs."""
        hidden = {name: sys.modules[name] for name in self._modules if name in sys.modules}
        others = set(sys.modules) - set(hidden)
        sys.modules.update(self._modules)
        sys.path.insert(0, str(self._folder))
        try:
            yield
        finally:
            new = set(sys.modules) - others
            own = {name for name in new if "." not in name and self._lies_beside(sys.modules[name])}
            self._modules = {name: sys.modules.pop(name) for name in new if name.partition(".")[0] in own}
            sys.modules.update(hidden)
            with suppress(ValueError):
                sys.path.remove(str(self._folder))

    def _lies_beside(self, module: ModuleType) -> bool:
        places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
        return any(place and Path(place).parent == self._folder for place in places)
