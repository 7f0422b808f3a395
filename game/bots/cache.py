"""Caching helpers for the bots."""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from game.model.snapshots import Unit

__all__ = ["Memo", "PerUnit", "cached_property"]

T = TypeVar("T")

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """The standard one without the lock that it has before Python 3.12, which costs more than most uses here."""

        def __init__(self, compute):
            self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

        def __get__(self, owner, kind=None):
            if owner is None:
                return self
            value = self._compute(owner)
            setattr(owner, self._name, value)
            return value


class Memo(Generic[T]):
    """For a function whose result depends on less than its arguments, so that `lru_cache` would never hit.

    Values that are slow to hash go in `same`, where they count by identity: a view's snapshots outlast its prompts.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: dict[Hashable, tuple[T, tuple[object, ...]]] = {}

    def cache_clear(self) -> None:
        self._known.clear()

    def get_or_compute(self, key: Hashable, same: tuple[object, ...], compute: Callable[[], T]) -> T:
        key = key, *map(id, same)
        found = self._known.get(key)
        if found is None:
            if len(self._known) >= self._most:
                self._known.clear()
            # Kept alive, so that nothing else takes their ids.
            found = self._known[key] = compute(), same
        return found[0]


class PerUnit(Generic[T]):
    """What was last worked out for each unit, since most have not changed by the next prompt."""

    def __init__(self, most: int) -> None:
        self._tables = Memo[dict[int, tuple[Unit, T]]](most)

    def cache_clear(self) -> None:
        self._tables.cache_clear()

    def each(
        self, units: Iterable[Unit], key: Hashable, same: tuple[object, ...], compute: Callable[[Unit], T]
    ) -> list[T]:
        """`key` and `same` are as for `Memo`, and must hold all else that a result depends on."""
        known, found = self._tables.get_or_compute(key, same, dict), []
        for unit in units:
            # Crew are judged by their vehicle, which may have changed without them.
            if (entry := known.get(unit.id)) is None or entry[0] is not unit or unit.aboard:
                entry = known[unit.id] = unit, compute(unit)
            found.append(entry[1])
        return found
