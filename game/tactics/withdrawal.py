"""Withdrawal: where a side may leave the battle, and whom a unit takes along."""

from functools import lru_cache

from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE, WALKABLE
from game.model.mission import Carried, Carrying
from game.model.snapshots import Unit
from game.model.state import BattleState


def burden_of(unit: Unit) -> int | None:
    """The fallen friend that it carries."""
    carrying = unit.get(Carrying) if unit.extras.parts else None
    return carrying.unit if carrying else None


def bearer_of(field: BattleState, unit: Unit) -> Unit:
    """Whoever carries the unit, or else the unit itself. One who is carried shares its bearer's seat."""
    carried = unit.get(Carried) if unit.extras.parts else None
    return field.units.get(carried.by, unit) if carried and carried.by is not None else unit


def way_out(field: BattleState, side: int) -> Region:
    """The map's exits for the side if it has any, or else its own edge."""
    if not field.map.withdrawal:
        return 0
    if exits := [square for way in field.map.exits if way.side == side for square in way.squares]:
        return field.terrain.region(exits)
    sides = field.map.sides
    theirs = tuple(each.starts[0] for other, each in enumerate(sides) if field.hostile(side, other))
    return _own_edge(field.map.terrain, sides[side].starts, theirs)


@lru_cache(maxsize=32)
def _own_edge(terrain: Terrain, starts: tuple[Square, ...], theirs: tuple[Square, ...]) -> Region:
    """Of the edges that can be walked to, the one most behind the side. With none, as aboard ship, its starts."""
    right, bottom = terrain.width - 1, terrain.height - 1
    ground = terrain.flood(terrain.region(starts), terrain.where(WALKABLE)) & terrain.where(STANDABLE)
    edges = []
    for axis, line, length in ((0, 0, bottom), (0, right, bottom), (1, 0, right), (1, bottom, right)):
        squares = ((along, line) if axis else (line, along) for along in range(length + 1))
        if region := terrain.region(squares) & ground:
            own, enemy = (min(abs(square[axis] - line) for square in group) for group in (starts, theirs))
            edges.append((own - enemy, own, region))
    lead, _, region = min(edges, key=lambda edge: edge[:2], default=(0, 0, 0))
    return region if lead < 0 else terrain.region(starts)
