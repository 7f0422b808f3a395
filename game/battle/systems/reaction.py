"""Fire on movers, and opportunity shots into covered areas."""

from game.battle.systems import shooting
from game.battle.world import World
from game.model.components import HeldShots
from game.model.events import Declared
from game.model.orders import Order
from game.model.snapshots import Unit
from game.tactics.combat.shots import reaction_shot


def fire_on(world: World, mover: int) -> None:
    """After each step: every watcher who sees it fires one shot, in order of Reaction and then id."""
    watchers = [world.units[id] for id in world.sight.seen_by[mover] if world.units[id].readiness]
    for watcher in sorted(watchers, key=lambda unit: (-unit.sheet.reaction, unit.id)):
        target, ready = world.figure(mover), world.entities.get(watcher.id, HeldShots)
        if target is None or ready is None:
            continue
        riders = [target] if isinstance(target, Unit) else world.crew(mover)
        if not any(rider.up and rider.side != watcher.side for rider in riders):
            continue
        if answer := reaction_shot(world, world.units[watcher.id], ready, target):
            shooting.discharge(world, watcher.id, *answer, "reaction" if ready.area is None else "opportunity")
            if not world.units[watcher.id].readiness and world.units[watcher.id].plan is None:
                publish(world, Order(watcher.id))


def publish(world: World, order: Order) -> None:
    """Where units take turns, all who see a unit can tell whether it is watching, and where."""
    if world.views[world.units[order.unit].side].declared.get(order.unit) != Declared(order):
        world.declare(order)
    for side in range(len(world.views)):
        world.disclose([order], side)
