"""Pin: each one caught is pinned until it moves or the next turn ends, whatever befalls the user."""

from typing import Self

from game.model.pinning import Pinned
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.combat.pinning import foresee_release
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect


class Pin(Effect):
    key = "pin"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        return cls(cast, unit.id) if unit.on_foot and unit.awake else None

    def foresee(self, field: BattleState) -> None:
        foresee_release(field, self.unit)
        self.foresee_parts(field, Pinned(field.units[self.unit].square, field.turn + 1))
