"""The parts of an action's definition that need the field. Each function takes the field, the unit and the action."""

from collections.abc import Callable
from typing import Any

from game.grid.geometry import Square
from game.model.registry import ByKind
from game.model.snapshots import Unit
from game.model.state import BattleState

checks = ByKind[Callable[[BattleState, Unit, Any], None]]()
"""Raises IllegalOrder unless the unit may take the action where it is. Every action has one."""
sounds = ByKind[Callable[[BattleState, Unit, Any], tuple[Square, int]]]()
"""Where its noise is made and how many metres it carries, for the preview and for play."""
foresees = ByKind[Callable[[BattleState, Unit, Any], None]]()
"""Makes on a forecast the changes that need no roll and bear on the odds of others."""
