"""The battle screen, on which people play."""

from game.ui.play.scene import BattleScene

__all__ = ["BattleScene"]
