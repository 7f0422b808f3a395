"""From a side's view to the model's board: how strong each force is, and how soon it can be at each site."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, sqrt
from statistics import fmean
from typing import NamedTuple

from game.bots.cache import PerUnit
from game.bots.utility.analysis.goals.objectives import enemy_start
from game.bots.utility.analysis.goals.routes import flood
from game.bots.utility.analysis.maps.arrays import Cells, cell
from game.bots.utility.analysis.planning.model import Board, Clock, Force
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Region, Square, metres_squared
from game.grid.terrain import Terrain
from game.model.snapshots import Unit
from game.tactics.movement.walking import gait_metres

_STEPS = 10
"""Strength is rounded to tenths, so that most prompts of a turn have the same board."""
_forces = PerUnit[tuple[Force, float]](8)


class Site(NamedTuple):
    """A place that the battle is about."""

    region: Region
    middle: Square
    holder: int
    metres: Cells | None
    """On foot from each square, if it is the same in every turn and so worth measuring."""

    @property
    def fixed(self) -> bool:
        return self.metres is not None


def site_at(situation: Situation, region: Region, holder: int, fixed: bool = False) -> Site:
    terrain, costs = situation.terrain, situation.view.numbers.movement.costs
    home = situation.view.map.sides[situation.prompt.side].starts[0]
    middle = _centroid(situation.view.map.terrain, region, home)
    return Site(region, middle, holder, flood(terrain, costs, region) if fixed else None)


@lru_cache(maxsize=64)
def _centroid(terrain: Terrain, region: Region, home: Square) -> Square:
    """Rounded towards `home`, so that neither end of a symmetric map is favoured."""
    means = map(fmean, zip(*terrain.squares(region), strict=True))
    x, y = (ceil(mean) if own > mean else floor(mean) for mean, own in zip(means, home, strict=True))
    return x, y


def metres_to(situation: Situation, site: Site, square: Square) -> float:
    if site.metres is None:
        return max(0, sqrt(metres_squared(square, site.middle)) - situation.profile.metres.guard)
    return float(site.metres.item(cell(situation.terrain, square)))


def pace_of(situation: Situation, unit: Unit) -> float:
    """The metres that it covers in a turn."""
    return max(1, gait_metres(situation.view, unit, "sprint") * situation.profile.plan.pace)


def board_of(
    situation: Situation,
    units: Sequence[Unit],
    sites: Sequence[Site],
    lasting: bool,
    clocks: tuple[Clock | None, Clock | None],
) -> Board:
    key = tuple(site.middle for site in sites)
    same = situation.view.catalogue, situation.profile, *(site.metres for site in sites)

    def reckon(unit: Unit) -> tuple[Force, float]:
        return _force(situation, unit, situation.anchor(unit), sites, unit.tempo.gone), pace_of(situation, unit)

    ours, paces = zip(*_forces.each(units, key, same, reckon), strict=True)
    pace = max(paces)
    theirs = [
        _force(situation, foe.unit, foe.square, sites, foe.seen and (foe.committed or foe.unit.tempo.gone))
        for foe in situation.foes
    ]
    gaps = tuple(tuple(ceil(metres_to(situation, a, b.middle) / pace) * (a is not b) for a in sites) for b in sites)
    gaps = tuple(tuple(min(gap, situation.profile.plan.turns) for gap in row) for row in gaps)
    holders = tuple(site.holder for site in sites)
    return Board(ours, (*theirs, *_unmet(situation, sites, pace)), holders, gaps, lasting, clocks)


def _force(situation: Situation, unit: Unit, square: Square, sites: Sequence[Site], moved: bool) -> Force:
    pace, late = pace_of(situation, unit), moved + (not unit.able or unit.aboard is not None)
    metres = [metres_to(situation, site, square) for site in sites]
    turns = [ceil(each / pace) for each in metres]
    never = situation.profile.plan.turns + 1
    strength = round(_STEPS * sqrt(max(1, unit.health.points) / unit.health.full)) / _STEPS
    arrivals = tuple([min(never, max(1, turn + late * (turn > 0))) for turn in turns])
    return Force(strength, arrivals, metres.index(min(metres)))


def _unmet(situation: Situation, sites: Sequence[Site], pace: float) -> list[Force]:
    """Enemies not accounted for are taken to be as many as its own side began with, and to have come straight on."""
    view = situation.view
    ghosts = [ghost.figure for ghost in view.ghosts.values() if isinstance(ghost.figure, Unit)]
    allies = view.allies_of(situation.side)
    fallen = [unit for unit in (*view.units.values(), *ghosts) if unit.sheet.side not in allies and not unit.up]
    count = len([unit for unit in view.units.values() if unit.sheet.side in allies]) - len(fallen) - len(situation.foes)
    start = enemy_start(situation, sites[0].middle)
    metres = [metres_to(situation, site, start) for site in sites]
    turns = (ceil(each / pace) - view.turn + 1 for each in metres)
    arrivals = tuple(min(situation.profile.plan.turns + 1, max(1, turn)) for turn in turns)
    return [Force(1.0, arrivals, metres.index(min(metres)))] * max(0, count)
