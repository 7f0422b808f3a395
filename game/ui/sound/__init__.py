"""Sound, synthesised from recipes."""

from game.ui.sound.mixer import play

__all__ = ["play"]
