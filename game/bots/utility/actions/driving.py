"""Driving options: where to drive, whom to ram, and when to get in or out."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import takewhile
from math import fsum
from typing import NamedTuple

import numpy as np

from game.bots.base import TimeSliced
from game.bots.cache import Memo
from game.bots.utility.actions.ramming import ram_heading, ram_targets, targets_ahead
from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.arrays import (
    FAR,
    OPEN,
    Cells,
    cell,
    cells,
    over_footprint,
    region_where,
    ring_metres,
    square_of,
    squared_distances,
    union,
)
from game.bots.utility.analysis.assignment import objective_of
from game.bots.utility.analysis.enemies import tie_break_order
from game.bots.utility.analysis.estimates import mean_damage
from game.bots.utility.analysis.exposure import PositionSurvey
from game.bots.utility.analysis.objectives import Objective
from game.bots.utility.analysis.planning.board import pace_of
from game.bots.utility.analysis.pursuit import pursuit
from game.bots.utility.analysis.roadblocks import flimsy
from game.bots.utility.analysis.routes import distance_map_to, within_reach
from game.bots.utility.analysis.situation import ActionOption, ChosenOrder, Situation, at_any_pace
from game.grid.geometry import (
    DIRECTIONS,
    METRES_PER_SQUARE,
    Direction,
    Region,
    Square,
    beside,
    metres_squared,
    within,
)
from game.grid.terrain import Terrain
from game.grid.tiles import BREAKABLE, DOORS, WALKABLE, Tile
from game.model.orders import Board, Drive, Leave, Order
from game.model.snapshots import Unit, Vehicle
from game.tactics.combat.modifiers import vehicle_pace
from game.tactics.combat.weapons import mounted_guns
from game.tactics.legality.actions import free_seat
from game.tactics.legality.choices import vehicle_exits
from game.tactics.movement import driving
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.walking import hazards
from game.tactics.preview.orders import drive_preview
from game.words import tr
from game.words.figures import figure_name

_ROUTES_A_SPEED = 3
_PASSABLE = WALKABLE | {Tile.LOCKED_DOOR}


class RoadMap(NamedTuple):
    metres: Cells
    """For the vehicle's top left square: how far it has to drive to get as near the objective as it can."""
    on_foot: int
    """How far the objective is from there."""
    through: Region = 0
    """The barricades that it means to smash, if they are in its way."""


_roads = Memo[RoadMap](16)


@lru_cache(maxsize=16)
def _spread(terrain: Terrain, starts: Region, ground: Region) -> Cells:
    rings, reached = [starts], starts
    while True:
        # Straight and diagonal steps by turns come near enough to true distances.
        wider = terrain.orthogonal_neighbours(reached) & ground | reached
        if len(rings) % 4 == 1:
            wider |= terrain.orthogonal_neighbours(wider) & terrain.grow(reached) & ground
        if wider == reached:
            return ring_metres(terrain, rings)
        rings += [0] * (METRES_PER_SQUARE - 1) + [wider & ~reached]
        reached = wider


def _road(situation: Situation, vehicle: Vehicle, objective: Objective) -> RoadMap:
    """By open road, unless breaking a barricade would spare a long walk."""
    road, worth_it = _road_over(situation, vehicle, objective, 0), situation.profile.metres.cruise
    if road.on_foot > objective.near + worth_it and (barricades := flimsy(situation, vehicle)):
        forced = _road_over(situation, vehicle, objective, barricades)
        if forced.on_foot + worth_it < road.on_foot:
            return forced._replace(through=barricades)
    return road


def _road_over(situation: Situation, vehicle: Vehicle, objective: Objective, barricades: Region) -> RoadMap:
    field, terrain = situation.view, situation.terrain
    parked = (other for other in field.vehicles.values() if other.wrecked)
    ground = terrain.where(driving.drivable(field, vehicle)) | barricades
    ground &= ~(hazards(field) | terrain.region(square for other in parked for square in other.squares))
    ground = terrain.corners(ground, vehicle.chassis.size) | terrain.bit(vehicle.square)
    joined = _joined(terrain, terrain.bit(vehicle.square), ground)
    walks = distance_map_to(field, objective.region, vehicle.square).metres
    key = terrain, joined, vehicle.chassis.size, objective.near
    return _roads.get_or_compute(key, (walks,), partial(_road_map, *key, walks))


