"""Pull: drags each one caught, up or fallen, to the user's side. It draws no fire."""

from dataclasses import dataclass
from typing import Self

from game.grid.geometry import Square
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.displacement import foresee_move, free_square_at, movable
from game.tactics.talents.effect import Effect, EffectPreview
from game.tactics.withdrawal import bearer_of


@dataclass(frozen=True)
class Pull(Effect):
    square: Square
    key = "pull"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        lying = not unit.up and not unit.departed and bearer_of(field, unit) is unit
        if cast.user is None or cast.user == unit.id or not (movable(unit) or lying):
            return None
        square = free_square_at(field, field.units[cast.user].square, unit)
        return cls(cast, unit.id, square) if square and square != unit.square else None

    def preview(self, field: BattleState) -> EffectPreview:
        unit = field.units[self.unit]
        return EffectPreview(self.key, unit, squares=(unit.square, self.square))

    def foresee(self, field: BattleState) -> None:
        foresee_move(field, self.unit, self.square)
