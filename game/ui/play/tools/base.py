"""A tool is all that the screen knows of one kind of order: how it is given, worded, drawn and weighed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pygame import Vector2

from game.grid.geometry import Square
from game.model.orders import Action, Cover, IllegalOrder, Movement, Order, Reload, Watch
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.combat.shots import targetable
from game.tactics.forecast import aim_square
from game.tactics.legality.choices import standing_order
from game.tactics.legality.orders import action_cost
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import Draft
from game.ui.play.preview.readout import Readout
from game.ui.theme import INK, Colour, Point

Value = TypeVar("Value")
Part = TypeVar("Part")


class Standing(IntEnum):
    """How hard a tool holds its place on the action bar. All are under More."""

    CHIEF = 0
    USUAL = 1
    MINOR = 2
    RARE = 3
    """On the bar only while it is in hand."""


@dataclass(frozen=True)
class Setting(Generic[Value]):
    key: str
    """The action in `assets/ui/keys/play.toml` that changes it."""
    label: str
    options: Mapping[Value, str]
    """The first is the usual one. With no more than that, the setting is not shown."""
    tip: str


@dataclass(frozen=True)
class Sketch:
    """Where an order is being drawn: on the field as it is, and as it will be when all have moved."""

    pen: Pen
    now: View
    then: View
    unit: int
    colour: Colour

    def start(self) -> Point:
        return point_of(self.now, self.now.units[self.unit])

    def end(self) -> Point:
        return point_of(self.then, self.then.units[self.unit])

    def arrow(self, points: Sequence[Point], width: float, dashed: bool = False, short: float = 0.5) -> None:
        """From the edge of the figure at the first point. A solid one has a dark rim, to show on any ground."""
        if len(points) > 1:
            start = Vector2(points[0]).move_towards(points[1], 0.45)
            trimmed = [(start.x, start.y), *points[1:]]
            if not dashed:
                self.pen.line(trimmed[:-1], INK, width + 2)
            self.pen.arrow(trimmed, self.colour, width, dashed, short)

    def target(self, id: int | None) -> Point | None:
        figure = None if id is None else self.then.figure(id)
        return point_of(self.then, figure) if figure else None


def point_of(view: View, figure: Figure) -> Point:
    return middle(figure.square, view.size_of(figure))


class Tool(Generic[Part]):
    """A tool lasts until the draft or a setting changes, so it may remember what it has worked out."""

    name: ClassVar[str]
    """Its action in `assets/ui/keys/play.toml`."""
    label: str
    tip: str
    hint = ""
    """What a click does. A tool with no hint needs no square, and gives its order at once."""
    pin_hint = ""
    """What the squares in `pins` are for; empty if it takes none."""
    kinds: ClassVar[Sequence[type]] = ()
    """The moves and actions that it words, sketches and appraises."""
    about: ClassVar[Literal["move", "facing", "action"]] = "action"
    urge = 0
    """With no tool in hand, a click goes to the most urgent of those that claim its square."""
    lacking = "It cannot do that now."
    """Why it is of no use when it has no `candidates`; and `unequipped`, when it has no `means`."""
    unequipped = "It has nothing to do that with."
    standing = Standing.USUAL

    def __init__(self, draft: Draft, unit: int) -> None:
        self.draft, self.view, self.id = draft, draft.view, unit
        self.chosen: dict[str, object] = {}
        self.pins: list[Square] = []

    @classmethod
    def own_part(cls, order: Order) -> Movement | Action | None:
        """The part of its order that the tool is about."""
        return {"move": order.move, "facing": None, "action": order.action}[cls.about]

    @classmethod
    def offered(cls, draft: Draft, unit: int) -> list[Self]:
        return [cls(draft, unit)]

    # Giving the order

    def settings(self) -> list[Setting[Any]]:
        return []

    def propose(self, square: Square) -> Order:
        """The order for a click here, legal or not. Raises IllegalOrder if the click makes no sense."""
        raise NotImplementedError

    def means(self) -> Collection[str]:
        """The weapons, items or pieces that its `weapon` setting offers."""
        return [""]

    def candidates(self) -> Iterable[Square]:
        """Squares worth trying, to learn whether the tool is of any use now."""
        return [self.unit.square]

    def claims(self, square: Square) -> bool:
        return False

    def underlay(self, pen: Pen) -> None:
        """Shows on the ground where it can be used."""

    def targets(self) -> list[Square]:
        """What the keyboard cycles through, best first."""
        return []

    # Showing an order, which may be the enemy's

    @staticmethod
    def words(view: View, part: Part) -> str:
        raise NotImplementedError

    @staticmethod
    def sketch(on: Sketch, part: Part) -> None:
        """Draws it on the board."""

    @classmethod
    def appraise(cls, draft: Draft, order: Order, part: Part) -> Readout:
        return Readout(cls.words(draft.view, part), cls.tip)

    @classmethod
    def warnings(cls, draft: Draft, order: Order, part: Part) -> list[str]:
        """The appraisal's warnings. They are asked of every order at a commit, so a costly tool has a short cut."""
        return cls.appraise(draft, order, part).warnings

    # For all tools

    @cached_property
    def field(self) -> View:
        """After all moves, this unit's own included."""
        return self.draft.after(self.draft.kept(self.id))

    @property
    def unit(self) -> Unit:
        return self.field.units[self.id]

    @cached_property
    def obstacle(self) -> str:
        """Why it is of no use now; empty if it is. Settings play no part, so that none can take the tool away."""
        means = self.means()
        if not means:
            return f"{self.unit.sheet.name}: {self.unequipped}"
        if len(means) == 1 and not self.chosen:
            return self._first_refusal()
        reasons = []
        for name in means:
            twin = type(self)(self.draft, self.id)
            twin.chosen = {"weapon": name}
            reasons.append(twin._first_refusal())
        return reasons[0] if all(reasons) else ""

    def _first_refusal(self) -> str:
        first = ""
        for square in self.candidates():
            if not (refusal := self.refusal(square)):
                return ""
            first = first or refusal
        return first or f"{self.unit.sheet.name}: {self.lacking}"

    def order_at(self, square: Square) -> Order:
        """Raises IllegalOrder unless there is a legal one."""
        order = self.propose(square)
        self.draft.check(order)
        return order

    def refusal(self, square: Square) -> str:
        try:
            self.order_at(square)
        except IllegalOrder as refused:
            return str(refused)
        return ""

    def pick(self, setting: Setting[Value]) -> Value:
        """Raises IllegalOrder if there is nothing to choose from."""
        if not setting.options:
            raise IllegalOrder(f"{self.unit.sheet.name}: {self.unequipped}")
        chosen = self.chosen.get(setting.key, self)
        return next((value for value in setting.options if value == chosen), next(iter(setting.options)))

    def acting(self, action: Action | None) -> Order:
        """The unit's order with this action. One that is done standing still takes the place of its move too."""
        order = replace(self.draft.kept(self.id), action=action)
        if isinstance(action, Cover) or action_cost(self.view, order).action == "whole":
            order = replace(order, move=None)
        return order if aim_square(self.field, order) is None else replace(order, facing=None)

    def moving(self, order: Order) -> Order:
        """Where sides declare, a move keeps the unit's action if it can, and else leaves it firing at will."""
        if not self.draft.entry.merges_orders:
            return order
        old, field = self.draft.order_of(self.id), self.draft.after(order)
        if old and old.action is None and action_cost(self.view, old).gait not in ("sprint", "drive"):
            return order
        usual = standing_order(field, field.units[self.id]).action
        for action in filter(None, (old.action if old else None, usual if isinstance(usual, Watch | Reload) else None)):
            wished = replace(order, action=action)
            wished = wished if aim_square(field, wished) is None else replace(wished, facing=None)
            if not self.draft.refusal(wished):
                return wished
        return order

    def enemy_squares(self) -> list[Square]:
        """Where enemies are drawn, nearest first."""
        (x, y), squares = self.unit.square, dict.fromkeys(enemy.square for enemy in self.view.enemies)
        return sorted(squares, key=lambda square: (square[0] - x) ** 2 + (square[1] - y) ** 2)

    def accepted(self, squares: Iterable[Square]) -> list[Square]:
        return [square for square in squares if not self.refusal(square)]

    def marks_at(self, square: Square) -> list[Figure]:
        """What can be attacked there, as it will stand: a unit, or a vehicle and its exposed crew."""
        figure = self.draft.figure_at(square)
        if figure is None:
            raise IllegalOrder("Pick an enemy.")
        crew = [unit for unit in self.field.crew(figure.id) if targetable(self.field, unit)]
        return [self.field.figure(figure.id) or figure, *crew]

    @property
    def seat(self) -> Setting[int | None]:
        riders = [unit for unit in self.view.enemies if unit.aboard and targetable(self.view, unit)]
        seats = sorted({unit.aboard.seat for unit in riders if unit.aboard})
        options: dict[int | None, str] = {None: "best mark"}
        if seats:
            options[-1] = "vehicle"
            options.update((seat, f"seat {seat + 1}" if seat else "driver") for seat in seats)
        return Setting("seat", "At", options, "What to aim at when you pick a vehicle with crew in open seats.")

    def seated(self, marks: list[Figure]) -> list[Figure]:
        """Those of a vehicle and its crew that the `seat` setting leaves."""
        seat = self.pick(self.seat)
        return [m for m in marks if seat == (m.aboard.seat if isinstance(m, Unit) and m.aboard else -1)] or marks


def parts_of(order: Order) -> list[Movement | Action]:
    return [part for part in (order.move, order.action) if part]
