"""Send: the nearest friend who can walk to the square does so at once, besides its own move."""

from dataclasses import dataclass
from typing import Self

from game.grid.geometry import metres_squared, within
from game.model.orders import Move
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import WindingUp
from game.tactics.movement.walking import gait_metres, hazards, movement_range
from game.tactics.status import swimming
from game.tactics.talents.casts import Cast
from game.tactics.talents.displacement import is_free, movable
from game.tactics.talents.effect import Effect, EffectPreview


@dataclass(frozen=True)
class Send(Effect):
    friend: int
    move: Move
    key, on_user = "send", True
    by_sight = True

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        if not is_free(field, cast.square, unit) or cast.square == unit.square:
            return None
        metres = cast.talent.send
        near = (u for u in field.units.values() if u.side == unit.side and within(u.square, cast.square, metres))
        for friend in sorted(near, key=lambda each: (metres_squared(each.square, cast.square), each.id)):
            if friend.id != unit.id and _can_go(field, friend):
                reach = movement_range(field, friend, min(metres, gait_metres(field, friend, "walk")), hazards(field))
                if path := reach.path(cast.square):
                    return cls(cast, unit.id, friend.id, Move(path))
        return None

    def preview(self, field: BattleState) -> EffectPreview:
        friend = field.units[self.friend]
        return EffectPreview(self.key, friend, squares=(friend.square, *self.move.path))


def _can_go(field: BattleState, unit: Unit) -> bool:
    busy = unit.held or unit.off_guard or unit.get(WindingUp) or swimming(field, unit)
    return unit.able and movable(unit) and not busy
