"""The battle: an esper world, its processors and the two turn sequences."""

from game.battle import processors
from game.battle.battle import RULES_VERSION, Battle
from game.battle.ecs.scheduler import Processor, add_processor

__all__ = ["RULES_VERSION", "Battle", "Processor", "add_processor", "processors"]
