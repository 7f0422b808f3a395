"""Suppression: a gunner keeps its targets pinned while it has the line, and fires on one who breaks cover."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import pinning
from game.battle.requests import Firing, Stepped, TurnEnd
from game.battle.world import World
from game.model.components import HeldShot, Position
from game.model.pinning import Pinned, PinnedBy, Suppressing
from game.tactics.combat.pinning import burst_at, can_pin, keeps_firing


class SuppressionProcessor(Processor):
    query = (Suppressing, Position)

    def run(self, world: World, id: int, fire: Suppressing, _: Position) -> None:
        gunner = world.units[id]
        if not keeps_firing(world, gunner, fire):
            pinning.cease_fire(world, id)
            return
        for target in filter(None, map(world.units.get, fire.targets)):
            step = world.entities.get(target.id, Stepped)
            if step and step.draws_fire and (burst := burst_at(world, gunner, fire.weapon, target, step.came_from)):
                world.entities.put(id, Firing(HeldShot(fire.weapon), [burst], "reaction", paid=True))
            if step and step.draws_fire:
                pinning.break_cover(world, target.id)
            elif step or not can_pin(world, gunner, fire.weapon, target):
                pinning.release(world, target.id)
            elif world.knows(target.side, id):
                world.put(target.id, PinnedBy(id, fire.weapon))
            else:
                world.drop(target.id, PinnedBy)


class PinnedProcessor(Processor):
    """Whoever has pinned it, a unit is free once it is elsewhere or down, or its time is up."""

    query = (Pinned, Position)

    def run(self, world: World, id: int, pinned: Pinned, position: Position) -> None:
        lapsed = TurnEnd in world.entities.present and pinned.until <= world.turn
        elsewhere = position.square != pinned.square and not pinned.clings
        if lapsed or elsewhere or not world.units[id].on_foot:
            pinning.release(world, id)
