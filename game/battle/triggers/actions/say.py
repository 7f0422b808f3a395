"""Show a message to some sides."""

from game.battle.world import World
from game.content.schema.triggers import Say
from game.model.mission import Message


def run(world: World, action: Say) -> None:
    world.tell_teams(action.to or range(len(world.views)), Message(action.text, world.turn))
