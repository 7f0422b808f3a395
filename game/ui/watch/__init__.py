"""Battles that are watched: demos, replays and GIFs."""

from game.ui.watch.demo import DemoScene
from game.ui.watch.replay import ReplayScene

__all__ = ["DemoScene", "ReplayScene"]
