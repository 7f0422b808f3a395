"""Boarding, riding in and leaving a vehicle."""

from game.battle.actions.registry import handles
from game.battle.effects import conditions
from game.battle.requests import Stepped
from game.battle.world import World
from game.grid.geometry import bearing
from game.model.components import Aboard, Position
from game.model.copying import replace
from game.model.orders import Action, Board, Leave
from game.model.refusals import Refusal
from game.tactics.legality.actions import free_seat
from game.tactics.movement.jolts import too_rough


@handles(Board)
def board(world: World, id: int, action: Board) -> None:
    unit, vehicle = world.units[id], world.vehicles[action.vehicle]
    seat = free_seat(world, vehicle)
    if seat is None:
        return
    world.notify("board", id, None if seat else "controls", thing=vehicle.chassis.type)
    conditions.cure(world, id, "braced")
    chassis = replace(vehicle.chassis, side=unit.side)
    world.put_all([(vehicle.id, chassis), (id, Aboard(vehicle.id, seat)), (id, vehicle.position)])


@handles(Leave)
def leave(world: World, id: int, action: Leave) -> None:
    unit = world.units[id]
    world.notify("leave", id)
    position = Position(action.square, bearing(unit.square, action.square))
    world.put_all([(id, position), (id, replace(unit.tempo, pace="slow", effort="slow"))], ((id, Aboard),))
    world.entities.put(id, Stepped(unit.square, draws_fire=False))


def ride_forbids(world: World, id: int, action: Action) -> Refusal | None:
    return Refusal("rough-ride") if too_rough(world, world.units[id], action) else None
