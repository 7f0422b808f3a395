"""The base class of order tools. A tool gives, describes, draws and previews one kind of order."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pygame import Vector2

from game.grid.geometry import Square, neighbours
from game.language import mark, proper, tr, trc
from game.model.orders import Action, Board, Cover, IllegalOrder, Move, Movement, Order, Strike
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.combat.shots import targetable
from game.tactics.forecast import aim_square
from game.tactics.legality.orders import action_cost
from game.tactics.line_of_sight import occupied_squares
from game.tactics.movement.walking import gait_metres, movement_range, plan_move
from game.tactics.status import reaches
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.journeys import Leg, Planner
from game.ui.play.preview.readout import Readout
from game.ui.theme import INK, Colour, Point
from game.words.figures import figure_name

OptionT = TypeVar("OptionT")
PartT = TypeVar("PartT")


class Priority(IntEnum):
    """Priority for a place on the action bar, highest first. Every tool is also listed under More."""

    CHIEF = 0
    USUAL = 1
    MINOR = 2
    RARE = 3
    """On the bar only while it is armed."""


@dataclass(frozen=True)
class Setting(Generic[OptionT]):
    key: str
    """The action in `assets/ui/keys/play.toml` that changes it."""
    label: str
    options: Mapping[OptionT, str]
    """The first is the default. A setting with only one option is not shown."""
    tip: str


@dataclass(frozen=True)
class DrawContext:
    """The context for drawing an order: the battle `now`, and `then`, when all have moved."""

    pen: Pen
    now: View
    then: View
    unit: int
    colour: Colour

    def start(self) -> Point:
        return figure_centre(self.now, self.now.units[self.unit])

    def end(self) -> Point:
        return figure_centre(self.then, self.then.units[self.unit])

    def arrow(self, points: Sequence[Point], width: float, dashed: bool = False, short: float = 0.5) -> None:
        """An arrow from the edge of the figure at the first point. A solid one has a dark rim for contrast."""
        if len(points) > 1:
            start = Vector2(points[0]).move_towards(points[1], 0.45)
            trimmed = [(start.x, start.y), *points[1:]]
            if not dashed:
                self.pen.line(trimmed[:-1], INK, width + 2)
            self.pen.arrow(trimmed, self.colour, width, dashed, short)

    def target(self, id: int | None) -> Point | None:
        figure = None if id is None else self.then.figure(id)
        return figure_centre(self.then, figure) if figure else None


def figure_centre(view: View, figure: Figure) -> Point:
    return middle(figure.square, view.size_of(figure))


class OrderTool(Generic[PartT]):
    """A tool is rebuilt whenever the draft or a setting changes, so it may cache its results."""

    name: ClassVar[str]
    """Its action in `assets/ui/keys/play.toml`, if it has a key."""
    label = ""
    tip = ""
    hint = ""
    """What a click does. A tool with no hint needs no square, and gives its order at once."""
    confirms = False
    """Though it has no hint, a first press only arms it, so that its preview is seen."""
    pin_hint = ""
    """What `{key}` adds to `pins`; empty if it takes none."""
    kinds: ClassVar[Sequence[type]] = ()
    """The types of move and action that it describes, draws and previews."""
    about: ClassVar[Literal["move", "facing", "action", "retreat"]] = "action"
    urge = 0
    """Click priority: with no tool armed, the highest of those that claim a square gets the click."""
    lacking = mark("It cannot do that now.")
    """Why it is unusable when it has no `candidates`; and `unequipped`, when it has no `means`."""
    unequipped = mark("It has nothing to do that with.")
    standing = Priority.USUAL

    def __init__(self, draft: OrderDraft, unit: int) -> None:
        self.draft, self.view, self.id = draft, draft.view, unit
        self.chosen: dict[str, object] = {}
        self.pins: list[Square] = []
        self.planner = Planner(draft)
        self.label, self.tip, self.hint = trc("order", self.label), tr(self.tip), tr(self.hint)
        self.long_label = ""
        """It names the target, for when another tool has the same label."""

    @classmethod
    def own_part(cls, order: Order) -> Movement | Action | None:
        """The move or action that the tool sets in an order."""
        return {"move": order.move, "facing": None, "action": order.action, "retreat": order.retreat}[cls.about]

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        return [cls(draft, unit)]

    @property
    def identity(self) -> object:
        """What it has in common with the tool that takes its place when the draft changes."""
        return type(self)

    # Giving the order

    def settings(self) -> list[Setting[Any]]:
        return []

    def propose(self, square: Square) -> Order:
        """The order for a click here, legal or not. Raises IllegalOrder if the click makes no sense."""
        raise NotImplementedError

    def legs(self, square: Square) -> list[Leg]:
        """This turn's part of the journey that a click here begins, if it begins one."""
        return []

    def means(self) -> Collection[str]:
        """The equipment that its `weapon` setting offers: weapons, items or pieces of music."""
        return [""]

    def candidates(self) -> Iterable[Square]:
        """Sample squares, tried to learn whether the tool is usable now."""
        return [self.unit.square]

    def claims(self, square: Square) -> bool:
        """Whether a click here uses this tool when none is armed."""
        return False

    def underlay(self, pen: Pen) -> None:
        """Draws its range on the ground."""

    def targets(self) -> list[Square]:
        """What the keyboard cycles through, best first."""
        return []

    # Showing an order, which may be the enemy's

    @staticmethod
    def words(view: View, part: PartT) -> str:
        raise NotImplementedError

    @classmethod
    def brief_words(cls, view: View, part: PartT) -> str:
        """Without its target, for where room is short."""
        return trc("order", cls.label) if cls.label and cls.about == "action" else cls.words(view, part)

    @staticmethod
    def sketch(on: DrawContext, part: PartT) -> None:
        """Draws the order on the board."""

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: PartT) -> Readout:
        """The order's readout."""
        return Readout(cls.words(draft.view, part), tr(cls.tip))

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: PartT) -> list[str]:
        """The readout's warnings. Every order is asked at a commit, so a slow tool overrides this."""
        return cls.appraise(draft, order, part).warnings

    # For all tools

    @cached_property
    def field(self) -> View:
        """A forecast of the battle after all moves, this unit's own included."""
        return self.draft.after_order(self.draft.base_order(self.id))

    @property
    def unit(self) -> Unit:
        return self.field.units[self.id]

    @cached_property
    def obstacle(self) -> str:
        """Why the tool is unusable now; empty if it is usable. It ignores settings, so that none can hide it."""
        means = self.means()
        if not means:
            return f"{proper(self.unit.sheet.name)}: {tr(self.unequipped)}"
        if len(means) == 1 and not self.chosen:
            return self._first_refusal()
        reasons = []
        for name in means:
            twin = type(self)(self.draft, self.id)
            twin.chosen = {"weapon": name}
            reasons.append(twin._first_refusal())
        return reasons[0] if all(reasons) else ""

    @property
    def lack(self) -> str:
        return f"{proper(self.unit.sheet.name)}: {tr(self.lacking)}"

    def _first_refusal(self) -> str:
        first = ""
        for square in self.candidates():
            if not (refusal := self.refusal(square)):
                return ""
            first = first or refusal
        return first or self.lack

    def order_at(self, square: Square) -> Order:
        """The legal order for a click here. Raises IllegalOrder if there is none."""
        order = self.propose(square)
        self.draft.check(order)
        return order

    def refusal(self, square: Square) -> str:
        try:
            self.order_at(square)
        except IllegalOrder as refused:
            return str(refused)
        return ""

    def value(self, setting: Setting[OptionT]) -> OptionT:
        """A setting's current value. Raises IllegalOrder if it has no options."""
        if not setting.options:
            raise IllegalOrder(f"{proper(self.unit.sheet.name)}: {tr(self.unequipped)}")
        chosen = self.chosen.get(setting.key, self)
        return next((value for value in setting.options if value == chosen), next(iter(setting.options)))

    def with_action(self, action: Action | None) -> Order:
        """The unit's order with this action. One that is done standing still takes the place of its move too."""
        order = replace(self.draft.base_order(self.id), action=action)
        if isinstance(action, Cover) or action_cost(self.view, order).action == "whole":
            order = replace(order, move=None, retreat=None)
        elif isinstance(action, Board | Strike):
            order = replace(order, retreat=None)
        return order if aim_square(self.field, order) is None else replace(order, facing=None)

    def moves_to(self, squares: Iterable[Square]) -> Iterator[Move]:
        """A move to each of these squares that is free and within a run, the nearest first."""
        field, unit = self.draft.forecast(self.id), self.view.units[self.id]
        reach = movement_range(field, unit, gait_metres(field, unit, "run"))
        for _, square in sorted((metres, s) for s in squares if (metres := reach.metres(s)) and not field.occupant(s)):
            with suppress(IllegalOrder):
                yield plan_move(field, unit, square)

    def approach(self, target: Figure) -> Move | None:
        """The shortest move that brings a figure within reach. Raises IllegalOrder if a run is not enough."""
        field, unit = self.draft.forecast(self.id), self.view.units[self.id]
        if reaches(field, unit, target):
            return None
        body = occupied_squares(field, target)
        beside = [s for own in body for s in neighbours(own) if field.terrain.in_reach(s, own)]
        if move := next(self.moves_to(beside), None):
            return move
        raise IllegalOrder(
            tr(
                "{name} cannot reach {other} this turn.",
                name=proper(unit.sheet.name),
                other=figure_name(field, target.id),
            )
        )

    def keep_action(self, order: Order) -> Order:
        return self.draft.with_kept_action(order)

    def enemy_squares(self) -> list[Square]:
        """Where enemies are drawn, nearest first."""
        (x, y), squares = self.unit.square, dict.fromkeys(enemy.square for enemy in self.view.enemies)
        return sorted(squares, key=lambda square: (square[0] - x) ** 2 + (square[1] - y) ** 2)

    def unconscious_squares(self) -> list[Square]:
        """Where enemies lie unconscious. They are attacked only with a tool that was picked for it."""
        fallen = (unit for unit in self.view.units.values() if unit.unconscious)
        return [unit.square for unit in fallen if self.view.hostile(unit.side, self.unit.side)]

    def legal_squares(self, squares: Iterable[Square]) -> list[Square]:
        return [square for square in squares if not self.refusal(square)]

    def targets_at(self, square: Square) -> list[Figure]:
        """The targets on a square, as they will stand: a unit, or a vehicle and its exposed crew."""
        figure = self.draft.figure_at(square)
        if figure is None:
            fallen = (unit for unit in self.field.units.values() if unit.unconscious and unit.square == square)
            if enemies := [unit for unit in fallen if self.view.hostile(unit.side, self.unit.side)]:
                return [enemies[0]]
            raise IllegalOrder(tr("Pick an enemy."))
        crew = [unit for unit in self.field.crew(figure.id) if targetable(self.field, unit)]
        return [self.field.figure(figure.id) or figure, *crew]

    @property
    def seat(self) -> Setting[int | None]:
        riders = [unit for unit in self.view.enemies if unit.aboard and targetable(self.view, unit)]
        seats = sorted({unit.aboard.seat for unit in riders if unit.aboard})
        options: dict[int | None, str] = {None: tr("best mark")}
        if seats:
            options[-1] = tr("vehicle")
            options.update((seat, tr("seat {seat}", seat=seat + 1) if seat else tr("driver")) for seat in seats)
        return Setting("seat", tr("At"), options, tr("What to aim at when you pick a vehicle with crew in open seats."))

    def filter_by_seat(self, marks: list[Figure]) -> list[Figure]:
        """Filters a vehicle and its crew by the `seat` setting."""
        seat = self.value(self.seat)
        return [m for m in marks if seat == (m.aboard.seat if isinstance(m, Unit) and m.aboard else -1)] or marks


def order_parts(order: Order) -> list[Movement | Action]:
    return [part for part in (order.move, order.action) if part]
