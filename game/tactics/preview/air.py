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
    walked = terrain.region(step for move in moves for step in move.path)
    draughty = terrain.everywhere & ~terrain.where(SOLID) | walked & terrain.where(frozenset({Tile.DOOR}))
    for order in orders:
        draughty ^= terrain.bit(order.action.square) if isinstance(order.action, UseDoor) else 0
    return terrain.has(terrain.flood(terrain.where(frozenset({Tile.VOID})), draughty), square)
