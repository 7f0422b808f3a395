"""Hands each part of an order to its system, if the battle has not made it impossible."""

from collections.abc import Callable
from typing import Any

from game.battle.systems import (
    arms,
    conditions,
    demolition,
    driving,
    feats,
    labours,
    melee,
    movement,
    scatter,
    shooting,
)
from game.battle.world import World
from game.model import orders
from game.model.components import Position
from game.model.orders import Action, Drive, Launch, Leave, Move, Order, Spring, Strike
from game.tactics.combat.explosives import track_target
from game.tactics.forecast import facing_for
from game.tactics.legality.actions import action_refusal

_SYSTEMS: dict[type, Callable[[World, int, Any], None]] = {
    orders.Fire: shooting.fire,
    orders.Watch: shooting.make_ready,
    orders.Cover: shooting.make_ready,
    orders.Demolish: demolition.demolish,
    orders.Reload: arms.reload,
    orders.Throw: scatter.throw,
    orders.Plant: scatter.plant,
    orders.Launch: labours.launch,
    orders.Work: labours.work,
    orders.Perform: labours.perform,
    orders.Strike: melee.strike,
    orders.PickUp: melee.pick_up,
    orders.Board: driving.board,
    orders.Leave: driving.leave,
    orders.Aid: feats.give_aid,
    orders.UseDoor: feats.use_door,
    orders.Feat: feats.perform_feat,
}


def move(world: World, order: Order) -> bool:
    """Whether the unit got where it was sent."""
    unit = world.units[order.unit]
    if not unit.able or (unit.held and order.move):
        return False
    match order.move:
        case Move() if unit.aboard is None:
            return movement.walk(world, unit.id, order.move, order.facing)
        case Spring() if unit.aboard is None:
            favourite = order.action.target if isinstance(order.action, Strike) else 0
            return movement.spring(world, unit.id, order.move, order.facing, favourite)
        case Drive() if unit.aboard:
            driving.drive(world, unit.aboard.vehicle, order.move, order.facing)
            return world.units[unit.id].able
    return order.move is None


def face(world: World, order: Order) -> None:
    unit = world.units[order.unit]
    facing = facing_for(world.views[unit.side], unit.square, order)
    if facing is not None and unit.able and not unit.held:
        world.amend(unit.id, Position, facing=facing)


def ride_forbids(world: World, id: int, action: Action) -> str | None:
    vehicle = world.vehicle_of(world.units[id])
    return "The ride is too rough." if vehicle and vehicle.motion.jolted and not isinstance(action, Leave) else None


def act(world: World, id: int, action: Action) -> bool:
    """Whether it was done. If not, the unit's own side is told why."""
    unit = world.units[id]
    if not unit.able:
        return False
    action = _retargeted(world, id, action)
    problem = ride_forbids(world, id, action) or action_refusal(world.views[unit.side], unit, action)
    if problem is None and action_refusal(world, unit, action):
        # The true reason might give away something hidden.
        problem = "Something is in the way."
    if problem:
        world.confide("foiled", unit, f"cannot carry out the order. {problem}")
        return False
    conditions.let_go(world, id)
    _SYSTEMS[type(action)](world, id, action)
    return True


def _retargeted(world: World, id: int, action: Action) -> Action:
    if isinstance(action, Strike):
        return melee.best_strike(world, id, action) or action
    if isinstance(action, Launch):
        return track_target(world.views[world.units[id].side], world.units[id], action)
    return action
