from game.tactics.actions.whistle import Whistle

from game.battle.actions.registry import handles
from game.model.components import Position


@handles(Whistle)
def whistle(world, id, action):
    world.update(id, Position, prone=True)
