"""Cloud: fills the area with smoke, fire or the like."""

from dataclasses import dataclass
from typing import Self

from game.grid.tiles import SOLID
from game.model.components import Cloud
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import Effect, EffectPreview


@dataclass(frozen=True)
class MakeCloud(Effect):
    cloud: Cloud
    key, on_user = "cloud", True

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        talent, squares = cast.talent, tuple(s for s in cast.squares if field.terrain[s] not in SOLID)
        if talent.cloud is None or not squares:
            return None
        return cls(cast, unit.id, Cloud(talent.cloud, squares, field.turn + talent.turns))

    def preview(self, field: BattleState) -> EffectPreview:
        return EffectPreview(self.key, field.units[self.unit], squares=self.cloud.squares)

    def foresee(self, field: BattleState) -> None:
        nature = self.cloud.nature
        field.clouds = {**field.clouds, nature: field.clouds.get(nature, 0) | field.terrain.region(self.cloud.squares)}
