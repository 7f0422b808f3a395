"""The start of a turn: resets what lasts for one turn."""

from game.battle.ecs.scheduler import Processor
from game.battle.requests import TurnStart
from game.battle.world import World
from game.model.components import Health, Inventory, Motion, Position, TurnLog, TurnState
from game.model.snapshots import EMPTY_TURN_LOG


class TurnStartProcessor(Processor):
    query, during = (TurnState, Health, Position), TurnStart

    def run(self, world: World, id: int, tempo: TurnState, health: Health, position: Position) -> None:
        if world.entities.get(id, TurnLog) != EMPTY_TURN_LOG:
            world.put(id, EMPTY_TURN_LOG)
        if health.fate == "up":
            foe = world.units.get(tempo.foe or 0)
            engaged = foe is not None and foe.on_foot and world.terrain.in_reach(position.square, foe.square)
            world.update(id, Inventory, soaked=0)
            world.update(id, TurnState, gone=False, foe=tempo.foe if engaged else None)


class VehicleTurnProcessor(Processor):
    query, during = (Motion,), TurnStart

    def run(self, world: World, id: int, _: Motion) -> None:
        world.update(id, Motion, moved=False)
