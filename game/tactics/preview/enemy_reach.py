"""Enemy reach: where an enemy whose order is not known could get to, and from which squares it could fire."""

from functools import cached_property

from game.grid.geometry import Region
from game.grid.tiles import STANDABLE
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.shots import vulnerable
from game.tactics.combat.weapons import range_group, ready_gun
from game.tactics.line_of_sight import seen_from
from game.tactics.movement.driving import driver_of
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.walking import gait_metres, movement_range
from game.tactics.preview.cases import is_undeclared


class EnemyReach:
    """With the moves that leave it an attack. For one aboard, the squares are those of its vehicle's corner."""

    def __init__(self, view: View, enemy: Unit) -> None:
        self._view, self.enemy = view, enemy

    @cached_property
    def _ranges(self) -> tuple[Region, Region]:
        view, enemy = self._view, self.enemy
        here = view.terrain.bit(enemy.square)
        if vehicle := view.vehicle_of(enemy):
            driver = driver_of(view, vehicle)
            return here, here | (RoutePlanner(view, vehicle).destinations() if driver and driver.able else 0)
        walk, run = gait_metres(view, enemy, "walk"), gait_metres(view, enemy, "run")
        others = view.terrain.region(unit.square for unit in view.allied_units if unit.on_foot)
        reach, free = movement_range(view, enemy, max(walk, run)), view.terrain.where(STANDABLE) & ~others
        return here | reach.within(walk) & free, here | reach.within(max(walk, run)) & free

    @property
    def walk(self) -> Region:
        return self._ranges[0]

    @property
    def run(self) -> Region:
        return self._ranges[1]

    @cached_property
    def _gun_metres(self) -> int:
        view, gun = self._view, ready_gun(self._view, self.enemy)
        weapon = view.catalogue.weapons[gun.name] if gun else None
        return view.numbers.shooting.ranges[range_group(view, self.enemy, weapon)][-1] if weapon else 0

    def firing_squares(self, field: View, target: Figure) -> Region:
        """From which it could shoot the target, or with no gun strike it. `target` is as it stands on `field`."""
        terrain = self._view.terrain
        if not vulnerable(field, target):
            return 0
        if not self._gun_metres:
            near = terrain.squares(self.run & terrain.grow(terrain.bit(target.square)))
            return terrain.region(square for square in near if terrain.in_reach(square, target.square))
        in_range = self.run & terrain.disc(target.square, self._gun_metres) & ~terrain.bit(target.square)
        return in_range and in_range & seen_from(field, self.enemy, target)


def enemy_reaches(view: View) -> list[EnemyReach]:
    """Of each enemy in sight that may attack on an order which the side does not know."""
    declares = rulebook_of(view).declares_orders
    free = (enemy for enemy in view.enemies if enemy.able and not enemy.held and not enemy.off_guard)
    return [EnemyReach(view, enemy) for enemy in free if not declares or is_undeclared(view, enemy)]
