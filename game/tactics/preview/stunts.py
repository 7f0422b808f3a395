"""The preview of a timed blow: which vehicle it would meet, and where."""

from fractions import Fraction
from typing import NamedTuple

from game.grid.geometry import Square
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import Drive
from game.model.snapshots import Unit, Vehicle
from game.model.stunts import TimedBlow
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import nearly_still
from game.tactics.movement.driving import after_drive, clear_run, headings, ram_dodge_roll, speed_band, straight_on
from game.tactics.stunts import passing_strike


class PassingBlow(NamedTuple):
    attack: Attack
    vehicle: Vehicle
    """As it is at the moment of the blow."""
    declared: bool
    """Its route is known. If not, it is taken to hold its course and speed."""

    @property
    def risk(self) -> Fraction:
        """That the vehicle then strikes the attacker."""
        field, speed = self.attack.field, self.vehicle.motion.speed
        if nearly_still(field, self.vehicle) or not speed_band(field, speed).ram:
            return Fraction()
        leap = ram_dodge_roll(field, self.attack.attacker, speed)
        return 1 - leap.chance if leap else Fraction()


def passing_blow(view: View, unit: Unit, blow: TimedBlow) -> PassingBlow | None:
    """`view` is the battle before any declared move, and `unit` stands where it will wait."""
    routes: dict[int, tuple[Drive, bool]] = {}
    for known in view.declared.values() if rulebook_of(view).declares_orders else ():
        driver = view.units.get(known.order.unit)
        if driver and driver.aboard and isinstance(known.order.move, Drive):
            routes[driver.aboard.vehicle] = known.order.move, not known.partial
    for id, vehicle in sorted(view.vehicles.items()):
        if id not in routes and vehicle.motion.speed:
            course = straight_on(view, vehicle.square, vehicle.position.facing, vehicle.motion.speed)
            routes[id] = Drive(tuple(course)), False
    for id, (drive, declared) in routes.items():
        if id in view.vehicles and (found := _meeting(view, unit, blow, view.vehicles[id], drive)):
            return PassingBlow(*found, declared)
    return None


def _meeting(view: View, unit: Unit, blow: TimedBlow, vehicle: Vehicle, drive: Drive) -> tuple[Attack, Vehicle] | None:
    ahead, moving = view.copy(), after_drive(view, vehicle, drive)
    ahead.units[unit.id] = unit
    run: tuple[Square, ...] = clear_run(view, vehicle, drive.path)
    for square, heading in zip(run, headings(vehicle, drive.path), strict=False):
        position = Position(square, heading)
        ahead.vehicles[vehicle.id] = there = replace(moving, position=position)
        ahead.units.update((rider.id, replace(rider, position=position)) for rider in view.crew(vehicle.id))
        if unit.square in there.squares:
            return None
        if found := passing_strike(ahead, unit, there, blow):
            return found[1], there
    return None
