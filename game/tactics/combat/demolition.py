"""Demolition: what a broken structure leaves."""

from game.grid.geometry import Square
from game.grid.tiles import Tile
from game.model.state import BattleState


def ruin_of(field: BattleState, square: Square) -> Tile:
    """A ship's hull leaves a hole into space; anything else leaves rubble."""
    return Tile.VOID if field.map.ship and field.terrain[square] is Tile.HULL else Tile.RUBBLE
