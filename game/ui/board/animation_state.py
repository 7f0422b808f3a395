"""Animation state, drawn on top of a view: poses between squares, visual effects, and decals."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from game.grid.geometry import Square
from game.model.snapshots import Figure, Vehicle
from game.ui.board.camera import middle
from game.ui.theme import Point

if TYPE_CHECKING:
    from game.ui.board.pen import Pen

_MAX_DECAL_SQUARES = 600
MAX_DECAL_SPAN = 4


class Pose(NamedTuple):
    at: Point
    degrees: float
    """Clockwise from east."""
    lift: float = 0
    """Squares above the ground."""
    walked: float = 0
    """Squares since it set off, which time its steps."""


def pose_of(figure: Figure) -> Pose:
    size = figure.chassis.size if isinstance(figure, Vehicle) else 1
    return Pose(middle(figure.square, size), figure.position.facing * 45)


class Decal(NamedTuple):
    """A decal: a scorch or a tyre track."""

    drawing: str
    at: Point
    span: float
    degrees: int = 0


Decals = dict[Square, tuple[Decal, ...]]


@dataclass
class VisualEffect:
    """A timed effect. `draw` is given its progress, from 0 to 1."""

    draw: Callable[["Pen", float], None]
    seconds: float
    delay: float = 0
    age: float = 0

    @property
    def progress(self) -> float:
        return (self.age - self.delay) / self.seconds


GestureKind = Literal["shoot", "throw", "flinch", "fall"]


@dataclass(kw_only=True)
class Gesture(VisualEffect):
    """What a unit's body does for a while. The figure is drawn by it, so its own `draw` adds nothing."""

    unit: int
    kind: GestureKind
    degrees: float
    moment: float = 0
    """Seconds of turning and winding up, before the shot or throw."""


@dataclass
class AnimationState:
    poses: dict[int, Pose] = field(default_factory=dict)
    effects: list[VisualEffect] = field(default_factory=list)
    marks: Decals = field(default_factory=dict)
    clock: float = 0
    """Seconds of animation so far. Smoke and flames move by it, and so rest when nothing happens."""
    names: bool = False
    order_icons: bool = False

    @property
    def gestures(self) -> dict[int, Gesture]:
        """Each unit's latest."""
        return {effect.unit: effect for effect in self.effects if isinstance(effect, Gesture)}

    def add_decal(self, mark: Decal) -> None:
        square = int(mark.at[0]), int(mark.at[1])
        self.marks[square] = (*self.marks.pop(square, ())[-2:], mark)
        if len(self.marks) > _MAX_DECAL_SQUARES:
            del self.marks[next(iter(self.marks))]

    def age(self, seconds: float) -> None:
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.progress < 1]
