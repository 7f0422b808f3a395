"""Volley: the user, and each friend near it, fires one shot at the target."""

from collections.abc import Sequence
from typing import Self

from game.grid.geometry import within
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.extra_shots import ExtraShot, extra_shot


class Volley(ExtraShot):
    key = "volley"

    @classmethod
    def subjects(cls, field: BattleState, cast: Cast) -> Sequence[int]:
        if cast.user is None:
            return ()
        centre, friends = field.units[cast.user].square, (u for u in field.units.values() if u.side == cast.side)
        return sorted(unit.id for unit in friends if within(centre, unit.square, cast.talent.volley))

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        target = None if cast.target is None else field.units.get(cast.target)
        attack = extra_shot(field, unit, target, cast.talent.careful) if target else None
        return cls(cast, unit.id, attack) if attack else None
