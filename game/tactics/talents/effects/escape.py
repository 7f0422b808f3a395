"""Escape: the user leaves the battle, as if it had withdrawn."""

from game.tactics.talents.effect import Effect


class Escape(Effect):
    key, on_user = "escape", True
