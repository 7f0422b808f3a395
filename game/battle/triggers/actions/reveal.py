"""Reveal a hidden goal to its team."""

from game.battle.effects import goals
from game.battle.world import World
from game.content.io.names import canonical
from game.content.schema.triggers import RevealGoal


def run(world: World, action: RevealGoal) -> None:
    goals.reveal(world, canonical(action.goal))
