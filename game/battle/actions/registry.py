"""The table of actions' handlers."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.battle.world import World

Handler = TypeVar("Handler", bound=Callable[[World, int, Any], None])

HANDLERS: dict[type, Callable[[World, int, Any], None]] = {}


def handles(*kinds: type) -> Callable[[Handler], Handler]:
    """Marks a function that takes the world, a unit's id and a legal action of one of these kinds."""

    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register
