"""Battles that are watched: demos, replays and GIFs."""

from game.ui.spectator.demo import DemoScene
from game.ui.spectator.replay import ReplayScene

__all__ = ["DemoScene", "ReplayScene"]
