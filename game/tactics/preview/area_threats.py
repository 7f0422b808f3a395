"""Area threats: the grenades and rams with which known enemies could reach a square, and who would share a blast."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from game.content.schema.gear import Explosive
from game.grid.blast import blast_area
from game.grid.geometry import Region, footprint, metres_between
from game.model.orders import Drive, Throw
from game.model.snapshots import Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat import explosives
from game.tactics.combat.shots import targetable
from game.tactics.combat.weapons import weapons_of
from game.tactics.legality.actions import action_refusal
from game.tactics.movement import driving
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.walking import gait_metres


class AreaThreat(NamedTuple):
    enemy: Unit
    means: str
    """The explosive or the vehicle, by its name in the catalogue."""
    chance: Fraction | None
    """Of being in the blast, or of being run down. None if the enemy must first move to where it can throw."""
    declared: bool = False
    """The enemy is known to have this order. Otherwise it only could give it."""


class AreaThreats:
    """For one view. It keeps each vehicle's routes, so that one square after another is quick."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._planners: dict[int, RoutePlanner] = {}

    @cached_property
    def _enemies(self) -> list[Unit]:
        ready = (enemy for enemy in self._view.enemies if enemy.able and not enemy.held and not enemy.off_guard)
        return [enemy for enemy in ready if not enemy.has("surprised")]

    def against(self, field: View, unit: Unit) -> list[AreaThreat]:
        """The worst first. `unit` stands on `field` where it would be."""
        if not targetable(field, unit):
            return []
        found = (threat for enemy in self._enemies for threat in self._of_enemy(field, enemy, unit) if threat)
        return sorted((each for each in found if each.chance != 0), key=lambda threat: -(threat.chance or 0))

    def _of_enemy(self, field: View, enemy: Unit, unit: Unit) -> list[AreaThreat | None]:
        known = self._view.declared.get(enemy.id) if rulebook_of(field).declares_orders else None
        if known is None or known.partial:
            return [self._grenade(field, enemy, unit), self._ram(enemy, unit, None)]
        throw, drive = known.order.action, known.order.move
        found = [self._ram(enemy, unit, drive)] if isinstance(drive, Drive) else []
        if isinstance(throw, Throw) and _harmful(field, field.catalogue.explosives[throw.item]):
            thrower = field.units.get(enemy.id, enemy)
            found.append(AreaThreat(enemy, throw.item, _caught_chance(field, thrower, throw, unit), True))
        return found

    def _grenade(self, field: View, enemy: Unit, unit: Unit) -> AreaThreat | None:
        if (grenade := widest_grenade(field, enemy)) is None:
            return None
        weapons = [field.catalogue.weapons[arm.name] for arm in weapons_of(field, enemy)]
        launchers = [weapon for weapon in weapons if weapon.use == "grenade-launcher"]
        throws = (Throw(grenade.name, unit.square, launcher=name) for name in ("", *(each.name for each in launchers)))
        if throw := next((throw for throw in throws if not action_refusal(field, enemy, throw)), None):
            return AreaThreat(enemy, grenade.name, _caught_chance(field, enemy, throw, unit))
        reach = explosives.throw_range(field, enemy) + gait_metres(field, enemy, "walk")
        return AreaThreat(enemy, grenade.name, None) if metres_between(enemy.square, unit.square) <= reach else None

    def _ram(self, driver: Unit, unit: Unit, declared: Drive | None) -> AreaThreat | None:
        view, vehicle = self._view, self._view.vehicle_of(driver)
        if vehicle is None or not driver.at_wheel or unit.aboard:
            return None
        if vehicle.id not in self._planners:
            self._planners[vehicle.id] = RoutePlanner(view, vehicle)
        if (drive := declared or self._planners[vehicle.id].route_over(unit.square)) is None:
            return None
        run = driving.clear_run(view, vehicle, drive.path)
        if not any(unit.square in footprint(corner, vehicle.chassis.size) for corner in run):
            return None
        ram = driving.ram_attack(view, driver, driving.route_speed(view, vehicle, drive.path), unit)
        return AreaThreat(driver, vehicle.chassis.type, ram.chance, declared is not None) if ram else None


def _harmful(view: View, explosive: Explosive) -> bool:
    return explosive.effect is not None or explosive.under(view.rules).harms


def widest_grenade(view: View, unit: Unit) -> Explosive | None:
    carried = (view.catalogue.explosives.get(name) for name, count in unit.kit.items if count)
    grenades = [each for each in carried if each and each.use == "grenade" and _harmful(view, each)]
    return max(grenades, key=lambda grenade: grenade.radius, default=None)


def _caught_chance(field: View, thrower: Unit, throw: Throw, unit: Unit) -> Fraction:
    faces = rulebook_of(field).attempt(explosives.explosive_attempt(field, thrower, throw)).faces
    charge = explosives.charge_for(thrower, field.catalogue.explosives[throw.item], throw)
    where: Region = explosives.region_of(field, unit)
    spread = explosives.landings(field, thrower.square, throw, faces).items()
    caught = (chance for landing, chance in spread if explosives.blast_areas(field, charge, landing.square)[0] & where)
    return sum(caught, Fraction())


def bunched_with(field: View, unit: Unit, radius: int) -> list[Unit]:
    """The friends who would share a blast of this radius on the unit's square."""
    area = blast_area(field.terrain, unit.square, radius * radius)
    friends = (other for other in field.allied_units if other.id != unit.id and targetable(field, other))
    return [other for other in friends if field.terrain.has(area, other.square)]
