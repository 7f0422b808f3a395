"""Harm: a hazard strikes each one caught, with no roll to hit. Armour counts, and cover does not."""

from dataclasses import dataclass
from typing import Self

from game.model.rolls import RollTerms
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution
from game.rules.rolls import BEST, Impact, RollResult, RollTable
from game.tactics.combat.attacks import damage_odds, status_effect_chance
from game.tactics.combat.shots import vulnerable
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect, EffectPreview

_CERTAIN = RollTable(Distribution([(RollResult(0, BEST, Impact(), "cannot-duck"), 1)]), RollTerms())


@dataclass(frozen=True)
class Harm(Effect):
    blow: DamageSpec
    key = "harm"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        return cls(cast, unit.id, DamageSpec(cast.talent.harm)) if vulnerable(field, unit) else None

    def preview(self, field: BattleState) -> EffectPreview:
        unit, status = field.units[self.unit], field.catalogue.harmful[self.blow.source].effect
        return EffectPreview(
            self.key,
            unit,
            harm=damage_odds(field, unit, _CERTAIN, self.blow),
            condition=status.condition if status else None,
            condition_chance=status_effect_chance(field, unit, self.blow.source),
        )
