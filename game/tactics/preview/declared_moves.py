"""The declared moves, played out once for all the previews that need them, and the shots that they draw."""

from collections.abc import Iterable
from functools import cached_property

from game.model.components import HeldShots
from game.model.copying import replace
from game.model.orders import Move, Movement, Order, Strike
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.pinning import as_pinned_on
from game.tactics.combat.shots import watched_squares
from game.tactics.combat.weapons import GunOrder, held_shots_for, with_power
from game.tactics.forecast import (
    after_declared,
    before_movement,
    declared_steps,
    follow_order,
    foresee_pin,
    is_pin,
    open_doors,
    with_coasting,
)
from game.tactics.preview.cases import unseen_move
from game.tactics.preview.danger import StepDanger, Threat, fire_along


def answers_of(orders: Iterable[Order]) -> tuple[Order, ...]:
    """All of a side's orders that tell before it moves: blows, which may stop a declared move, and covering fire."""
    early = (order for order in orders if isinstance(order.action, Strike) or (is_pin(order) and not order.move))
    return tuple(Order(order.unit, action=order.action) for order in early)


class DeclaredMoves:
    """For one view, and `answers_of` the side's orders."""

    def __init__(self, view: View, answers: tuple[Order, ...] = ()) -> None:
        self._view, self._answers = view, answers
        self._shots: dict[tuple[Unit, GunOrder], list[StepDanger]] = {}

    @cached_property
    def after(self) -> View:
        """Copy it before changing it."""
        return after_declared(self._view, self._answers)

    @cached_property
    def _moves(self) -> list[tuple[View, Unit, Movement]]:
        """Each with the field as it begins."""
        view, found = self._view, []
        ahead, declared = before_movement(view, self._answers)
        for order, pins in declared_steps(view, declared):
            if pins:
                foresee_pin(ahead, order)
                continue
            mover, move = ahead.units[order.unit], with_coasting(ahead, order).move
            if isinstance(move, Move) and move.gait != "walk" and unseen_move(view, mover.id):
                # A run that leaves sight goes further than the part that is seen, so it is as quick as a dodge.
                move = replace(move, gait="dodge")
            if move:
                found.append((ahead.copy(), mover, move))
            open_doors(ahead, move.path if isinstance(move, Move) else ())
            follow_order(ahead, order)
        return found

    def passing_shots(self, shooter: Unit, action: GunOrder) -> list[StepDanger]:
        """The shots that an order would fire on the enemies' moves, which are played before the shooter's own.

        `shooter` is as it stands before its move, with its declared gait and facing.
        """
        if (shooter, action) not in self._shots:
            self._shots[shooter, action] = self._fire(shooter, action)
        return self._shots[shooter, action]

    def _fire(self, shooter: Unit, action: GunOrder) -> list[StepDanger]:
        view, steps = self._view, []
        watching = [Threat(with_power(view, shooter, action), held_shots_for(view, shooter, action), True)]
        for before, mover, move in self._moves:
            if view.hostile(shooter.side, mover.side) and _may_draw(view, shooter, watching[0].ready, mover, move):
                ahead = before.copy()
                ahead.units[shooter.id] = as_pinned_on(before, watching[0].unit)
                steps += fire_along(view, ahead, mover, move, watching, gunners=False)
        return steps


def _may_draw(view: View, shooter: Unit, ready: HeldShots, mover: Unit, move: Movement) -> bool:
    """A quick test that spares most moves a look at every step."""
    vehicle = view.vehicle_of(mover)
    marks = {vehicle.id, *(rider.id for rider in view.crew(vehicle.id))} if vehicle else {mover.id}
    wanted = any(not held.targets or marks.intersection(held.targets) for held in ready.shots)
    if not isinstance(move, Move):
        return wanted
    return wanted and bool(watched_squares(view.terrain, shooter.position, ready) & view.terrain.region(move.path))
