"""Overwatch: showing who watches, and standing down after a move."""

from game.battle.world import World
from game.model.components import HeldShots
from game.model.events import Declared
from game.model.orders import Order


def publish(world: World, order: Order) -> None:
    """Where units take turns, all who see a unit can tell whether it is watching, and where."""
    if world.views[world.units[order.unit].side].declared.get(order.unit) != Declared(order):
        world.declare(order)
    for side in range(len(world.views)):
        world.reveal_orders([order], side)


def stand_down(world: World, id: int) -> None:
    """A unit that has moved no longer fires on movers."""
    unit = world.units[id]
    if unit.readiness and not world.rulebook.declares_orders:
        # With no attack phase to come, its shots are lost.
        world.drop(id, HeldShots)
        publish(world, Order(id))
    world.update(id, HeldShots, alert=False)
