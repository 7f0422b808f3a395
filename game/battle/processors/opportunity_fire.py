"""Opportunity fire: after each step, every watcher whose field of fire holds the mover fires one shot."""

from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import overwatch
from game.battle.requests import Firing, Stepped, Vision
from game.battle.world import World
from game.model.components import Attributes, HeldShots
from game.model.orders import Order
from game.model.snapshots import Unit
from game.tactics.combat.shots import reaction_shot


class OpportunityFireProcessor(Processor):
    query = (Stepped, Vision)

    def run(self, world: World, id: int, stepped: Stepped, vision: Vision) -> Steps | None:
        return fire_on(world, id) if stepped.draws_fire and vision.seen_by else None


def fire_on(world: World, mover: int) -> Steps:
    """In order of Reaction, and then of id."""
    seen_by, watching = world.fog.seen_by[mover], world.entities.query(HeldShots, Attributes)
    for _, id, side in sorted((-sheet.reaction, id, sheet.side) for id, (_, sheet) in watching if id in seen_by):
        target, ready = world.figure(mover), world.entities.get(id, HeldShots)
        if target is None or ready is None:
            continue
        riders = [target] if isinstance(target, Unit) else world.crew(mover)
        if not any(rider.up and world.hostile(rider.side, side) for rider in riders):
            continue
        if answer := reaction_shot(world, world.units[id], ready, target):
            yield id, Firing(*answer, "reaction" if ready.area is None else "opportunity")
            if not world.units[id].readiness and not world.rulebook.declares_orders:
                overwatch.publish(world, Order(id))
