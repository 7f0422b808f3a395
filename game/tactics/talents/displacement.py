"""Displacement: where a unit can be put by a push, a pull or a leap."""

from game.grid.geometry import Square, metres_squared, neighbours
from game.grid.tiles import CLEAR
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.state import BattleState


def movable(unit: Unit) -> bool:
    return unit.on_foot and not unit.position.moving


def is_free(field: BattleState, square: Square, unit: Unit) -> bool:
    return field.terrain[square] in CLEAR and ((there := field.occupant(square)) is None or there.id == unit.id)


def free_square_at(field: BattleState, square: Square, unit: Unit) -> Square | None:
    """The square itself, or else the free one beside it that is nearest to the unit."""
    around = sorted(neighbours(square), key=lambda each: metres_squared(each, unit.square))
    options = (square, *(each for each in around if field.terrain.in_reach(square, each)))
    return next((each for each in options if is_free(field, each, unit)), None)


def foresee_move(field: BattleState, id: int, square: Square, prone: bool | None = None) -> None:
    unit = field.units[id]
    prone = unit.position.prone if prone is None else prone
    field.units[id] = replace(unit, position=replace(unit.position, square=square, prone=prone))
