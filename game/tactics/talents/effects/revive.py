"""Revive: a fallen friend is back in the fight, prone, with a share of its health."""

from dataclasses import dataclass
from typing import Self

from game.grid.geometry import Square
from game.model.components import Health
from game.model.copying import replace
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.displacement import foresee_move, free_square_at
from game.tactics.talents.effect import Effect, EffectPreview
from game.tactics.talents.marks import can_raise
from game.tactics.withdrawal import bearer_of


@dataclass(frozen=True)
class Revive(Effect):
    square: Square
    health: Health
    key = "revive"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        square = free_square_at(field, unit.square, unit)
        if square is None or not can_raise(cast.talent, unit) or bearer_of(field, unit) is not unit:
            return None
        was, percent = unit.health, cast.talent.revive
        points, body = max(1, was.full * percent // 100), max(was.body, -(-was.full_body * percent // 100))
        return cls(cast, unit.id, square, replace(was, points=points, body=body, fate="up", bleeding=0))

    def preview(self, field: BattleState) -> EffectPreview:
        return EffectPreview(self.key, field.units[self.unit], points=self.health.points, squares=(self.square,))

    def foresee(self, field: BattleState) -> None:
        self.foresee_parts(field, self.health)
        foresee_move(field, self.unit, self.square)
