"""The table of actions' handlers."""

from collections.abc import Callable
from typing import Any

from game.battle.world import World
from game.model.registry import ByKind

HANDLERS = handles = ByKind[Callable[[World, int, Any], None]]()
"""Each takes the world, a unit's id and a legal action."""
