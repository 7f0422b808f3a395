"""Hazards: the mines, fire and live cables on a square that someone steps on."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions, explosions
from game.battle.fog.vision import Vision
from game.battle.requests import Hit, Stepped
from game.battle.world import World
from game.model.components import Charge, Cloud, Health, Mine, Position, Thrower
from game.rules.damage import DamageSpec
from game.tactics.movement.patrol import steps_over


class MineProcessor(Processor):
    query, during = (Stepped, Vision), Mine

    def run(self, world: World, id: int, _: Stepped, vision: Vision) -> None:
        walker = world.units.get(id)
        for marker, (mine, buried, layer) in world.entities.query(Mine, Position, Thrower):
            if buried.square in vision.body and not (walker and steps_over(world, walker, world.markers[marker])):
                world.delete_marker(marker)
                explosions.detonate(world, Charge(mine.item, 1, mine.side, placed=True), buried.square, layer)


class HazardProcessor(Processor):
    query, during = (Stepped, Position, Health), Cloud

    def run(self, world: World, id: int, stepped: Stepped, position: Position, _: Health) -> None:
        if world.in_cloud("fire", position.square):
            conditions.ignite(world, id)
        if world.in_cloud("cable", position.square) and not world.in_cloud("cable", stepped.came_from):
            world.hit(id, Hit(DamageSpec(world.numbers.care.cable), None, "hazard"))
