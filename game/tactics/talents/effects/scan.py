"""Scan: the user's team learns where each unseen enemy on foot in the area now stands."""

from game.model.state import BattleState
from game.tactics.talents.effect import Effect, EffectPreview


class Scan(Effect):
    key, on_user = "scan", True

    def preview(self, field: BattleState) -> EffectPreview:
        return EffectPreview(self.key, field.units[self.unit], squares=self.cast.squares)
