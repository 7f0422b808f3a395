"""Push: throws each one caught away from the user, as far as there is room, and knocks it down."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from game.grid.geometry import METRES_PER_SQUARE, Square, bearing, beside, metres_squared
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.status import swimming
from game.tactics.talents.casts import Cast
from game.tactics.talents.displacement import foresee_move, is_free, movable
from game.tactics.talents.effect import Effect, EffectPreview


@dataclass(frozen=True)
class Push(Effect):
    path: tuple[Square, ...]
    key = "push"

    @classmethod
    def subjects(cls, field: BattleState, cast: Cast) -> Sequence[int]:
        """The furthest first, to make room for the rest."""
        return sorted(cast.caught, key=lambda id: -metres_squared(_source(field, cast), field.units[id].square))

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        if not movable(unit) or swimming(field, unit):
            return None
        heading, path = bearing(_source(field, cast), unit.square), [unit.square]
        for _ in range(cast.talent.push // METRES_PER_SQUARE):
            ahead = beside(path[-1], heading)
            if not (is_free(field, ahead, unit) and field.terrain.in_reach(path[-1], ahead)):
                break
            path.append(ahead)
        return cls(cast, unit.id, tuple(path))

    def preview(self, field: BattleState) -> EffectPreview:
        return EffectPreview(self.key, field.units[self.unit], squares=self.path)

    def foresee(self, field: BattleState) -> None:
        foresee_move(field, self.unit, self.path[-1], prone=True)


def _source(field: BattleState, cast: Cast) -> Square:
    return cast.square if cast.user is None else field.units[cast.user].square
