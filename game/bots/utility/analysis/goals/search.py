"""Searching: a round of the places where an enemy could hide, timed by the turn since a bot remembers nothing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle

from game.bots.utility.analysis.goals.routes import flood
from game.bots.utility.analysis.maps.arrays import FAR, cell
from game.grid.geometry import Region, Square, metres_squared
from game.grid.paths import StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE, WALKABLE, Tile

_MOST_STOPS = 18
_PARTIES = 3
_PASSABLE = WALKABLE | {Tile.LOCKED_DOOR, Tile.BARRED_DOOR}


def waypoint(terrain: Terrain, costs: StepCosts, first: Square, sight: int, party: int, turns: int, run: int) -> Square:
    """Where a party should be heading so many turns after it reached `first`. Each begins at another stop."""
    stops = _stops(terrain, first, sight)
    skipped = 1 + party % _PARTIES * len(stops) // _PARTIES
    here = first
    for stop in cycle(stops[skipped:] + stops[:skipped]):
        turns -= turns_between(terrain, costs, here, stop, run)
        here = stop
        if turns < 0:
            break
    return here


@lru_cache(maxsize=512)
def turns_between(terrain: Terrain, costs: StepCosts, start: Square, end: Square, run: int) -> int:
    """One that cannot be walked to is given as long as it takes to cross the map."""
    metres = int(flood(terrain, costs, terrain.bit(end))[cell(terrain, start)])
    return 1 + (metres if metres < FAR else (terrain.width + terrain.height) * costs.straight) // max(1, run)


@lru_cache(maxsize=16)
def _stops(terrain: Terrain, first: Square, sight: int) -> list[Square]:
    """The middle of the largest patch that no earlier stop sees, again and again; then put in walking order."""
    hidden = terrain.flood(terrain.bit(first), terrain.where(_PASSABLE)) & terrain.where(STANDABLE)
    found = [first]
    while len(found) < _MOST_STOPS:
        stop = found[-1]
        hidden &= ~(terrain.view(stop) & (terrain.disc(stop, sight) if sight else -1) | terrain.bit(stop))
        if not hidden:
            break
        found.append(_most_central_square(terrain, max(_patches(terrain, hidden), key=int.bit_count)))
    stops = [found.pop(0)]
    while found:
        stops.append(min(found, key=lambda square: metres_squared(stops[-1], square)))
        found.remove(stops[-1])
    return stops


def _patches(terrain: Terrain, region: Region) -> Iterator[Region]:
    while region:
        patch = terrain.flood(region & -region, region)
        region ^= patch
        yield patch


def _most_central_square(terrain: Terrain, region: Region) -> Square:
    squares = list(terrain.squares(region))
    middle = sum(x for x, _ in squares) // len(squares), sum(y for _, y in squares) // len(squares)
    return min(squares, key=lambda square: metres_squared(square, middle))
