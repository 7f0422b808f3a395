"""Units take their goes one at a time, highest initiative first, and each order is played at once."""

from collections.abc import Sequence

from game.battle.systems import actions, driving, melee, reaction
from game.battle.turns.base import Slices, TurnSequence
from game.model.components import HeldShots, TurnState
from game.model.events import Group
from game.model.orders import Allowance, Cover, Order, Prompt, Watch
from game.tactics.legality.orders import action_cost


class ByUnit(TurnSequence):
    def _line_up(self, ranked: list[Group]) -> tuple[Group, ...]:
        melee.keep_holds(self.world)
        return tuple(Group(group.side, group.total, (id,)) for group in ranked for id in group.units)

    @property
    def _actor(self) -> int:
        return self.queue[self.place].units[0]

    def _next_prompt(self) -> Prompt | None:
        world = self.world
        if self.allowance is None and world.units[self._actor].up:
            self._open_go()
        unit = world.units[self._actor]
        if unit.able and self.allowance and self.allowance.actions > 0:
            self._show_watchers(unit.side)
            return Prompt(unit.side, (unit.id,), self.allowance, True, world.turn)
        self._close_go()
        return None

    def _show_watchers(self, side: int) -> None:
        """An enemy that has come into sight shows whether it is watching."""
        world, view = self.world, self.world.views[side]
        unknown = (enemy for enemy in view.enemies if enemy.id not in view.declared)
        known = (world.views[enemy.side].declared.get(enemy.id) for enemy in unknown)
        world.disclose([declared.order for declared in known if declared], side)

    def _open_go(self) -> None:
        world, unit = self.world, self.world.units[self._actor]
        world.drop(unit.id, HeldShots)
        world.amend(unit.id, TurnState, pace="still", effort="still")
        reaction.publish(world, Order(unit.id))
        self.allowance = world.book.allowance(unit.sheet)

    def _close_go(self) -> None:
        world, unit = self.world, self.world.units[self._actor]
        self.allowance = None
        if unit.up:
            world.amend(unit.id, TurnState, gone=True)
            if unit.readiness is None:
                reaction.publish(world, Order(unit.id))
        if unit.aboard and unit.at_wheel:
            driving.coast(world, unit.aboard.vehicle)

    def _take(self, orders: Sequence[Order]) -> Slices:
        world, left = self.world, self.allowance
        if left is None or not orders or orders[0] == Order(self._actor):
            self.allowance = Allowance(0, 0, fresh=False)
            return
        order = orders[0]
        effort = action_cost(world, order)
        done = actions.move(world, order)
        yield
        if done:
            actions.face(world, order)
        if order.action and not (done and actions.act(world, order.unit, order.action)):
            # An action that an interrupted move has made impossible is not paid for.
            effort = effort._replace(action=None) if order.move else effort
        elif isinstance(order.action, Watch | Cover):
            reaction.publish(world, Order(order.unit, action=order.action))
        self.allowance = world.book.spend(left, effort)
        self._ends(turn_over=False)

    def _finish_turn(self) -> Slices:
        driving.coast_all(self.world)
        yield
