"""Sound, synthesised from recipes."""

from game.ui.sound.speaker import play

__all__ = ["play"]
