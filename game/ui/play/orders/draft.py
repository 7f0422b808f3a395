"""The answer to one prompt while it can still be changed. Whatever it holds is legal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from game.content.reference import figures
from game.grid.geometry import Region, Square, steps_apart
from game.model.components import Charge
from game.model.orders import Drive, IllegalOrder, Move, Movement, Order, Prompt, Spring, Strike
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.explosives import blast_areas
from game.tactics.forecast import apply_movement, forecast
from game.tactics.legality.orders import action_cost, check_orders, in_movement_order
from game.tactics.line_of_sight import side_field_of_view
from game.tactics.movement.walking import move_path
from game.tactics.preview.danger import StepDanger, Threat, path_danger, threats
from game.ui.play.orders.entry import order_entry

_NEAR = 2


class Draft:
    def __init__(self, view: View, prompt: Prompt) -> None:
        self.view, self.prompt, self.entry = view, prompt, order_entry(view)
        self.orders: list[Order] = []
        """In the order of movement."""
        self._history: list[list[Order]] = []
        self._dangers: dict[tuple[int, Movement], list[StepDanger]] = {}
        self._forecasts: dict[Order | int | None, View] = {}
        self._legal: Order | None = None
        """The last order that passed its check: a tool often asks twice."""

    @cached_property
    def threats(self) -> list[Threat]:
        return threats(self.view)

    @cached_property
    def seen(self) -> Region:
        return side_field_of_view(self.view)

    @cached_property
    def doomed(self) -> Region:
        """The blasts of known live charges that may do harm at the end of this turn."""
        view, region = self.view, 0
        for marker in view.markers.values():
            if isinstance(charge := marker.thing, Charge) and (marker.fuse is None or marker.fuse.turn <= view.turn):
                explosive = view.catalogue.explosives[charge.item]
                harmful = explosive.effect or figures(explosive, view.rules)
                region |= blast_areas(view, charge, marker.square)[0] if harmful else 0
        return region

    @cached_property
    def standing(self) -> dict[int, Order]:
        """What each unit does if it is told nothing."""
        return self.entry.standing_orders(self.view, self.prompt)

    @property
    def unordered(self) -> list[int]:
        ordered = {order.unit for order in self.orders}
        return [id for id in self.prompt.units if id not in ordered]

    @property
    def in_force(self) -> list[Order]:
        """What committing now would make each unit do."""
        defaults = [self.standing[id] for id in self.unordered if id in self.standing]
        return [self.entry.as_played(self.view, order) for order in self.orders] + defaults

    @property
    def movers(self) -> list[int]:
        return [order.unit for order in self.orders if order.move]

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def order_of(self, unit: int) -> Order | None:
        return next((order for order in self.orders if order.unit == unit), None)

    def kept(self, unit: int) -> Order:
        """What a new move or action is added to. Where orders are played at once, each stands alone."""
        return (self.order_of(unit) if self.entry.merges_orders else None) or Order(unit)

    def ahead(self, without: int | None = None) -> View:
        """The field after all known moves, or all but one unit's."""
        if without not in self._forecasts:
            self._forecasts[without] = forecast(self.view, (o for o in self.in_force if o.unit != without))
        return self._forecasts[without]

    def after(self, order: Order) -> View:
        """The field on which this order's action would take place."""
        if order not in self._forecasts:
            if isinstance(order.action, Strike):  # It may pin an enemy who meant to move.
                field = forecast(self.view, [*(other for other in self.in_force if other.unit != order.unit), order])
            else:
                field = self.ahead(order.unit).copy()
                apply_movement(field, self.entry.as_played(field, order))
            self._forecasts[order] = field
        return self._forecasts[order]

    def figure_at(self, square: Square) -> Figure | None:
        """What is drawn on a square: a figure, or the outline of an enemy that is known to be going there."""
        if here := self.view.occupant(square):
            return here
        coming = self.ahead().occupant(square)
        return self.view.figure(coming.id) if coming and self.hostile(coming) else None

    def hostile(self, figure: Figure | None) -> bool:
        """An enemy, or a vehicle with one aboard."""
        if figure is None:
            return False
        units = [figure] if isinstance(figure, Unit) else self.view.crew(figure.id)
        return any(unit.up and self.view.hostile(unit.side, self.prompt.side) for unit in units)

    def danger(self, unit: int, move: Movement) -> list[StepDanger]:
        if (unit, move) not in self._dangers:
            self._dangers[unit, move] = path_danger(self.view, self.view.units[unit], move, self.threats)
        return self._dangers[unit, move]

    def affords(self, order: Order) -> bool:
        try:
            rulebook_of(self.view).spend(self.prompt.allowance, action_cost(self.view, order))
        except IllegalOrder:
            return False
        return True

    def check(self, order: Order) -> None:
        """Raises IllegalOrder if the order could not be put in. It is quick, as it leaves out what is far away."""
        if order != self._legal:
            near = self._bearing_on(order)
            orders = self._with(order, [other for other in self.orders if other.unit in near])
            bare = [o if o is order or isinstance(o.action, Strike) else replace(o, action=None) for o in orders]
            self._settled(bare, order)
            self._legal = order

    def _bearing_on(self, order: Order) -> set[int]:
        """Drivers, fighters, those who start or end by this order's unit, and those whom any of them wait for."""
        now, then, end = self.view.units, self.ahead().units, self.view.units[order.unit].square
        if isinstance(order.move, Move | Spring):
            end = (end, *move_path(order.move))[-1]
        near = {order.unit}
        for other in self.orders:
            beside = min(steps_apart(end, where[other.unit].square) for where in (now, then)) <= _NEAR
            if beside or isinstance(other.move, Drive) or isinstance(other.action, Strike):
                near.add(other.unit)
        leaving = {now[unit].square: unit for unit in self.movers}
        while waited_for := {leaving[then[unit].square] for unit in near if then[unit].square in leaving} - near:
            near |= waited_for
        return near

    def refusal(self, order: Order) -> str:
        try:
            self.check(order)
        except IllegalOrder as refused:
            return str(refused)
        return ""

    def put(self, order: Order) -> list[str]:
        """Returns why any other orders had to go for it. Raises IllegalOrder, and then nothing has changed."""
        orders, lost = self._settled(self._with(order, self.orders), order)
        self._change(orders)
        return lost

    def fill(self, wishes: Iterable[Order]) -> int:
        """Adds those that are legal and for units with no order, as one step. Returns how many it took."""
        free = set(self.unordered)
        orders, _ = self._settled([*self.orders, *(wish for wish in wishes if wish.unit in free)])
        taken = sum(order.unit in free for order in orders)
        self._change(orders)
        return taken

    def clear(self, unit: int) -> list[str]:
        orders, lost = self._settled([order for order in self.orders if order.unit != unit])
        self._change(orders)
        return lost

    def reorder(self, unit: int, way: int) -> None:
        """Lets a unit move one place earlier or later. Raises IllegalOrder."""
        movers = [place for place, order in enumerate(self.orders) if order.move]
        here = self.movers.index(unit) if unit in self.movers else None
        if here is None or not 0 <= here + way < len(movers):
            state = "has no move" if here is None else "moves first already" if way < 0 else "moves last already"
            raise IllegalOrder(f"{self.view.name_of(unit)} {state}.")
        orders = list(self.orders)
        orders.insert(movers[here + way], orders.pop(movers[here]))
        check_orders(self.view, self.prompt, orders)
        self._change(orders)

    def undo(self) -> int | None:
        """Returns a unit whose order it changed."""
        before = self.orders
        self._become(self._history.pop())
        return next((o.unit for o in (*before, *self.orders) if (o in before) != (o in self.orders)), None)

    def _with(self, order: Order, others: list[Order]) -> list[Order]:
        """A new move goes last, unless a friend waits for it."""
        old = self.order_of(order.unit)
        if old and old.move == order.move:
            return [order if other is old else other for other in others]
        return in_movement_order(self.view, [*(other for other in others if other is not old), order])

    def _settled(self, wished: Sequence[Order], needed: Order | None = None) -> tuple[list[Order], list[str]]:
        """Takes from each refused order its action, and then the rest of it, until all are legal."""
        orders, lost = list(wished), {}
        while True:
            try:
                check_orders(self.view, self.prompt, orders)
            except IllegalOrder as refused:
                broken = next((order for order in orders if order.unit == refused.unit), None)
                if broken is None or broken is needed:
                    raise
                lost[broken.unit] = str(refused)
                place = orders.index(broken)
                orders[place : place + 1] = [replace(broken, action=None)] if broken.move and broken.action else []
            else:
                return orders, list(lost.values())

    def _change(self, orders: list[Order]) -> None:
        if orders != self.orders:
            self._history.append(self.orders)
            self._become(orders)

    def _become(self, orders: list[Order]) -> None:
        self.orders, self._forecasts, self._legal = orders, {}, None
