"""Seize: the user's side has the initiative in the next turn, if the user is still awake."""

from game.tactics.talents.effect import Effect


class Seize(Effect):
    key, on_user = "seize", True
