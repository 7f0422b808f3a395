"""Shield: the user holds one up. `combat/shields.py` says which shots it weakens."""

from dataclasses import dataclass
from typing import Self

from game.model.components import INDEFINITE
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import Shielding
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect


@dataclass(frozen=True)
class Shield(Effect):
    shielding: Shielding
    key, on_user = "shield", True

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        talent = cast.talent
        shielding = Shielding(talent.name, field.turn + talent.turns if talent.ordered else INDEFINITE)
        return cls(cast, unit.id, shielding) if unit.up and unit.get(Shielding) != shielding else None

    def foresee(self, field: BattleState) -> None:
        self.foresee_parts(field, self.shielding)
