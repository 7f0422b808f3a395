"""Figures on their way to where the view already has them."""

import math
from collections import deque
from dataclasses import dataclass, field

from game.ui.board.animation.effects import lerp
from game.ui.board.animation.timing import SECONDS
from game.ui.board.animation_state import Pose

_DEGREES_A_SECOND = 900
_MOST_LAG = 3
"""Steps that a figure may trail by before it hurries."""
_LONGEST_STEP = 1.5


@dataclass
class _Tween:
    pose: Pose
    ahead: deque[Pose] = field(default_factory=deque)
    share: float = 0
    """Of the way from `pose` to the first pose ahead."""


def _turn(start: Pose, end: Pose) -> float:
    return (end.degrees - start.degrees + 180) % 360 - 180


def _seconds(start: Pose, end: Pose) -> float:
    distance = math.dist(start.at, end.at)
    walk = SECONDS["stride"] * (distance if distance <= _LONGEST_STEP else 1 + math.sqrt(distance))
    return max(walk or abs(_turn(start, end)) / _DEGREES_A_SECOND, 0.01)


class Tweens:
    def __init__(self) -> None:
        self._walkers: dict[int, _Tween] = {}

    def __bool__(self) -> bool:
        return bool(self._walkers)

    def __contains__(self, id: int) -> bool:
        return id in self._walkers

    def clear(self) -> None:
        self._walkers.clear()

    def send(self, id: int, start: Pose, *poses: Pose) -> None:
        """`start` counts only for a figure that is not on its way already."""
        self._walkers.setdefault(id, _Tween(start)).ahead.extend(poses)

    def advance(self, seconds: float) -> None:
        for id, walker in list(self._walkers.items()):
            left = seconds * max(1, len(walker.ahead) / _MOST_LAG)
            while walker.ahead:
                needed = _seconds(walker.pose, walker.ahead[0])
                walker.share += left / needed
                if walker.share < 1:
                    break
                left, walker.pose, walker.share = (walker.share - 1) * needed, walker.ahead.popleft(), 0
            else:
                del self._walkers[id]

    def poses(self) -> dict[int, Pose]:
        return {id: _between(walker.pose, walker.ahead[0], walker.share) for id, walker in self._walkers.items()}


def _between(start: Pose, end: Pose, share: float) -> Pose:
    distance = math.dist(start.at, end.at)
    leap = min(1.5, distance / 5) * math.sin(share * math.pi) if distance > _LONGEST_STEP else 0
    return Pose(lerp(start.at, end.at, share), start.degrees + _turn(start, end) * share, leap)