def _road_map(terrain: Terrain, joined: Region, size: int, near: int, walks: Cells) -> RoadMap:
    on_foot = np.where(cells(terrain, joined), over_footprint(terrain, walks, size, np.minimum), FAR)
    # It does not make for a place in front of a door, if there is any other.
    doorways = cells(terrain, terrain.orthogonal_neighbours(terrain.where(DOORS)))
    clear = np.where(over_footprint(terrain, doorways, size, np.maximum), FAR, on_foot)
    on_foot = clear if clear.min() < FAR else on_foot
    nearest = int(on_foot.min())
    ends = region_where(on_foot <= max(nearest, min(near, FAR - 1)))
    return RoadMap(_spread(terrain, ends & joined, joined), nearest)


def _turns_saved(situation: Situation, unit: Unit, vehicle: Vehicle, objective: Objective) -> float:
    """By driving to the objective, against going on foot. Getting in or out costs a turn."""
    kind, road = driving.vehicle_type(situation.field, vehicle), _road(situation, vehicle, objective)
    here, metres = cell(situation.terrain, vehicle.square), situation.profile.metres
    left, speed, turns = int(road.metres[here]), vehicle.motion.speed, 0.0 if unit.aboard else 1.0
    while left > 0 and turns < situation.view.map.turn_limit:
        speed = max(1, min(speed + kind.acceleration, kind.top_speed, max(metres.cruise, min(metres.dash, left))))
        turns, left = turns + min(1, left / speed), left - speed
    walk = int(distance_map_to(situation.view, objective.region, vehicle.square).metres[here])
    return (walk - max(objective.near, road.on_foot)) / pace_of(situation, unit) - turns - (not unit.aboard) / 2


def _would_walk(situation: Situation, unit: Unit, vehicle: Vehicle, objective: Objective) -> bool:
    """A lone driver with no gun to work fights better on foot, so it drives only to save time."""
    alone = len(situation.field.crew(vehicle.id)) == 1 and not mounted_guns(situation.field, unit)
    if not (situation.skill.dismounts and alone) or objective.exit or bars_the_way(situation, vehicle, objective):
        return False
    return _turns_saved(situation, unit, vehicle, objective) <= 0


def _chase(situation: Situation, vehicle: Vehicle, targets: Region) -> Objective | None:
    """Going after these enemies, if the vehicle can get to where any of them stands."""
    chase = Objective(targets, tr("Driving at the enemy"))
    return chase if targets and not _road(situation, vehicle, chase).on_foot else None


def bars_the_way(situation: Situation, vehicle: Vehicle, objective: Objective) -> bool:
    """Whether a vehicle standing there would cut its own side off from the objective, or cover all of it."""
    terrain, view = situation.terrain, situation.view
    body = terrain.region(vehicle.squares)
    leaves = objective.exit and any(rider.id in situation.prized for rider in view.crew(vehicle.id))
    if (leaves and objective.region & body) or any(terrain.has(objective.region, foe.square) for foe in situation.foes):
        return False
    walkers = terrain.region(friend.square for friend in view.allied_units if friend.on_foot)
    walkers |= terrain.region(view.map.sides[situation.side].starts)
    ground = terrain.where(_PASSABLE)
    ground &= ~terrain.region(s for other in view.vehicles.values() if other.wrecked for s in other.squares)
    reached = _joined(terrain, objective.region & ~body, ground & ~body)
    if not reached & terrain.grow(body):
        return bool(_joined(terrain, objective.region, ground) & body)
    return bool(walkers & ~reached & ~body & _joined(terrain, objective.region, ground))


@lru_cache(maxsize=32)
def _joined(terrain: Terrain, seeds: Region, ground: Region) -> Region:
    return terrain.flood(seeds, ground)


