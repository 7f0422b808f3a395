"""The by-unit turn sequence: units go one at a time, highest initiative first, and each order is played at once."""

from collections.abc import Sequence

from game.battle.ecs.scheduler import Ticks
from game.battle.effects import held_fire, overwatch
from game.battle.requests import HoldsDue
from game.battle.turns.base import TurnSequence
from game.battle.turns.failures import check_action
from game.battle.turns.orders import act, coast, coast_all, face, move
from game.model.components import HeldShots, TurnState
from game.model.events import Group
from game.model.orders import Allowance, Cover, Order, Prompt, Watch
from game.model.stunts import ReadiedBlow
from game.rules.rulebook import ActionCost
from game.tactics.legality.orders import action_cost
from game.tactics.movement.jolts import Jolted


class ByUnit(TurnSequence):
    def _line_up(self, ranked: list[Group]) -> tuple[Group, ...]:
        return tuple(Group(group.side, group.total, (id,)) for group in ranked for id in group.units)

    def _before_orders(self) -> Ticks:
        return self._play(HoldsDue())

    @property
    def _actor(self) -> int:
        return self.queue[self.place].units[0]

    def _next_prompt(self) -> Prompt | None:
        world = self.world
        if self._actor not in world.units:
            self.allowance = None
            return None
        if self.allowance is None and world.units[self._actor].up:
            self._open_go()
        unit = world.units[self._actor]
        if unit.able and not unit.off_guard and self.allowance and self.allowance.actions > 0:
            self._forget_removed()
            self._show_watchers(unit.side)
            return Prompt(unit.side, (unit.id,), self.allowance, True, world.turn)
        self._close_go()
        return None

    def _pass(self) -> Ticks:
        return coast(self.world, self._actor)

    def _forget_removed(self) -> None:
        present = self.world.units
        if len(kept := [group for group in self.queue if group.units[0] in present]) < len(self.queue):
            self.place = sum(group.units[0] in present for group in self.queue[: self.place])
            self.queue = tuple(kept)

    def _show_watchers(self, side: int) -> None:
        """An enemy that has come into sight shows whether it is watching."""
        world, view = self.world, self.world.views[side]
        unknown = (enemy for enemy in view.enemies if enemy.id not in view.declared)
        known = (world.views[enemy.side].declared.get(enemy.id) for enemy in unknown)
        world.reveal_orders([declared.order for declared in known if declared], side)

    def _open_go(self) -> None:
        world, unit = self.world, self.world.units[self._actor]
        world.drop(unit.id, HeldShots)
        world.drop(unit.id, ReadiedBlow)
        world.update(unit.id, TurnState, pace="still", effort="still")
        overwatch.publish(world, Order(unit.id))
        self.allowance = world.rulebook.allowance(unit.sheet)
        jolted = unit.get(Jolted)
        for _ in range(min(jolted.actions, self.allowance.actions) if jolted else 0):
            world.tell_side("foiled", unit, "jolted")
            self.allowance = world.rulebook.spend(self.allowance, ActionCost(action="standard"))

    def _close_go(self) -> None:
        world, unit = self.world, self.world.units[self._actor]
        self.allowance = None
        world.drop(unit.id, Jolted)
        if unit.up:
            world.update(unit.id, TurnState, gone=True)
            if unit.readiness is None:
                overwatch.publish(world, Order(unit.id))

    def _take(self, orders: Sequence[Order]) -> Ticks:
        world, left = self.world, self.allowance
        if left is None or not orders or orders[0] == Order(self._actor):
            self.allowance = Allowance(0, 0, fresh=False)
            return
        order = orders[0]
        effort, began, side = action_cost(world, order), len(world.journal.entries), world.units[order.unit].side
        done = yield from move(world, order)
        if done and order.unit in world.units:
            face(world, order)
        since = len(world.journal.entries)
        if order.action:
            done = done and (yield from act(world, order.unit, order.action))
            check_action(world, order.unit, order.action, done, since)
        if order.action and not done:
            # An action that an interrupted move has made impossible is not paid for.
            effort = effort._replace(action=None) if order.move else effort
        elif isinstance(order.action, Watch | Cover):
            overwatch.publish(world, Order(order.unit, action=order.action))
        self.allowance = world.rulebook.spend(left, effort)
        watchers = (id for id in world.entities.having(HeldShots) if world.hostile(side, world.units[id].side))
        held_fire.report(world, watchers, began)
        yield from self._check_mission()
        self._ends(turn_over=False)

    def _finish_turn(self) -> Ticks:
        return coast_all(self.world)
