"""Leap: the user goes straight to the square, or beside it if it is taken. It draws no fire."""

from dataclasses import dataclass
from typing import Self

from game.grid.geometry import Square
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.displacement import foresee_move, free_square_at, movable
from game.tactics.talents.effect import Effect, EffectPreview


@dataclass(frozen=True)
class Leap(Effect):
    square: Square
    key, on_user = "leap", True

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        square = free_square_at(field, cast.square, unit) if movable(unit) and unit.able else None
        return cls(cast, unit.id, square) if square and square != unit.square else None

    def preview(self, field: BattleState) -> EffectPreview:
        unit = field.units[self.unit]
        return EffectPreview(self.key, unit, squares=(unit.square, self.square))

    def foresee(self, field: BattleState) -> None:
        foresee_move(field, self.unit, self.square, prone=False)
