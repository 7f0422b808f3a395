"""Opportunity fire: after each step, every watcher whose field of fire holds the mover fires one shot."""

from typing import Any

from game.battle.ecs.entities import Entities
from game.battle.ecs.scheduler import Processor
from game.battle.effects import held_fire, weapons
from game.battle.fog.vision import Vision
from game.battle.requests import FieldOfFire, Provoked, Stepped
from game.battle.world import World
from game.model.components import Attributes, HeldShots
from game.model.snapshots import Unit
from game.tactics.combat.shots import reaction_shot


class OpportunityFireProcessor(Processor):
    query, during = (Stepped, Vision), HeldShots

    def run(self, world: World, id: int, stepped: Stepped, vision: Vision) -> None:
        for watcher in vision.seen_by if stepped.draws_fire else ():
            field = world.entities.get(watcher, FieldOfFire)
            if field and field.squares & world.terrain.region(vision.body):
                world.entities.put(watcher, Provoked(id))
            else:
                held_fire.note_step(world, watcher, id)


class ReactionProcessor(Processor):
    query = (Provoked, HeldShots, Attributes)

    def matches(self, entities: Entities) -> list[tuple[int, Any]]:
        """The quickest first."""
        return sorted(entities.query(*self.query), key=lambda row: -row[1][2].reaction)

    def run(self, world: World, id: int, provoked: Provoked, held: HeldShots, sheet: Attributes) -> None:
        world.entities.drop(id, Provoked)
        mover = world.figure(provoked.mover)
        riders = [mover] if isinstance(mover, Unit) else world.crew(provoked.mover)
        enemy = any(rider.up and world.hostile(rider.side, sheet.side) for rider in riders)
        if mover and enemy and (answer := reaction_shot(world, world.units[id], held, mover)):
            weapons.fire(world, id, *answer, "reaction" if held.area is None else "opportunity")
        else:
            held_fire.note_step(world, id, provoked.mover)
