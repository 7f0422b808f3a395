"""End the battle, once the orders in play are over. The first ending stands."""

from game.battle.world import World
from game.content.schema.triggers import EndBattle
from game.model.events import Outcome


def run(world: World, action: EndBattle) -> None:
    world.script.verdict = world.script.verdict or Outcome(action.winner, action.reason, ending="goal")
