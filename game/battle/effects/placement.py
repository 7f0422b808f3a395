"""Placement: free squares where a unit that must be put somewhere can stand."""

from game.grid.geometry import Region, Square, metres_squared
from game.grid.paths import DijkstraMap
from game.grid.tiles import CLEAR, Tile
from game.model.state import BattleState
from game.tactics.movement.swimming import AFLOAT


def taken_squares(field: BattleState, ignoring: int | None = None, among: set[Square] | None = None) -> Region:
    """The squares of all units on foot, vehicles and wrecks, but one. In a crowd, `among` saves time."""
    squares = [unit.position.square for unit in field.units_on(among) if unit.on_foot and unit.id != ignoring]
    squares += [square for vehicle in field.vehicles.values() if vehicle.id != ignoring for square in vehicle.squares]
    return field.terrain.region(squares)


def nearest(field: BattleState, around: Region, wanted: Region) -> Square | None:
    """The wanted square that is the shortest walk away; failing any within a walk, the nearest of all.

    Ties go to the one nearer the map's middle, which is fair to both ends of a symmetric map.
    """
    terrain, costs = field.terrain, field.numbers.movement.costs
    found = 0
    for limit in (8 * costs.diagonal, terrain.width * terrain.height * costs.diagonal):
        rings = DijkstraMap(terrain, costs, around, limit).rings
        if found := next((ring & wanted for ring in rings if ring & wanted), 0):
            break
    while wanted and around and not found:
        around = terrain.grow(around)
        found = around & wanted
    middle = terrain.width - 1, terrain.height - 1
    return min(terrain.squares(found), key=lambda s: metres_squared((2 * s[0], 2 * s[1]), middle), default=None)


def nearest_free(field: BattleState, around: Region, ignoring: int | None = None) -> Square | None:
    return nearest(field, around, field.terrain.where(CLEAR) & ~taken_squares(field, ignoring))


def nearest_footing(field: BattleState, around: Region) -> Square | None:
    """As `nearest_free`, but one who is on deep water stays in it, unless dry land is as near."""
    terrain = field.terrain
    if around & terrain.where(frozenset({Tile.WATER})):
        afloat, taken, reached = terrain.where(AFLOAT), taken_squares(field), around
        while not reached & afloat & ~taken and (further := terrain.grow(reached) & afloat & ~reached):
            reached |= further
        if free := reached & afloat & ~taken:
            return nearest(field, free & terrain.where(CLEAR) or free, free)
    return nearest_free(field, around)
