"""Enemy reach: its close attacks, and what it could shoot at from the furthest squares that it can get to."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.bots.utility.analysis.estimates import QUICK, SLOW
from game.bots.utility.analysis.maps.arrays import Cells, cells, square_of
from game.bots.utility.analysis.maps.cover import DynamicCover, cover_codes, dynamic_cover, exposed_to, leaning_into
from game.grid.geometry import STEPS, Region, Square
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.model.orders import Gait, Launch
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.registry import rulebook_of
from game.tactics.combat.explosives import launcher_for, throw_range
from game.tactics.movement.walking import gait_metres
from game.tactics.status import species_of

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


class CloseAttack(NamedTuple):
    blow: DamageSpec
    metres: int
    needs_line: bool


def close_attacks(field: BattleState, enemy: Unit, gunless: bool) -> list[CloseAttack]:
    """Its grenades, missiles and music, then its blade or, if it has no gun, its hands."""
    reaches = ((item, _reach_of(field, enemy, item)) for item, _ in enemy.kit.items)
    found = [CloseAttack(DamageSpec(item), metres, True) for item, metres in reaches if metres]
    blades = [arm.name for arm in enemy.kit.arms if field.catalogue.weapons[arm.name].use == "melee"]
    if blades or gunless:
        blow = DamageSpec(blades[0] if blades else field.numbers.melee.bare_hands, strength=enemy.sheet.strength)
        found.append(CloseAttack(blow, species_of(field, enemy).run // 2, False))
    return found


def _reach_of(field: BattleState, enemy: Unit, item: str) -> int:
    """The metres at which an enemy can attack with a grenade, missile or piece of music; 0 for anything else."""
    if piece := field.catalogue.pieces.get(item):
        return piece.reach if piece.use == "strike" else 0
    explosive = field.catalogue.explosives.get(item)
    if explosive and explosive.use == "missile":
        launcher = launcher_for(field, enemy, Launch(item, enemy.square))
        return throw_range(field, enemy, launcher) if launcher else 0
    return throw_range(field, enemy) if explosive and explosive.use == "grenade" else 0


def enemy_moves(field: BattleState, unit: Unit) -> list[EnemyMove]:
    book, costs, found = rulebook_of(field), field.numbers.movement.costs, []
    for gait, pace in _GAITS if unit.on_foot else ():
        if volleys := book.actions_after(book.allowance(unit.sheet), gait):
            metres = gait_metres(field, unit, gait)
            lines, cover = _exposure(field.terrain, costs, unit.square, metres, dynamic_cover(field))
            found.append(EnemyMove(pace, metres, volleys, lines, cover))
    return found


@lru_cache(maxsize=128)
def _exposure(
    terrain: Terrain, costs: StepCosts, start: Square, metres: int, dynamic: DynamicCover
) -> tuple[Region, Cells]:
    here = terrain.bit(start)
    reach = DijkstraMap(terrain, costs, here, metres).within(metres) & terrain.where(STANDABLE) | here
    ends = cells(terrain, reach).nonzero()[0]
    down, across = np.divmod(ends, terrain.width)
    furthest = (np.outer(_WAYS[:, 0], across) + np.outer(_WAYS[:, 1], down)).argmax(axis=1)
    lines, soft, bare = exposed_to(terrain, {square_of(terrain, int(end)) for end in ends[furthest]}, dynamic)
    lines |= leaning_into(terrain, lines)
    return lines, cover_codes(terrain, lines, soft, bare)
