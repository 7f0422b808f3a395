"""The start of a turn: resets what lasts for one turn."""

from game.battle.ecs.scheduler import Processor
from game.battle.requests import TurnStart
from game.battle.world import World
from game.model.components import Inventory, Motion, TurnLog, TurnState
from game.model.snapshots import EMPTY_TURN_LOG


class TurnStartProcessor(Processor):
    query = (TurnStart,)

    def run(self, world: World, *_request: object) -> None:
        for id, conduct in world.entities.each(TurnLog):
            if conduct != EMPTY_TURN_LOG:
                world.put(id, EMPTY_TURN_LOG)
        for id, kit in world.entities.each(Inventory):
            if kit.soaked and world.units[id].up:
                world.update(id, Inventory, soaked=0)
        for id, tempo in world.entities.each(TurnState):
            unit, foe = world.units[id], world.units.get(tempo.foe or 0)
            if unit.up:
                engaged = foe is not None and foe.on_foot and world.terrain.in_reach(unit.square, foe.square)
                world.update(id, TurnState, gone=False, foe=tempo.foe if engaged else None)
        for id, _ in world.entities.each(Motion):
            world.update(id, Motion, moved=False)
