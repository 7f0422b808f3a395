"""Objectives: where a unit should head, and those that need no goal: to hunt the enemy, or to search for it."""

from functools import lru_cache
from typing import NamedTuple

from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import guns_of
from game.bots.utility.analysis.goals.routes import flood, shortest_way
from game.bots.utility.analysis.goals.search import turns_between, waypoint
from game.bots.utility.analysis.maps.arrays import cell
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import METRES_PER_SQUARE, Region, Square, beside, metres_squared
from game.grid.paths import StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE, WALKABLE, Tile
from game.language import tr
from game.model.components import Position
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.movement.walking import gait_metres
from game.tactics.status import species_of

_NOT_SEALED = frozenset(Tile) - {Tile.HULL, Tile.VOID}


class Objective(NamedTuple):
    region: Region
    words: str
    """What a unit on its way there is doing."""
    near: int = 0
    """Within these metres it is near enough."""
    prize: float = 0.0
    """The worth of ending a turn in the region."""
    haste: float = 1.0
    exit: bool = False
    """Units leave the battle there."""
    structure: Square | None = None
    """What it is there to demolish."""
    target: int | None = None
    """The task, item, vehicle or fallen friend that it is there for."""
    forces: bool = True
    """It opens or breaks what bars the way. A guard does not."""


@lru_cache(maxsize=32)
def standable(terrain: Terrain, squares: tuple[Square, ...]) -> Region:
    return terrain.region(squares) & terrain.where(STANDABLE)


def urgency(situation: Situation, share: float) -> float:
    """How much more a goal matters when this share of the time for it has gone."""
    return 1 + situation.place.urgency * share


def home_ground(situation: Situation) -> Region:
    return standable(situation.terrain, situation.view.map.sides[situation.side].starts)


def hunt(situation: Situation, unit: Unit) -> Objective | None:
    foes = [foe for foe in situation.foes if foe.unit.sheet.vip or foe.unit.id in situation.prized]
    if not (foes := foes or [foe for foe in situation.foes if foe.seen]):
        return None
    region = situation.terrain.region(foe.square for foe in foes)
    return Objective(region, tr("Closing with the enemy"), fighting_range(situation, unit))


def fighting_range(situation: Situation, unit: Unit) -> int:
    ranges = [gun.limits[1] for gun in guns_of(situation.view, unit) if gun.shots or gun.arm.clips]
    ranges += [situation.profile.metres.hunt for item, _ in unit.kit.items if _carries_far(situation.view, item)]
    near = min(situation.profile.metres.hunt, max(ranges, default=METRES_PER_SQUARE))
    # Two who only trade misses from cover must come to grips in the end.
    return max(METRES_PER_SQUARE, near - situation.view.turn // 2)


def _carries_far(view: View, item: str) -> bool:
    entry = view.catalogue.explosives.get(item) or view.catalogue.pieces.get(item)
    return entry is not None and entry.use in ("missile", "strike")


def search(situation: Situation, unit: Unit) -> Objective:
    view, terrain = situation.view, situation.terrain
    if situation.foes:
        return Objective(terrain.region(foe.square for foe in situation.foes), tr("Going after a lost enemy"))
    if view.gunfire:
        shot = view.gunfire[-1]
        square = shot.square
        for _ in range(situation.profile.metres.hunt):
            square = beside(square, shot.towards) if terrain[beside(square, shot.towards)] in WALKABLE else square
        return Objective(terrain.bit(square), tr("Going towards the gunfire"))
    return Objective(terrain.bit(_waypoint(situation, unit)), tr("Searching for the enemy"))


def _waypoint(situation: Situation, unit: Unit) -> Square:
    """First the enemy's start, and then the round of hiding places."""
    view, terrain, costs = situation.view, situation.view.map.terrain, situation.view.numbers.movement.costs
    home, run = view.map.sides[situation.side].starts[0], species_of(view, unit).run
    start = enemy_start(situation, situation.anchor(unit))
    if not terrain.has(terrain.flood(terrain.bit(home), terrain.where(_NOT_SEALED)), start):
        start = home
    late = view.turn - 1 - turns_between(terrain, costs, home, start, run)
    if late < 0 and not terrain.has(situation.seen, start):
        return start
    return waypoint(terrain, costs, start, view.map.visibility or 0, unit.id, max(0, late), run)


def unseen_enemies(situation: Situation, unit: Unit, objective: Objective) -> list[KnownEnemy]:
    """A stand-in for enemies not yet met: a copy of the unit, as near the objective as they could be unseen."""
    view, terrain = situation.view, situation.terrain
    if not situation.place.foresight:
        return []
    pieces = [*view.units.values(), *(ghost.figure for ghost in view.ghosts.values())]
    unmet = sum(-1 if situation.hostile(piece.side) else 1 for piece in pieces if isinstance(piece, Unit))
    if unmet <= 0:
        return []
    start = enemy_start(situation, situation.anchor(unit))
    metres = view.turn * gait_metres(view, unit, "sprint")
    way = _way_back(terrain, view.numbers.movement.costs, objective.region, start)
    square = next((square for square, gone in way if gone <= metres and not terrain.has(situation.seen, square)), None)
    if square is None:
        return []
    double = replace(unit, id=-unit.id, position=Position(square), sheet=replace(unit.sheet, side=-1), aboard=None)
    return [KnownEnemy(situation.field, double, situation.place.foresight * unmet, imagined=True)]


@lru_cache(maxsize=32)
def _way_back(terrain: Terrain, costs: StepCosts, region: Region, start: Square) -> tuple[tuple[Square, int], ...]:
    """The shortest way from a region to `start`, each square with its metres from `start`."""
    metres, way = flood(terrain, costs, region), shortest_way(terrain, costs, region, start)
    whole = int(metres[cell(terrain, start)])
    return tuple((square, whole - int(metres[cell(terrain, square)])) for square in way)


def enemy_start(situation: Situation, square: Square) -> Square:
    """The nearest square where another side began."""
    starts = (side.starts[0] for index, side in enumerate(situation.view.map.sides) if situation.hostile(index))
    return min(starts, key=lambda start: metres_squared(square, start))
