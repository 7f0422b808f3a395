"""Shots: the user fires its own gun at each one caught."""

from collections.abc import Sequence
from typing import Self

from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.extra_shots import ExtraShot, extra_shot


class Shots(ExtraShot):
    key = "shots"

    @classmethod
    def subjects(cls, field: BattleState, cast: Cast) -> Sequence[int]:
        return cast.caught * cast.talent.shots

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        attack = None if cast.user is None else extra_shot(field, field.units[cast.user], unit, cast.talent.careful)
        return cls(cast, unit.id, attack) if attack else None
