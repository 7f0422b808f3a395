"""Tweens: move sprites smoothly to where the view already has them."""

import math
from collections import deque
from dataclasses import dataclass, field

from game.ui.board.animation.effects import lerp
from game.ui.board.animation.timing import SECONDS
from game.ui.board.animation_state import Pose

_DEGREES_A_SECOND = 900
_MAX_LAG = 3
"""Steps that a figure may trail by before it hurries."""
_MAX_STEP = 1.5


@dataclass
class _Tween:
    pose: Pose
    ahead: deque[Pose] = field(default_factory=deque)
    share: float = 0
    """Of the way from `pose` to the first pose ahead."""
    walked: float = 0
    """Squares before `pose`."""


def _turn(start: Pose, end: Pose) -> float:
    return (end.degrees - start.degrees + 180) % 360 - 180


def _seconds(start: Pose, end: Pose) -> float:
    distance = math.dist(start.at, end.at)
    walk = SECONDS["stride"] * (distance if distance <= _MAX_STEP else 1 + math.sqrt(distance))
    return max(walk or abs(_turn(start, end)) / _DEGREES_A_SECOND, 0.01)


class Tweens(dict[int, _Tween]):
    """The running tweens, by figure."""

    def send(self, id: int, start: Pose, *poses: Pose) -> None:
        """Queues poses for a figure. `start` counts only if it is not moving already."""
        self.setdefault(id, _Tween(start)).ahead.extend(poses)

    def advance(self, seconds: float) -> None:
        for id, tween in list(self.items()):
            left = seconds * max(1, len(tween.ahead) / _MAX_LAG)
            while tween.ahead:
                needed = _seconds(tween.pose, tween.ahead[0])
                tween.share += left / needed
                if tween.share < 1:
                    break
                tween.walked += math.dist(tween.pose.at, tween.ahead[0].at)
                left, tween.pose, tween.share = (tween.share - 1) * needed, tween.ahead.popleft(), 0
            else:
                del self[id]

    def poses(self) -> dict[int, Pose]:
        return {id: _between(tween.pose, tween.ahead[0], tween.share, tween.walked) for id, tween in self.items()}


def _between(start: Pose, end: Pose, share: float, walked: float = 0) -> Pose:
    distance = math.dist(start.at, end.at)
    leap = min(1.5, distance / 5) * math.sin(share * math.pi) if distance > _MAX_STEP else 0
    return Pose(
        lerp(start.at, end.at, share), start.degrees + _turn(start, end) * share, leap, walked + distance * share
    )
