"""Hazards: the mines, fire and live cables on a square that someone steps on."""

from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import conditions, explosions
from game.battle.requests import Hit, Stepped
from game.battle.world import World
from game.grid.geometry import Square
from game.model.components import Mine, Position
from game.model.snapshots import Unit
from game.rules.damage import DamageSpec
from game.tactics.movement.patrol import steps_over


class HazardProcessor(Processor):
    query = (Stepped, Position)

    def run(self, world: World, id: int, stepped: Stepped, _: Position) -> Steps | None:
        if not world.markers:
            return None
        if id in world.vehicles:
            return trip_mines(world, world.vehicles[id].squares)
        return tread(world, id, stepped.came_from)


def trip_mines(world: World, squares: tuple[Square, ...], walker: Unit | None = None) -> Steps:
    for id, (_, position) in world.entities.query(Mine, Position):
        if position.square not in squares or id not in world.markers:
            continue
        if not (walker and steps_over(world, walker, world.markers[id])):
            yield from explosions.set_off(world, id)


def tread(world: World, id: int, came_from: Square) -> Steps:
    """A unit on foot has arrived on a square."""
    walker = world.units[id]
    square = walker.square
    yield from trip_mines(world, (square,), walker)
    if world.in_cloud("fire", square):
        conditions.ignite(world, id)
    if world.in_cloud("cable", square) and not world.in_cloud("cable", came_from):
        yield id, Hit(DamageSpec(world.numbers.care.cable), None, "hazard")
