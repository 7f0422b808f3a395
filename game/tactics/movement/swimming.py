"""Swimming: a unit that finds itself in deep water goes one square a turn, and does nothing else."""

from game.grid.geometry import Square, neighbours
from game.grid.tiles import CLEAR, Tile
from game.model.snapshots import Unit
from game.model.state import BattleState

AFLOAT = CLEAR | {Tile.WATER}
"""Where a swimmer or a hover vehicle can go."""


def strokes(field: BattleState, unit: Unit) -> list[Square]:
    """The squares that a swimmer can reach this turn, whoever is there."""
    terrain = field.terrain
    return [s for s in neighbours(unit.square) if terrain[s] in AFLOAT and terrain.in_reach(unit.square, s)]


def strokes_to_shore(field: BattleState, unit: Unit) -> list[Square]:
    """The free `strokes` that lie nearest to dry land."""
    terrain = field.terrain
    free = terrain.region(square for square in strokes(field, unit) if not field.occupant(square))
    water, reached = terrain.where(frozenset({Tile.WATER})), terrain.where(CLEAR)
    while not reached & free and (further := terrain.grow(reached) & water & ~reached):
        reached |= further
    return list(terrain.squares(reached & free))
