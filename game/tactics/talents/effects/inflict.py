"""Inflict: leaves a condition on each one caught who fails to resist it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from game.content.vocabulary import Condition
from game.model.components import Conditions
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.rolls import RollTable
from game.tactics.status import ability_check
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect, EffectPreview


@dataclass(frozen=True)
class Inflict(Effect):
    condition: Condition
    turns: int
    resistance: RollTable | None
    key = "inflict"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        if (status := cast.talent.inflict) is None or not unit.up:
            return None
        resistance = ability_check(field, unit, status.resist) if status.resist else None
        return cls(cast, unit.id, status.condition, status.turns, resistance)

    def preview(self, field: BattleState) -> EffectPreview:
        chance = 1 - self.resistance.chance if self.resistance else Fraction(1)
        return EffectPreview(
            self.key, field.units[self.unit], chance, condition=self.condition, condition_chance=chance
        )

    def foresee(self, field: BattleState) -> None:
        if self.resistance is None:
            lasting = {self.condition: field.turn + self.turns} | dict(field.units[self.unit].states.lasting)
            self.foresee_parts(field, Conditions(tuple(lasting.items())))
