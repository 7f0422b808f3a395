"""Hypnotise: each one caught shoots the nearest of its own friends that it has a shot at."""

from typing import Self

from game.grid.geometry import metres_squared
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.extra_shots import ExtraShot, extra_shot


class Hypnotise(ExtraShot):
    key = "hypnotise"

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        friends = [u for u in field.units.values() if u.id != unit.id and not field.hostile(u.side, unit.side)]
        friends.sort(key=lambda friend: (metres_squared(friend.square, unit.square), friend.id))
        attacks = (extra_shot(field, unit, friend, cast.talent.careful) for friend in friends)
        return next((cls(cast, unit.id, attack) for attack in attacks if attack), None)
