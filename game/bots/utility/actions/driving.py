"""Driving: the route that a driver takes, and whom or what it rams."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import fsum, inf

import numpy as np

from game.bots.base import TimeSliced
from game.bots.utility.actions.ramming import ram_heading, ram_targets, targets_ahead
from game.bots.utility.analysis.estimates import mean_damage
from game.bots.utility.analysis.maps.arrays import (
    OPEN,
    Cells,
    cell,
    cells,
    over_footprint,
    square_of,
    squared_distances,
    union,
)
from game.bots.utility.analysis.planning.assignment import objective_of
from game.bots.utility.analysis.situation import ChosenOrder, Situation
from game.bots.utility.analysis.vehicles.pursuit import pursuit
from game.bots.utility.analysis.vehicles.roads import bars_the_way, chase, road_to, would_walk
from game.grid.geometry import (
    DIRECTIONS,
    METRES_PER_SQUARE,
    Direction,
    Square,
    beside,
    metres_squared,
    within,
)
from game.grid.tiles import BREAKABLE
from game.language import tr
from game.model.orders import Drive, Order
from game.model.snapshots import Unit, Vehicle
from game.tactics.combat.weapons import mounted_guns
from game.tactics.movement import driving
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.walking import hazards
from game.tactics.preview.orders import drive_preview

_ROUTES_A_SPEED = 3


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
        self.would_walk = not self.pursuit and would_walk(situation, unit, vehicle, self.objective)
        self.targets = 0 if self.would_walk else ram_targets(situation, unit, self.objective)
        self.objective = chase(situation, vehicle, self.targets) or self.objective
        self.road, _, self.through = road_to(situation, vehicle, self.objective)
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
        if not self.routes.least:
            yield self._halt()
        ends, words = list(self._ends()), tr("{reason}, at the wheel", reason=self.objective.words)
        # A route gains no more than this over the place where it ends, so those that end far worse are not traced.
        most_gained, best = self.situation.action.chore / 2 * bool(self.targets), -inf
        found: dict[int, tuple[float, ChosenOrder]] = {}
        for end in sorted(ends, key=self.places.item, reverse=True):
            if self.places.item(end) + most_gained >= best and (
                drive := self.routes.route_to(square_of(self.terrain, end))
            ):
                found[end] = self._worth(drive), ChosenOrder(Order(self.unit.id, drive), words)
                best = max(best, found[end][0])
        yield from (found[end] for end in ends if end in found)

    def _ends(self) -> Iterator[int]:
        """The best few cells to end on, at each of several speeds."""
        routes, brakes, tried = self.routes, driving.vehicle_type(self.field, self.vehicle).braking, 0
        for most in sorted({min(self.fastest, limit) for limit in (self.slow, brakes, self.fastest)}):
            if ends := union(map(routes.ends_at, range(max(1, routes.least), most + 1))):
                squares = cells(self.terrain, ends & ~tried).nonzero()[0]
                # Of ends as good, the nearest; then by the vehicle's own heading, so that no compass point is favoured.
                (dx, dy), (down, across) = self.vehicle.position.facing.step, np.divmod(squares, self.terrain.width)
                distances = squared_distances(self.terrain, self.vehicle.square)[squares]
                ties = across * dx + down * dy, across * dy - down * dx, distances
                for best in squares[np.lexsort((*ties, -self.places[squares]))[:_ROUTES_A_SPEED]].tolist():
                    tried |= 1 << best
                    yield best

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
