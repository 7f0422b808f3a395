"""Objectives: where each unit should head, for the map's goal, against the enemy's, or after the enemy."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from game.bots.base import BotRandom
from game.bots.utility.analysis.arrays import FAR, Cells, cell, ring_metres
from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import guns_of
from game.bots.utility.analysis.situation import Situation
from game.content.schema.scenario import Goal, Task
from game.grid.geometry import METRES_PER_SQUARE, Region, Square, beside, metres_squared, neighbours
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.terrain import Terrain
from game.grid.tiles import BREAKABLE, STANDABLE, WALKABLE, Tile
from game.model.components import Position
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.long_actions import task_at, task_roll
from game.tactics.goals import active_goals
from game.tactics.movement.walking import gait_metres
from game.tactics.status import species_of
from game.tactics.withdrawal import way_out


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


class DistanceMap(NamedTuple):
    metres: Cells
    """From each square to the objective."""
    barrier: Square | None = None
    """A locked door or wall that must come down first."""


@lru_cache(maxsize=32)
def _flood(terrain: Terrain, costs: StepCosts, region: Region) -> tuple[DijkstraMap, Cells]:
    reach = DijkstraMap(terrain, costs, region, terrain.width * terrain.height * costs.diagonal)
    return reach, ring_metres(terrain, reach.rings)


@lru_cache(maxsize=8)
def _forced(terrain: Terrain, tiles: frozenset[Tile]) -> Terrain:
    """The terrain as if these tiles were only something to climb over."""
    passable = {ord(tile.value): Tile.LOW_COVER.value for tile in tiles}
    return Terrain(row.translate(passable) for row in terrain.rows)


_LOCKS, _WALLS = frozenset({Tile.LOCKED_DOOR}), BREAKABLE - WALKABLE - {Tile.HULL}


def distance_map_to(view: View, region: Region, start: Square) -> DistanceMap:
    """On foot if it can; else through locked doors; else through walls."""
    terrain, costs = view.terrain, view.numbers.movement.costs
    metres = _flood(terrain, costs, region)[1]
    for tiles in (_LOCKS, _WALLS) if metres[cell(terrain, start)] == FAR else ():
        reach, forced = _flood(_forced(terrain, tiles), costs, region)
        if path := reach.path(start):
            return DistanceMap(forced, next((square for square in reversed(path) if terrain[square] in tiles), None))
    return DistanceMap(metres)


def objective_of(situation: Situation, unit: Unit) -> Objective:
    if situation.beaten and unit.aboard and (edge := way_out(situation.view, unit.side)):
        return Objective(edge, "Beaten, and making for its own edge", exit=True)
    if tether := situation.profile.metres.tether:
        return Objective(_home(situation), "Keeping to its own ground", tether)
    view = situation.view
    open_goals = [status.goal for status in active_goals(view)]
    open_goals += [goal for goal in view.map.goals if situation.hostile(goal.side)]
    goals = [goal for goal in open_goals if goal.kind in _BY_GOAL_KIND]
    pursuits = (_BY_GOAL_KIND[goal.kind](situation, unit, goal) for goal in goals)
    return next(filter(None, pursuits), None) or _hunt(situation, unit) or _search(situation, unit)


@lru_cache(maxsize=32)
def _standable(terrain: Terrain, squares: tuple[Square, ...]) -> Region:
    return terrain.region(squares) & terrain.where(STANDABLE)


def _urgency(situation: Situation, share: float) -> float:
    """How much more a goal matters when this share of the time for it has gone."""
    return 1 + situation.place.urgency * share


def _zone(situation: Situation, unit: Unit, goal: Goal) -> Objective:
    view, terrain = situation.view, situation.terrain
    zone = _standable(terrain, goal.squares)
    theirs = max(score for side, score in enumerate(view.scores) if situation.hostile(side))
    lost = max(theirs / goal.count, view.turn / view.map.turn_limit)
    haste = situation.place.calm + situation.place.alarm * lost * lost
    friends = sum(friend.on_foot and terrain.has(zone, friend.square) for friend in situation.others(unit))
    enemies = sum(terrain.has(terrain.grow(zone), foe.square) for foe in situation.foes)
    # One more than the enemy scores; each beyond that is only insurance.
    prize = situation.place.hold * haste / max(1, friends - enemies + 1)
    if view.turn - sum(view.scores) > goal.count and terrain.has(zone, unit.square):
        # So many turns without a score mean that someone is hiding in the zone.
        lairs = terrain.grow(terrain.region(foe.square for foe in situation.foes if foe.seen)) & zone
        if lairs := lairs or zone & ~situation.seen:
            return Objective(lairs, "Sweeping the zone", 0, prize, haste)
    return Objective(zone, "Making for the zone", 0, prize, haste)


def _exit(situation: Situation, unit: Unit, goal: Goal) -> Objective | None:
    view, guard = situation.view, situation.profile.metres.guard
    region = _standable(situation.terrain, goal.squares)
    if situation.hostile(goal.side):
        return _hunt(situation, unit) or Objective(region, "Barring the enemy's way out", guard)
    haste = _urgency(situation, 1 + view.turn / view.map.turn_limit)
    if goal.kind == "break-out" or unit.sheet.vip:
        return Objective(region, "Making for the exit", 0, situation.place.arrive, haste, exit=True)
    if unit.aboard and any(rider.sheet.vip and rider.up for rider in view.crew(unit.aboard.vehicle)):
        return Objective(region, "Taking the VIP to the exit", 0, 0, haste, exit=True)
    return Objective(region, "Clearing the way to the exit", guard)


def open_tasks(view: View) -> list[tuple[int, Task]]:
    """Each unfinished task with its marker."""
    jobs = ((id, task_at(view, id)) for id in sorted(view.markers))
    return [(id, found[1]) for id, found in jobs if found and found[0].done_by is None and not found[0].failed]


@lru_cache(maxsize=256)
def within_reach(terrain: Terrain, square: Square) -> Region:
    """The squares from which a unit can touch this one."""
    return terrain.region(near for near in neighbours(square) if terrain.in_reach(near, square))


def _tasks(situation: Situation, unit: Unit, goal: Goal) -> Objective | None:
    view, terrain = situation.view, situation.terrain
    tasks = [task for _, task in open_tasks(view)]
    own = [task for task in tasks if task.side in (None, situation.side) and not situation.hostile(goal.side)]
    if not tasks:
        return None
    task = min(own or tasks, key=lambda task: (not task.opens, metres_squared(situation.anchor(unit), task.at)))
    region = (within_reach(terrain, task.at) | terrain.bit(task.at)) & terrain.where(STANDABLE)
    haste = _urgency(situation, view.turn / (task.deadline or view.map.turn_limit))
    if own and not any(_finishes_sooner(situation, friend, unit, task) for friend in situation.others(unit)):
        return Objective(region, f"Making for the {task.object}", 0, situation.place.hold * haste, haste)
    return Objective(region, f"Guarding the {task.object}", situation.profile.metres.guard // 2, 0, haste)


def _finishes_sooner(situation: Situation, friend: Unit, unit: Unit, task: Task) -> bool:
    """Whether a friend would have the task done sooner."""

    def turns(worker: Unit) -> tuple[float, int]:
        walk = isqrt(metres_squared(worker.square, task.at)) / max(1, species_of(situation.view, worker).run)
        return walk + 100 * task.successes / (1 + task_roll(situation.view, worker, task).faces.percent), worker.id

    return friend.able and turns(friend) < turns(unit)


def _survive(situation: Situation, unit: Unit, goal: Goal) -> Objective | None:
    if situation.hostile(goal.side):
        chase = _hunt(situation, unit) or _search(situation, unit)
        return chase._replace(haste=_urgency(situation, situation.view.turn / goal.count))
    return Objective(_home(situation), "Keeping with the squad", situation.profile.metres.guard)


def _home(situation: Situation) -> Region:
    return _standable(situation.terrain, situation.view.map.sides[situation.side].starts)


_BY_GOAL_KIND = {"zone": _zone, "break-out": _exit, "escort": _exit, "tasks": _tasks, "survive": _survive}


def _hunt(situation: Situation, unit: Unit) -> Objective | None:
    foes = [foe for foe in situation.foes if foe.unit.sheet.vip] or [foe for foe in situation.foes if foe.seen]
    if not foes:
        return None
    ranges = [gun.limits[1] for gun in guns_of(situation.view, unit) if gun.shots or gun.arm.clips]
    ranges += [situation.profile.metres.hunt for item, _ in unit.kit.items if _carries_far(situation.view, item)]
    near = min(situation.profile.metres.hunt, max(ranges, default=METRES_PER_SQUARE))
    # Two who only trade misses from cover must come to grips in the end.
    near = max(METRES_PER_SQUARE, near - situation.view.turn // 2)
    return Objective(situation.terrain.region(foe.square for foe in foes), "Closing with the enemy", near)


def _carries_far(view: View, item: str) -> bool:
    entry = view.catalogue.explosives.get(item) or view.catalogue.pieces.get(item)
    return entry is not None and entry.use in ("missile", "strike")


def _search(situation: Situation, unit: Unit) -> Objective:
    view, terrain = situation.view, situation.terrain
    if situation.foes:
        return Objective(terrain.region(foe.square for foe in situation.foes), "Going after a lost enemy")
    if view.gunfire:
        shot = view.gunfire[-1]
        square = shot.square
        for _ in range(situation.profile.metres.hunt):
            square = beside(square, shot.towards) if terrain[beside(square, shot.towards)] in WALKABLE else square
        return Objective(terrain.bit(square), "Going towards the gunfire")
    return Objective(terrain.bit(_waypoint(situation, unit)), "Searching for the enemy")


def _waypoint(situation: Situation, unit: Unit) -> Square:
    """First the enemy's start; then, for as long as it takes to cross the map, some square that nobody sees."""
    view, terrain = situation.view, situation.terrain
    crossing = 1 + max(terrain.width, terrain.height) * METRES_PER_SQUARE // max(1, species_of(view, unit).run)
    leg, seen = (view.turn - 1) // crossing, situation.seen
    start = enemy_start(situation, situation.anchor(unit))
    if not leg and not terrain.has(seen, start):
        return start
    home = _flood(terrain, view.numbers.movement.costs, terrain.bit(start))[0].within(FAR) & terrain.where(STANDABLE)
    rng = BotRandom(situation.seed, unit.id, leg)
    guesses = ((rng.randrange(terrain.width), rng.randrange(terrain.height)) for _ in range(terrain.width))
    return next((square for square in guesses if terrain.has(home & ~seen, square)), start)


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
    reach, metres = _flood(terrain, costs, region)
    whole = int(metres[cell(terrain, start)])
    return tuple((square, whole - int(metres[cell(terrain, square)])) for square in reach.path(start) or ())


def enemy_start(situation: Situation, square: Square) -> Square:
    """The nearest square where another side began."""
    starts = (side.starts[0] for index, side in enumerate(situation.view.map.sides) if situation.hostile(index))
    return min(starts, key=lambda start: metres_squared(square, start))
