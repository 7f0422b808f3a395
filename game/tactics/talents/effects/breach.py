"""Breach: damages the walls, doors and cover in the area. It never opens a ship's hull."""

from dataclasses import dataclass
from typing import Self

from game.grid.geometry import Square
from game.grid.tiles import BREAKABLE
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.combat.demolition import ruin_of
from game.tactics.combat.hulls import is_hull
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect, EffectPreview


@dataclass(frozen=True)
class Breach(Effect):
    squares: tuple[Square, ...]
    key, on_user = "breach", True

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        hit = tuple(s for s in cast.squares if field.terrain[s] in BREAKABLE and not is_hull(field, s))
        return cls(cast, unit.id, hit) if hit else None

    def preview(self, field: BattleState) -> EffectPreview:
        return EffectPreview(self.key, field.units[self.unit], squares=self._felled(field))

    def foresee(self, field: BattleState) -> None:
        field.terrain = field.terrain.changed({square: ruin_of(field, square) for square in self._felled(field)})

    def _felled(self, field: BattleState) -> tuple[Square, ...]:
        return tuple(square for square in self.squares if field.structure_left(square) <= self.cast.talent.breach)
