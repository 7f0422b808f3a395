"""The entity-component-system that referees a battle."""

from game.battle.battle import RULES_VERSION, Battle

__all__ = ["RULES_VERSION", "Battle"]
