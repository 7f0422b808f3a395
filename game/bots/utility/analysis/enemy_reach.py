"""Enemy reach: what an enemy could shoot at after a move, judged from the furthest squares that it can reach."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.bots.utility.analysis.arrays import (
    BRUSH,
    HARD,
    OPEN,
    Cells,
    cells,
    cells_of,
    covered_from,
    leaning_into,
    square_of,
)
from game.bots.utility.analysis.estimates import QUICK, SLOW
from game.grid.geometry import STEPS, Region, Square
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.model.orders import Gait
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.tactics.movement.walking import gait_metres

_GAITS: tuple[tuple[Gait, int], ...] = (("walk", SLOW), ("run", QUICK))
# Each way is bent a little clockwise, which settles ties alike however the map is turned.
_WAYS = np.array([(1000 * dx - dy, 1000 * dy + dx) for dx, dy in STEPS])


class EnemyMove(NamedTuple):
    pace: int
    metres: int
    volleys: int
    """Those that the move leaves time for."""
    lines: Region
    cover: Cells
    """The least that a unit on each square would be left with."""


def enemy_moves(field: BattleState, unit: Unit) -> list[EnemyMove]:
    book, costs, found = rulebook_of(field), field.numbers.movement.costs, []
    for gait, pace in _GAITS if unit.on_foot else ():
        if volleys := book.actions_after(book.allowance(unit.sheet), gait):
            metres = gait_metres(field, unit, gait)
            lines, cover = _exposure_after_move(field.terrain, costs, unit.square, metres)
            found.append(EnemyMove(pace, metres, volleys, lines, cover))
    return found


@lru_cache(maxsize=128)
def _exposure_after_move(terrain: Terrain, costs: StepCosts, start: Square, metres: int) -> tuple[Region, Cells]:
    here = terrain.bit(start)
    reach = DijkstraMap(terrain, costs, here, metres).within(metres) & terrain.where(STANDABLE) | here
    ends = cells(terrain, reach).nonzero()[0]
    down, across = np.divmod(ends, terrain.width)
    furthest = (np.outer(_WAYS[:, 0], across) + np.outer(_WAYS[:, 1], down)).argmax(axis=1)
    lines, bare = 0, cells(terrain, 0)
    for vantage in {square_of(terrain, int(end)) for end in ends[furthest]}:
        lines |= terrain.view(vantage)
        bare = bare | cells(terrain, terrain.view(vantage)) & ~covered_from(terrain, vantage)
    lines |= leaning_into(terrain, lines)
    return lines, cells(terrain, lines) * np.uint8(HARD) - bare * (np.uint8(HARD - OPEN) - cells_of(terrain, BRUSH))
