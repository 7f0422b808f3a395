"""The screen on which people play a battle."""

from game.ui.play.scene import BattleScene

__all__ = ["BattleScene"]
