"""Demolition: whether an order breaks a structure, and what it leaves."""

from game.grid.geometry import Square
from game.grid.tiles import BREAKABLE, Tile
from game.model.orders import Demolish
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.combat.hulls import can_damage
from game.tactics.combat.weapons import find_weapon, shots_allowed


def ruin_of(field: BattleState, square: Square) -> Tile:
    """A ship's hull leaves a hole into space; anything else leaves rubble."""
    return Tile.VOID if field.map.ship and field.terrain[square] is Tile.HULL else Tile.RUBBLE


def demolition_points(field: BattleState, unit: Unit, action: Demolish) -> int:
    """The structural damage of the whole order, if the gun does not jam."""
    arm = find_weapon(field, unit, action.weapon)
    weapon = field.catalogue.weapons[arm.name]
    if field.terrain[action.square] not in BREAKABLE or not can_damage(field, weapon, action.square):
        return 0
    hits = 1 if weapon.use == "melee" else shots_allowed(field, unit, arm, action.power)
    return hits * weapon.structure * (action.power or arm.power)
