"""Roadblocks: the low barriers that a vehicle can expect to smash through."""

from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Region
from game.grid.tiles import Tile
from game.model.snapshots import Vehicle
from game.tactics.movement import driving

_BARRICADES = frozenset({Tile.LOW_COVER, Tile.BALES})


def flimsy(situation: Situation, vehicle: Vehicle) -> Region:
    """What gives way to an average crash at cruising speed. Nothing, if the hull could not stand a hard one."""
    field, terrain = situation.field, situation.terrain
    speed = min(situation.profile.metres.cruise, driving.vehicle_type(field, vehicle).top_speed)
    dice, faces = speed // field.numbers.driving.collision_metres, field.numbers.driving.collision_die
    if vehicle.hull.points <= dice * faces:
        return 0
    squares = terrain.squares(terrain.where(_BARRICADES))
    return terrain.region(square for square in squares if 2 * field.structure_left(square) <= dice * (faces + 1))
