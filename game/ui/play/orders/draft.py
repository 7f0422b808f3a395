"""The order draft: the orders for one prompt, until they are committed. It only ever holds legal orders."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.grid.geometry import Region, Square, steps_apart
from game.language import tr
from game.model.components import Charge
from game.model.orders import Drive, IllegalOrder, Move, Movement, Order, Prompt, Reload, Spring, Strike, Watch
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.explosives import blast_areas
from game.tactics.forecast import aim_square, apply_movement, declared_orders, is_pin
from game.tactics.ground import ordered_fuel_area
from game.tactics.legality.choices import standing_order
from game.tactics.legality.orders import action_cost, check_orders, in_movement_order
from game.tactics.line_of_sight import side_field_of_view
from game.tactics.movement.walking import move_path
from game.tactics.preview.air import suffocates
from game.tactics.preview.area_threats import AreaThreats
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.danger import StepDanger, Threat, path_danger, retreat_danger, threats
from game.tactics.preview.declared_moves import DeclaredMoves, answers_of
from game.tactics.preview.enemy_reach import EnemyReach, enemy_reaches
from game.tactics.preview.incoming import IncomingFire
from game.tactics.preview.turn_odds import TurnOdds
from game.ui.play.orders.entry import order_entry
from game.words.figures import figure_name

_NEAR = 2


class OrderDraft:
    def __init__(self, view: View, prompt: Prompt) -> None:
        self.view, self.prompt, self.entry = view, prompt, order_entry(view)
        self.orders: list[Order] = []
        """In the order of movement."""
        self._history: list[list[Order]] = []
        self._dangers: dict[tuple[int, Movement | Order, tuple[Order, ...]], list[StepDanger]] = {}
        self._pins: list[Order] | None = None
        self._forecasts: dict[Order | int | None, View] = {}
        self._attacks: dict[Order, AttackPreview] = {}
        self._turn_odds: TurnOdds | None = None
        self._incoming: dict[Order | None, IncomingFire] = {}
        self._declared: dict[tuple[Order, ...], DeclaredMoves] = {}
        self.fire_settings: dict[Order, list[Any]] = {}
        """Kept for `fire_settings`, until the draft changes."""
        self.area_threats = AreaThreats(view)
        self._legal: Order | None = None
        """The last order that passed its check: a tool often asks twice."""

    @cached_property
    def threats(self) -> list[Threat]:
        return threats(self.view)

    @cached_property
    def reaches(self) -> list[EnemyReach]:
        return enemy_reaches(self.view)

    @cached_property
    def seen(self) -> Region:
        return side_field_of_view(self.view)

    @cached_property
    def blast_zone(self) -> Region:
        """The blast areas of known live charges that may do harm at the end of this turn."""
        view, region = self.view, 0
        for marker in view.markers.values():
            if isinstance(charge := marker.thing, Charge) and (marker.fuse is None or marker.fuse.turn <= view.turn):
                explosive = view.catalogue.explosives[charge.item]
                harmful = explosive.effect or explosive.under(view.rules).harms
                region |= blast_areas(view, charge, marker.square)[0] if harmful else 0
        for declared in view.declared.values():
            region |= ordered_fuel_area(view, declared.order.action)
        return region

    @cached_property
    def standing_orders(self) -> dict[int, Order]:
        """What each unit does if it is given no order."""
        return self.entry.standing_orders(self.view, self.prompt)

    @property
    def unordered(self) -> list[int]:
        ordered = {order.unit for order in self.orders}
        return [id for id in self.prompt.units if id not in ordered]

    @property
    def idle(self) -> list[int]:
        """The units with no order, less those that go on with something by themselves, such as a pin."""
        actions = {id: order.action for id, order in self.standing_orders.items()}
        return [id for id in self.unordered if isinstance(actions.get(id), Watch | None)]

    @property
    def effective_orders(self) -> list[Order]:
        """The drafted orders and the standing ones: what committing now would make each unit do."""
        defaults = [self.standing_orders[id] for id in self.unordered if id in self.standing_orders]
        return [self.entry.as_played(self.view, order) for order in self.orders] + defaults

    @property
    def movers(self) -> list[int]:
        return [order.unit for order in self.orders if order.move]

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def order_of(self, unit: int) -> Order | None:
        return next((order for order in self.orders if order.unit == unit), None)

    def base_order(self, unit: int) -> Order:
        """The order that a new move or action is added to."""
        return (self.order_of(unit) if self.entry.merges_orders else None) or Order(unit)

    def forecast(self, without: int | None = None) -> View:
        """A forecast of the battle after all known moves, or all but one unit's."""
        if without not in self._forecasts:
            self._forecasts[without] = self._after([o for o in self.effective_orders if o.unit != without])
        return self._forecasts[without]

    def _declared_moves(self, orders: Sequence[Order]) -> DeclaredMoves:
        """Few edits change these, so they outlast the other forecasts."""
        if (answers := answers_of(orders)) not in self._declared:
            self._declared[answers] = DeclaredMoves(self.view, answers)
        return self._declared[answers]

    def _after(self, orders: Sequence[Order]) -> View:
        field = self._declared_moves(orders).after.copy()
        for order in orders:
            apply_movement(field, order)
        return field

    def after_order(self, order: Order) -> View:
        """A forecast of the battle at the moment of this order's action."""
        if order not in self._forecasts:
            if isinstance(order.action, Strike):  # It may pin an enemy who meant to move.
                others = [other for other in self.effective_orders if other.unit != order.unit]
                field = self._after([*others, order])
            else:
                field = self.forecast(order.unit).copy()
                apply_movement(field, self.entry.as_played(field, order))
            self._forecasts[order] = field
        return self._forecasts[order]

    def attack_preview(self, order: Order) -> AttackPreview:
        """The rolls that the order would make, if it took its place in the draft."""
        if order not in self._attacks:
            drafted = self._insert(order, self.orders)
            rest = [other for other in self.effective_orders[len(self.orders) :] if other.unit != order.unit]
            orders = [other if other is order else self.entry.as_played(self.view, other) for other in drafted]
            orders += rest
            moved, declared = self.after_order(order), self._declared_moves(orders)
            self._attacks[order] = AttackPreview(self.view, orders, order, moved, declared)
        return self._attacks[order]

    @property
    def turn_odds(self) -> TurnOdds:
        self._turn_odds = self._turn_odds or TurnOdds(self.view, self.threats, self.attack_preview)
        return self._turn_odds

    def incoming_fire(self, wished: Order | None = None) -> IncomingFire:
        """The known attacks on the side, with the draft as it is or with one more order."""
        if wished not in self._incoming:
            orders = self.attack_preview(wished).orders if wished else self.effective_orders
            field = self.after_order(wished) if wished else self.forecast()
            fire = IncomingFire(self.view, self.threats, orders, field, self.attack_preview)
            if wished:
                fire.reuse(self.incoming_fire(), wished.unit)
            self._incoming[wished] = fire
        return self._incoming[wished]

    def actor(self, order: Order) -> tuple[View, Unit]:
        """`after_order`, and the order's unit in it."""
        field = self.after_order(order)
        return field, field.units[order.unit]

    def figure_at(self, square: Square) -> Figure | None:
        """What is drawn on a square: a figure, or the outline of an enemy that is known to be going there."""
        if here := self.view.occupant(square):
            return here
        coming = self.forecast().occupant(square)
        return self.view.figure(coming.id) if coming and self.is_enemy(coming) else None

    def is_enemy(self, figure: Figure | None) -> bool:
        """Whether it is an enemy unit, or a vehicle with one aboard."""
        if figure is None:
            return False
        units = [figure] if isinstance(figure, Unit) else self.view.crew(figure.id)
        return any(unit.up and self.view.hostile(unit.side, self.prompt.side) for unit in units)

    def danger(self, unit: int, move: Movement) -> list[StepDanger]:
        if (key := (unit, move, pins := self._friends_pins(unit))) not in self._dangers:
            self._dangers[key] = path_danger(self.view, self.view.units[unit], move, self.threats, pins)
        return self._dangers[key]

    def retreat_danger(self, order: Order) -> list[StepDanger]:
        if (key := (order.unit, order, pins := self._friends_pins(order.unit))) not in self._dangers:
            self._dangers[key] = retreat_danger(self.view, order, self.threats, pins)
        return self._dangers[key]

    def _friends_pins(self, unit: int) -> tuple[Order, ...]:
        if self._pins is None:
            self._pins = list(filter(is_pin, self.effective_orders))
        return tuple(order for order in self._pins if order.unit != unit)

    def suffocates(self, order: Order, square: Square) -> bool:
        """Whether the order's unit would end the turn there without air."""
        others = (other for other in self.effective_orders if other.unit != order.unit)
        return suffocates(self.view, [*declared_orders(self.view), *others, order], self.view.units[order.unit], square)

    def can_afford(self, order: Order) -> bool:
        try:
            rulebook_of(self.view).spend(self.prompt.allowance, action_cost(self.view, order))
        except IllegalOrder:
            return False
        return True

    def check(self, order: Order) -> None:
        """Raises IllegalOrder if the order could not be drafted. For speed it ignores distant units' orders."""
        if order != self._legal:
            near = self._units_affecting(order)
            orders = self._insert(order, [other for other in self.orders if other.unit in near])
            bare = [o if o is order or isinstance(o.action, Strike) else replace(o, action=None) for o in orders]
            self._drop_illegal(bare, order)
            self._legal = order

    def _units_affecting(self, order: Order) -> set[int]:
        """The units whose orders can affect this one: drivers, melee fighters, neighbours, and their blockers."""
        now, then, end = self.view.units, self.forecast().units, self.view.units[order.unit].square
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

    def with_kept_action(self, order: Order) -> Order:
        """Adds to a move the unit's drafted action if that is still legal, or else its default action."""
        if not self.entry.merges_orders:
            return order
        old, field = self.order_of(order.unit), self.after_order(order)
        if old and old.action is None and action_cost(self.view, old).gait not in ("sprint", "drive"):
            return order
        usual = standing_order(field, field.units[order.unit]).action
        for action in filter(None, (old.action if old else None, usual if isinstance(usual, Watch | Reload) else None)):
            wished = replace(order, action=action)
            wished = wished if aim_square(field, wished) is None else replace(wished, facing=None)
            if not self.refusal(wished):
                return wished
        return order

    def put(self, order: Order) -> list[str]:
        """Sets a unit's order. Returns why any others were dropped. Raises IllegalOrder, and changes nothing."""
        orders, lost = self._drop_illegal(self._insert(order, self.orders), order)
        self._apply_edit(orders)
        return lost

    def fill(self, wishes: Iterable[Order]) -> int:
        """Adds the legal orders for units that have none, as one undo step. Returns how many it added."""
        free = set(self.unordered)
        orders, _ = self._drop_illegal([*self.orders, *(wish for wish in wishes if wish.unit in free)])
        taken = sum(order.unit in free for order in orders)
        self._apply_edit(orders)
        return taken

    def put_all(self, wishes: Sequence[Order]) -> list[str]:
        """Sets several units' orders, as one undo step. Returns why any were dropped."""
        replaced = {wish.unit for wish in wishes}
        orders, lost = self._drop_illegal([*(order for order in self.orders if order.unit not in replaced), *wishes])
        self._apply_edit(orders)
        return lost

    def clear(self, unit: int) -> list[str]:
        orders, lost = self._drop_illegal([order for order in self.orders if order.unit != unit])
        self._apply_edit(orders)
        return lost

    def reorder(self, unit: int, way: int) -> None:
        """Lets a unit move one place earlier or later. Raises IllegalOrder."""
        movers = [place for place, order in enumerate(self.orders) if order.move]
        here = self.movers.index(unit) if unit in self.movers else None
        if here is None or not 0 <= here + way < len(movers):
            name = figure_name(self.view, unit)
            if here is None:
                raise IllegalOrder(tr("{name} has no move.", name=name))
            raise IllegalOrder(
                tr("{name} moves first already.", name=name) if way < 0 else tr("{name} moves last already.", name=name)
            )
        orders = list(self.orders)
        orders.insert(movers[here + way], orders.pop(movers[here]))
        check_orders(self.view, self.prompt, orders)
        self._apply_edit(orders)

    def undo(self) -> int | None:
        """Returns a unit whose order it changed."""
        before = self.orders
        self._set_orders(self._history.pop())
        return next((o.unit for o in (*before, *self.orders) if (o in before) != (o in self.orders)), None)

    def _insert(self, order: Order, others: list[Order]) -> list[Order]:
        """`others` with the order in its place. A new move goes last, unless a friend needs its square."""
        old = self.order_of(order.unit)
        if old and old.move == order.move:
            return [order if other is old else other for other in others]
        return in_movement_order(self.view, [*(other for other in others if other is not old), order])

    def _drop_illegal(self, wished: Sequence[Order], needed: Order | None = None) -> tuple[list[Order], list[str]]:
        """Drops each refused order's retreat, action and move in turn, until all are legal. Also returns why."""
        orders, lost = list(wished), {}
        while True:
            try:
                check_orders(self.view, self.prompt, orders, self._declared_moves(orders).after)
            except IllegalOrder as refused:
                broken = next((order for order in orders if order.unit == refused.unit), None)
                if broken is None or broken is needed:
                    raise
                lost[broken.unit] = str(refused)
                place = orders.index(broken)
                lesser = replace(broken, retreat=None) if broken.retreat else replace(broken, action=None)
                orders[place : place + 1] = [lesser] if lesser != broken and (lesser.move or lesser.action) else []
            else:
                return orders, list(lost.values())

    def _apply_edit(self, orders: list[Order]) -> None:
        if orders != self.orders:
            self._history.append(self.orders)
            self._set_orders(orders)

    def _set_orders(self, orders: list[Order]) -> None:
        self.orders, self._forecasts, self._attacks, self._legal = orders, {}, {}, None
        self.fire_settings, self._turn_odds, self._incoming, self._pins = {}, None, {}, None
