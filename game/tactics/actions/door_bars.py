"""Barring a door, and forcing the bar."""

from typing import Literal

from game.grid.tiles import Tile
from game.model.action import Action, Place, action
from game.model.orders import UseDoor, require
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.rules.rolls import RollTable
from game.tactics.action_rules import checks, foresees
from game.tactics.status import reaches_square


@action
class BarDoor(Action):
    """Shut a door in reach and bar it, on a map whose doors have bars."""

    square: Place
    kind: Literal["bar"] = "bar"
    aims_at = "square"


@action
class ForceDoor(Action):
    """Break the bar of a door in reach, on a Strength check. The door stays shut."""

    square: Place
    kind: Literal["force"] = "force"
    aims_at = "square"


def force_roll(field: BattleState, unit: Unit) -> RollTable:
    return rulebook_of(field).check(unit.sheet.strength, field.numbers.ground.force_shifts)


@checks(BarDoor)
def _check_bar(field: BattleState, unit: Unit, action: BarDoor) -> None:
    require(field.map.door_bars, "no-door-bars")
    checks[UseDoor](field, unit, UseDoor(action.square))


@checks(ForceDoor)
def _check_force(field: BattleState, unit: Unit, action: ForceDoor) -> None:
    require(field.terrain[action.square] is Tile.BARRED_DOOR, "door-not-barred")
    require(unit.aboard is None and reaches_square(field, unit, action.square), "door-out-of-reach")


@foresees(BarDoor)
def _foresee(field: BattleState, unit: Unit, action: BarDoor) -> None:
    if field.terrain[action.square] in (Tile.DOOR, Tile.OPEN_DOOR) and not field.occupant(action.square):
        field.terrain = field.terrain.changed({action.square: Tile.BARRED_DOOR})
