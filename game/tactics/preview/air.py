"""Air: who would end the turn without it, once known orders have opened and shut their doors."""

from collections.abc import Sequence

from game.grid.geometry import Square
from game.grid.tiles import SOLID, Tile
from game.model.orders import Move, Order, UseDoor
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.combat.armour import sealed
from game.tactics.combat.shots import vulnerable


def suffocates(field: BattleState, orders: Sequence[Order], unit: Unit, square: Square) -> bool:
    if not field.map.ship or sealed(field, unit) or not vulnerable(field, unit):
        return False
    terrain = field.terrain
    moves = (move for order in orders for move in (order.move, order.retreat) if isinstance(move, Move))
    doors = {step: Tile.OPEN_DOOR for move in moves for step in move.path if terrain[step] is Tile.DOOR}
    for door in (order.action.square for order in orders if isinstance(order.action, UseDoor)):
        shut = doors.get(door, terrain[door]) in SOLID
        doors[door] = Tile.OPEN_DOOR if shut else Tile.DOOR
    return terrain.has(terrain.changed(doors).open_to_void, square)
