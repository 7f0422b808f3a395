"""Heal: each one caught gets back a share of its health, and is rid of what ails it."""

from dataclasses import dataclass
from typing import Self

from game.content.vocabulary import Condition
from game.model.components import Health
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect, EffectPreview

AILMENTS: tuple[Condition, ...] = ("stunned", "poisoned", "burning", "entangled")


@dataclass(frozen=True)
class Heal(Effect):
    health: Health
    key = "heal"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        if not unit.up:
            return None
        health = rulebook_of(field).mend(unit.health, max(1, unit.health.full * cast.talent.heal // 100))
        return cls(cast, unit.id, health) if health != unit.health or any(map(unit.has, AILMENTS)) else None

    def preview(self, field: BattleState) -> EffectPreview:
        unit = field.units[self.unit]
        return EffectPreview(self.key, unit, points=self.health.points - unit.health.points)

    def foresee(self, field: BattleState) -> None:
        self.foresee_parts(field, self.health)
