"""Whistle: a call towards a square."""

from typing import Literal

from game.grid.geometry import Square
from game.model.action import Action, Place, Plain, action
from game.model.orders import require
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.action_rules import checks, sounds


@action
class Whistle(Action):
    square: Place
    shrill: Plain[bool] = False
    kind: Literal["whistle"] = "whistle"
    aims_at = "square"
    usual_cost = "last"


@checks(Whistle)
def _check(field: BattleState, unit: Unit, action: Whistle) -> None:
    require(action.square != unit.square, "out-of-range")


@sounds(Whistle)
def _noise(field: BattleState, unit: Unit, action: Whistle) -> tuple[Square, int]:
    return unit.square, 40 if action.shrill else 2
