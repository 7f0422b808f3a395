"""Expose: each one caught gets no good of cover or shields, and is easier to hit."""

from game.tactics.talents.effect import Effect


class Expose(Effect):
    key = "expose"
