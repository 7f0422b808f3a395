"""Expose: each one caught gets no good of cover or shields, and is easier to hit."""

from game.model.state import BattleState
from game.model.talents import Exposed
from game.tactics.talents.effect import Effect


class Expose(Effect):
    key = "expose"

    def exposed(self, field: BattleState) -> Exposed:
        return Exposed(field.turn + self.cast.talent.turns)

    def foresee(self, field: BattleState) -> None:
        self.foresee_parts(field, self.exposed(field))
