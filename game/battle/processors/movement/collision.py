"""Collisions: a vehicle that runs into a wall or another vehicle."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import structures
from game.battle.requests import Colliding, Hit
from game.battle.world import World
from game.model.components import Hull, Motion
from game.model.events import Crashed
from game.model.rolls import Roll, RollTerms
from game.rules.damage import DamageSpec
from game.tactics.movement import driving
from game.tactics.withdrawal import burden_of


class CollisionProcessor(Processor):
    query = (Colliding, Motion, Hull)

    def run(self, world: World, id: int, request: Colliding, motion: Motion, _: Hull) -> None:
        world.entities.drop(id, Colliding)
        vehicle, walls, other = world.vehicles[id], request.walls, request.other
        closing = driving.closing_speed(motion.speed, request.heading, other)
        points = world.roll(driving.collision_dice(world, closing))
        through = driving.breaks_through(world, vehicle, walls, points)
        square = other.square if other else next((s for s in walls if s in world.terrain), vehicle.square)
        world.report(Crashed(id, other.id if other else None, square, closing, points, through))
        for wall in walls:
            structures.damage_structure(world, wall, points)
        for each in (id, other.id) if other else (id,):
            crew = world.crew(each)
            carried = (world.units[burden] for burden in map(burden_of, crew) if burden is not None)
            for rider in (*crew, *(unit for unit in carried if unit.unconscious)):
                if bruise := world.roll(driving.collision_dice(world, closing, occupant=True)):
                    world.hit(rider.id, _crash(world, bruise, closing, occupant=True))
            world.hit(each, _crash(world, points, closing, occupant=False))


def _crash(world: World, face: int, closing: int, occupant: bool) -> Hit:
    numbers = world.numbers.driving
    count = closing // (numbers.occupant_metres if occupant else numbers.collision_metres)
    roll = Roll(face, True, RollTerms("crash", dice=f"{count}d{numbers.collision_die}"))
    return Hit(DamageSpec(""), None, "crash", rolls=(roll,), points=face)