def drive_for(situation: Situation, unit: Unit) -> TimeSliced[ChosenOrder | None]:
    """The best legal route, if the unit is a driver with one still to give."""
    vehicle = situation.field.vehicle_of(unit)
    if not vehicle or not unit.at_wheel or vehicle.motion.moved or not situation.prompt.allowance.fresh:
        return None
    driver = _Driver(situation, unit, vehicle)
    options: list[tuple[float, ChosenOrder]] = []
    for search in (driver.parking if driver.would_walk else driver.journeys, driver.rams, driver.smashes):
        for option in search():
            yield
            options.append(option)
    for _, choice in sorted(options, key=lambda option: -option[0]):
        if choice.order.move is None:
            return None
        if situation.allows(choice.order):
            return choice
    return None


class _Driver:
    def __init__(self, situation: Situation, unit: Unit, vehicle: Vehicle) -> None:
        self.situation, self.field, self.terrain = situation, situation.field, situation.terrain
        self.unit, self.vehicle, self.anchor = unit, vehicle, situation.anchor(unit)
        self.objective = objective_of(situation, unit)
        self.pursuit = pursuit(situation, self.objective)
        self.objective = self.pursuit or self.objective
        self.would_walk = not self.pursuit and _would_walk(situation, unit, vehicle, self.objective)
        self.targets = 0 if self.would_walk else ram_targets(situation, unit, self.objective)
        self.objective = _chase(situation, vehicle, self.targets) or self.objective
        self.road, _, self.through = _road(situation, vehicle, self.objective)
        self.avoid = hazards(self.field) | situation.others_on_foot(unit) | situation.reserved
        self.routes = RoutePlanner(self.field, vehicle, avoid=self.avoid)
        # Above its cruising speed it leaves a third of the road to brake in, unless it is giving chase.
        dash = min(situation.profile.metres.dash, self._left(vehicle.square) * (3 if self.pursuit else 2) // 3)
        self.fastest = min(self.routes.most, max(self.routes.least, situation.profile.metres.cruise, dash))
        self.slow = self.field.numbers.driving.bands[0].up_to
        self.places = self._places()

    def _places(self) -> Cells:
        """The worth of ending on each square."""
        situation = self.situation
        places: Cells = self.road * (-situation.place.progress * self.objective.haste)
        for region, _ in situation.perils:
            places -= self._touches(cells(self.terrain, self.terrain.grow(region))) * situation.place.peril / 2
        for foe in situation.nearest_foes(self.anchor):
            risk = situation.place.shelter * situation.place.danger * foe.sure
            places -= self._touches(foe.cover_map.cover == OPEN) * risk
        if any(mounted_guns(self.field, rider) for rider in self.field.crew(self.vehicle.id)):
            lines = union(foe.cover_map.sees for foe in situation.nearest_foes(self.anchor))
            places += self._touches(cells(self.terrain, lines)) * situation.place.prospect
        return places

    def _left(self, square: Square) -> int:
        """The metres still to drive from a square."""
        return int(self.road[cell(self.terrain, square)])

    def _touches(self, squares: Cells) -> Cells:
        return over_footprint(self.terrain, squares, self.vehicle.chassis.size, np.maximum)

    def _worth(self, drive: Drive, ramming: bool = False) -> float:
        """Of where a route ends, less the crash that may follow it."""
        field, situation = self.field, self.situation
        after = driving.after_drive(field, self.vehicle, drive)
        speed, end = after.motion.speed, cell(self.terrain, after.square)
        worth = float(self.places[end]) - situation.place.restless * (speed / self.slow + after.motion.jolted)
        if self.targets:
            # The best end is one from which the next turn's drive can run someone down.
            lined_up = targets_ahead(situation, after, after.position.facing, self.targets)
            worth += situation.action.chore / 2 * bool(lined_up)
        if speed > self.slow and self.road[end] <= situation.profile.metres.alight:
            worth -= self.objective.prize / 2
        if self.road[end] <= situation.profile.metres.alight and self._bars_the_way(after):
            worth -= situation.place.arrive
        going_on = not ramming if self.targets else self.road[end] > situation.profile.metres.alight
        if going_on and not self._points_onward(after):
            worth -= situation.place.progress * self.objective.haste * self.slow
        run_out = driving.coasting(field, after).path
        steps = zip((after.square, *run_out), run_out, strict=False)
        return worth - situation.place.peril * any(self._stops(after, a, b) for a, b in steps)

    def _stops(self, vehicle: Vehicle, start: Square, end: Square) -> bool:
        """Whether a step meets anything but a barricade that it means to smash."""
        walls = driving.barriers(self.field, vehicle, start, end)
        return not all(wall in self.terrain and self.terrain.has(self.through, wall) for wall in walls)

    def _bars_the_way(self, vehicle: Vehicle) -> bool:
        return bars_the_way(self.situation, vehicle, self.objective)

    def _points_onward(self, vehicle: Vehicle) -> bool:
        """Whether it can go on from here without stopping to turn round."""
        here = vehicle.square
        ahead = (beside(here, vehicle.position.facing.turned(eighths)) for eighths in (0, 1, -1))
        nearer = (square for square in ahead if square in self.terrain and self._left(square) < self._left(here))
        return any(not self._stops(vehicle, here, square) for square in nearer)

    def journeys(self) -> Iterator[tuple[float, ChosenOrder]]:
        unit, routes, words = self.unit, self.routes, tr("{reason}, at the wheel", reason=self.objective.words)
        if not routes.least:
            yield self._halt()
        brakes, tried = driving.vehicle_type(self.field, self.vehicle).braking, 0
        for most in sorted({min(self.fastest, limit) for limit in (self.slow, brakes, self.fastest)}):
            if ends := union(map(routes.ends_at, range(max(1, routes.least), most + 1))):
                squares = cells(self.terrain, ends & ~tried).nonzero()[0]
                # Of ends as good, the nearest; then by the vehicle's own heading, so that no compass point is favoured.
                (dx, dy), (down, across) = self.vehicle.position.facing.step, np.divmod(squares, self.terrain.width)
                distances = squared_distances(self.terrain, self.vehicle.square)[squares]
                ties = across * dx + down * dy, across * dy - down * dx, distances
                for best in squares[np.lexsort((*ties, -self.places[squares]))[:_ROUTES_A_SPEED]]:
                    square = square_of(self.terrain, int(best))
                    tried |= self.terrain.bit(square)
                    if drive := routes.route_to(square):
                        yield self._worth(drive), ChosenOrder(Order(unit.id, drive), words)

    def parking(self) -> Iterator[tuple[float, ChosenOrder]]:
        """For one who is about to get out. A vehicle that is under way goes on for as long as it must."""
        if self.vehicle.motion.speed:
            self.fastest = min(self.fastest, max(self.routes.least, self.slow))
            yield from self.journeys()
        else:
            yield float(self.places[cell(self.terrain, self.vehicle.square)]), ChosenOrder(Order(self.unit.id), "")

    def _halt(self) -> tuple[float, ChosenOrder]:
        """Stop; or, having stopped with some way to go, turn on the spot towards it."""
        vehicle, here = self.vehicle, cell(self.terrain, self.vehicle.square)
        worth = float(self.places[here]) - self.situation.place.arrive * self._bars_the_way(vehicle)
        if vehicle.motion.speed:
            return worth, ChosenOrder(Order(self.unit.id, Drive()), tr("Stopping"))
        ways = [vehicle.position.facing.turned(eighths) for eighths in DIRECTIONS]
        ways = [way for way in ways if not self._stops(vehicle, vehicle.square, beside(vehicle.square, way))]
        way = min(ways, key=lambda way: self._left(beside(vehicle.square, way)), default=None)
        if ways and self._bars_the_way(vehicle):
            # It must first face open ground, if it is to drive off.
            way = max(ways, key=self._room_ahead)
            return worth, ChosenOrder(Order(self.unit.id, Drive(), way), tr("Turning the vehicle round"))
        if (run := ram_heading(self.situation, vehicle, self.targets)) not in (None, vehicle.position.facing):
            return worth, ChosenOrder(Order(self.unit.id, Drive(), run), tr("Lining the vehicle up for a ram"))
        if way is None or self._points_onward(vehicle) or self.road[here] <= self.situation.profile.metres.alight:
            return worth, ChosenOrder(Order(self.unit.id), tr("Waiting"))
        bonus = self.situation.place.progress * self.objective.haste * self.slow / 2
        return worth + bonus, ChosenOrder(Order(self.unit.id, Drive(), way), tr("Turning the vehicle round"))

    def _room_ahead(self, way: Direction) -> int:
        vehicle = self.vehicle
        path = driving.straight_on(self.field, vehicle.square, way, self.slow)
        run = driving.clear_run(self.field, vehicle, path)
        free = self.terrain.corners(self.terrain.everywhere & ~self.avoid, vehicle.chassis.size)
        return len(list(takewhile(partial(self.terrain.has, free), run)))

    def rams(self) -> Iterator[tuple[float, ChosenOrder]]:
        situation, unit = self.situation, self.unit
        foes = [foe for foe in situation.nearest_foes(self.anchor) if foe.seen and foe.unit.on_foot]
        foes = [foe for foe in foes if within(self.anchor, foe.square, self.routes.most)]
        foes.sort(key=lambda foe: metres_squared(self.anchor, foe.square))
        for foe in foes[: situation.skill.targets_weighed + 1]:
            for speed in dict.fromkeys((0, min(self.fastest, self.slow + 1))):
                drive = self.routes.route_over(foe.square, speed)
                preview = drive and drive_preview(self.field, unit, drive)
                if not drive or not preview or preview.collision or not preview.rams:
                    continue
                harms = [(ram.victim, self._ram_points(ram) * situation.chance_to_stay(foe)) for ram in preview.rams]
                gain = fsum(points * situation.point_value(victim) for victim, points in harms) * situation.action.ram
                reason = tr("Ramming {name}", name=foe.name)
                booked = tuple((victim.id, points) for victim, points in harms)
                yield self._worth(drive, ramming=True) + gain, ChosenOrder(Order(unit.id, drive), reason, booked)

    def smashes(self) -> Iterator[tuple[float, ChosenOrder]]:
        """Flat out through a barricade, which is then open road even if the vehicle sticks in it."""
        if not self.through:
            return
        field, terrain, vehicle = self.field, self.terrain, self.vehicle
        others = (square for other in field.vehicles.values() if other.id != vehicle.id for square in other.squares)
        solid = terrain.where(BREAKABLE) & ~self.through | terrain.region(others)
        friends = self.situation.others_on_foot(self.unit) | self.situation.reserved
        routes = RoutePlanner(field, vehicle, smash=True, avoid=solid | hazards(field) | friends)
        for speed in range(routes.most, max(0, routes.least - 1, routes.most - METRES_PER_SQUARE), -1):
            ends = cells(terrain, routes.ends_at(speed)).nonzero()[0]
            for best in ends[np.argsort(self.road[ends], kind="stable")[:_ROUTES_A_SPEED]]:
                drive = routes.route_to(square_of(terrain, int(best)), speed)
                crash = drive and drive_preview(field, self.unit, drive).collision
                if drive and crash and terrain.has(self.through, crash.square):
                    stuck = driving.clear_run(field, vehicle, drive.path)
                    worth = float(self.places[cell(terrain, (vehicle.square, *stuck)[-1])])
                    worth += self.situation.place.arrive * (1 + float(crash.breaks)) / 2
                    reason = tr("Ramming the barricade")
                    yield worth, ChosenOrder(Order(self.unit.id, drive), reason)

    def _ram_points(self, ram: driving.RamAttack) -> float:
        faces = driving.with_saving_throw(ram.piloting.faces, ram.leap)
        return mean_damage(self.field, ram.victim, faces, ram.blow, ram.victim.health.points)


@proposes
def vehicle_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit = survey.situation, survey.unit
    if vehicle := situation.field.vehicle_of(unit):
        yield from _aboard(survey, vehicle)
        return
    for _, vehicle in sorted(situation.field.vehicles.items()):
        yield from _boarding(survey, vehicle)


def _aboard(survey: PositionSurvey, vehicle: Vehicle) -> Iterator[ActionOption]:
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    objective, here, crew = survey.objective, terrain.bit(survey.square), field.crew(vehicle.id)
    driver = driving.driver_of(field, vehicle)
    road = _road(situation, vehicle, objective)
    arrived = road.metres[cell(terrain, vehicle.square)] <= situation.profile.metres.alight
    value = at_any_pace(situation.action.task)
    if driver is None and not arrived and not situation.planned(Board):
        yield ActionOption(Board(vehicle.id), tr("Taking the wheel"), value, here)
        return
    if driver and driver.able and pursuit(situation, objective_of(situation, driver)):
        return
    armed = [rider for rider in crew if any(gun.loaded for gun in mounted_guns(field, rider))]
    needed = unit in armed or (unit is driver and armed and not (arrived and objective.prize))
    if needed or vehicle_pace(field, vehicle) == "quick":
        return
    idle = not vehicle.motion.speed and not vehicle.motion.moved and unit is driver and situation.prompt.allowance.fresh
    walks = _would_walk(situation, unit, vehicle, objective)
    stranded = idle or walks or driver is None or not driver.able
    if not stranded and unit is driver and (_has_prey(survey, vehicle) or bars_the_way(situation, vehicle, objective)):
        return
    if unit is driver and not walks and _chase(situation, vehicle, ram_targets(situation, unit, objective)):
        return
    # An exit counts those who ride into it.
    if not stranded and (not arrived or (objective.exit and not road.on_foot)):
        return
    barred = situation.reserved | hazards(field)
    if free := tie_break_order(field, (s for s in vehicle_exits(field, unit) if not terrain.has(barred, s))):
        metres = distance_map_to(field, objective.region, free[0], terrain.region(vehicle.squares)).metres
        square = min(free, key=lambda square: (metres[cell(terrain, square)], _exposure(survey, square)))
        yield ActionOption(Leave(square), tr("Getting out, to go on by foot"), value, here)


def _has_prey(survey: PositionSurvey, vehicle: Vehicle) -> bool:
    """Whether a driver who is better at the wheel than with a gun, and in no hurry, may yet get to ram someone."""
    unit, metres = survey.unit, survey.situation.profile.metres.cruise
    near = any(foe.unit.on_foot and within(survey.square, foe.square, metres) for foe in survey.foes)
    skilled = all(unit.sheet.level("piloting") > gun.level for gun in survey.guns)
    return near and skilled and vehicle.motion.speed > 0 and survey.objective.haste <= 1


def _exposure(survey: PositionSurvey, square: Square) -> int:
    return sum(bool(foe.cover_map.cover[cell(survey.situation.terrain, square)] == OPEN) for foe in survey.foes)


def _boarding(survey: PositionSurvey, vehicle: Vehicle) -> Iterator[ActionOption]:
    """For a long journey that the vehicle can make, or to work a gun that nobody has."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    far, guns = situation.profile.metres.ride, () if "gun" in vehicle.hull.broken else vehicle.hull.guns
    walk = int(survey.way.metres[cell(terrain, unit.square)]) - survey.objective.near
    journey, in_the_way = walk > far and unit.sheet.level("piloting"), survey.way.parked == vehicle.id
    if not (guns or journey or in_the_way) or vehicle.wrecked or vehicle.motion.speed:
        return
    seat, action = free_seat(field, vehicle), Board(vehicle.id)
    where = union(within_reach(terrain, square) for square in vehicle.squares)
    hostile = any(field.hostile(unit.side, rider.side) for rider in field.crew(vehicle.id))
    if seat is None or hostile or not where & survey.stands.region or action in situation.planned(Board):
        return
    title = figure_name(field, vehicle.id)
    if in_the_way and seat == 0:
        yield ActionOption(
            action, tr("Moving the {title} out of the way", title=title), at_any_pace(situation.action.task), where
        )
    if 0 < seat <= len(guns) and guns[seat - 1].loaded:
        yield ActionOption(
            action, tr("Manning the {title}'s gun", title=title), at_any_pace(situation.action.task), where
        )
    if seat or not journey or (saved := walk - _road(situation, vehicle, survey.objective).on_foot) <= far:
        return
    if not situation.skill.dismounts or _turns_saved(situation, unit, vehicle, survey.objective) > 0:
        value = at_any_pace(situation.place.progress * survey.objective.haste * saved)
        yield ActionOption(action, tr("Taking the {thing}", thing=title), value, where)
