"""What the start of a turn resets, and what its end brings."""

from game.battle.systems import blasts, conditions, goals, hazards, labours, ship
from game.battle.world import World
from game.model.components import Inventory, Motion, TurnLog, TurnState
from game.model.snapshots import EMPTY_TURN_LOG


def open_turn(world: World) -> None:
    for id, conduct in world.entities.each(TurnLog):
        if conduct != EMPTY_TURN_LOG:
            world.put(id, EMPTY_TURN_LOG)
    for id, kit in world.entities.each(Inventory):
        if kit.soaked and world.units[id].up:
            world.amend(id, Inventory, soaked=0)
    for id, tempo in world.entities.each(TurnState):
        unit, foe = world.units[id], world.units.get(tempo.foe or 0)
        if unit.up:
            engaged = foe is not None and foe.on_foot and world.terrain.in_reach(unit.square, foe.square)
            world.amend(id, TurnState, gone=False, foe=tempo.foe if engaged else None)
    for id, _ in world.entities.each(Motion):
        world.amend(id, Motion, moved=False)


def close_turn(world: World) -> None:
    blasts.burn_fuses(world)
    labours.explode_bombs(world)
    ship.settle_misses(world)
    ship.vent(world)
    hazards.take_toll(world)
    hazards.disperse(world)
    conditions.recover(world)
    labours.lapse(world)
    goals.score(world)
