"""The by-side turn sequence: sides declare, lowest initiative first; then each moves and pins, and then all attack."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from game.battle.actions import melee, stunts, vehicles
from game.battle.ecs.scheduler import Ticks
from game.battle.effects import conditions, held_fire, weapons
from game.battle.requests import HoldsDue
from game.battle.turns.base import TurnSequence
from game.battle.turns.failures import check_action
from game.battle.turns.orders import act, coast, coast_all, face, move
from game.grid.geometry import Square
from game.model.components import DeclaredOrder, HeldShots, TurnLog, TurnState
from game.model.copying import replace
from game.model.events import Group
from game.model.orders import Allowance, Board, Cover, Fire, Move, Order, Prompt, Spring, Strike, Watch, Withdraw
from game.model.stunts import TimedBlow
from game.tactics.forecast import comes_first, is_pin, movement_steps, pinned_by
from game.tactics.legality.actions import driver_refusal
from game.tactics.legality.choices import standing_order
from game.tactics.movement.retreat import action_square
from game.tactics.movement.walking import move_path, paces


class BySide(TurnSequence):
    def _line_up(self, ranked: list[Group]) -> tuple[Group, ...]:
        for id, _ in self.world.entities.each(TurnState):
            if self.world.units[id].up:
                self.world.update(id, TurnState, pace="still", effort="still")
        return tuple(reversed(ranked))

    def _present(self, ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(id for id in ids if id in self.world.units)

    def _remaining(self, orders: list[Order]) -> Iterator[Order]:
        """A unit may be removed from the battle before its order is reached."""
        return (order for order in orders if order.unit in self.world.units)

    def _able(self) -> tuple[int, ...]:
        units = (self.world.units[id] for id in self.queue[self.place].units)
        return tuple(sorted(unit.id for unit in units if unit.able and not unit.off_guard))

    def _orders(self, groups: Iterable[Group]) -> list[Order]:
        """The declared orders of each group in turn, in its owner's order."""
        plans = dict(self.world.entities.each(DeclaredOrder))
        ranked = (sorted((plans[id] for id in group.units if id in plans), key=attrgetter("rank")) for group in groups)
        return [plan.order for group in ranked for plan in group]

    def _next_prompt(self) -> Prompt | None:
        self.queue = tuple(replace(group, units=self._present(group.units)) for group in self.queue)
        side, units = self.queue[self.place].side, self._able()
        if not units:
            return None
        self.world.reveal_orders(self._orders(self.queue), side)
        return Prompt(side, units, Allowance(), False, self.world.turn)

    def _take(self, orders: Sequence[Order]) -> Ticks:
        world, given = self.world, {order.unit for order in orders}
        view = world.views[self.queue[self.place].side]
        standing = [standing_order(view, view.units[id]) for id in self._able() if id not in given]
        for rank, order in enumerate([*orders, *standing]):
            world.put(order.unit, DeclaredOrder(order, rank))
            world.declare(order)
        self.place += 1
        yield from ()

    def _finish_turn(self) -> Ticks:
        declared = self._orders(self.queue)
        starts = {order.unit: action_square(self.world.units[order.unit], order) for order in declared}
        pinned = {order.unit for order in declared if self._leaves_melee(order, declared)}
        since = len(self.world.journal.entries)
        yield from self._movement(declared)
        yield from self._check_mission()
        # Highest side first, each in its owner's order, and wrestling and leaps before all else.
        attacking = sorted(self._orders(reversed(self.queue)), key=lambda order: not comes_first(order))
        yield from self._attacks(attacking, starts, pinned)
        held_fire.report(self.world, (each.unit for each in attacking if isinstance(each.action, Watch | Cover)), since)

    def _movement(self, orders: list[Order]) -> Ticks:
        world = self.world
        self._begin("movement")
        grips = [order for order in orders if isinstance(order.action, Strike)]
        orders = [self._held_back(order, grips) for order in orders]
        for id, _ in world.entities.each(TurnState):
            if world.units[id].up:
                world.update(id, TurnState, gone=True)
        for order in orders:
            self._prepare(order)
        for group in self.queue:
            own = [order for order in self._remaining(orders) if order.unit in group.units]
            for order, pins in movement_steps(world, own):
                if order.unit in world.units:
                    yield from self._act(order) if pins else self._move(order)
        yield from coast_all(world)

    def _move(self, order: Order) -> Ticks:
        yield from move(self.world, order)
        yield from coast(self.world, order.unit)

    def _held_back(self, order: Order, grips: list[Order]) -> Order:
        unit = self.world.units[order.unit]
        if isinstance(order.move, Move) and order.move.path and pinned_by(self.world, unit, grips):
            self.world.tell_side("foiled", unit, "pinned")
            return replace(order, move=None)
        return order

    def _leaves_melee(self, order: Order, declared: list[Order]) -> bool:
        leaves = isinstance(order.action, Board | Withdraw)
        return leaves and pinned_by(self.world, self.world.units[order.unit], declared) is not None

    def _prepare(self, order: Order) -> None:
        """Before anyone moves, each unit takes up its declared gait, facing and weapon."""
        world, id = self.world, order.unit
        if order.action:
            conditions.release_hold(world, id)
        unit = world.units[id]
        if isinstance(order.move, Move | Spring):
            end = (unit.square, *move_path(order.move))[-1]
            world.update(id, TurnState, effort=paces(world, unit, order.move, end)[1])
        elif order.move is None:
            face(world, order)
        if order.retreat:
            world.update(id, TurnState, effort="slow")
        if isinstance(order.action, Strike):
            melee.engage(world, id, order.action)
        elif isinstance(order.action, Fire | Watch | Cover):
            weapons.make_ready(world, id, order.action)
        elif isinstance(order.action, TimedBlow):
            stunts.ready_blow(world, id, order.action)

    def _attacks(self, orders: list[Order], starts: dict[int, Square], pinned: set[int]) -> Ticks:
        """`starts` has the square on which each unit was to act. The `pinned` were to board or withdraw."""
        world = self.world
        self._begin("attacks")
        yield from self._play(HoldsDue())
        for order in self._remaining(orders):
            if order.unit in pinned and world.units[order.unit].able and self._leaves_melee(order, orders):
                world.tell_side("foiled", world.units[order.unit], "pinned")
                continue
            if not is_pin(order):
                yield from self._act(order)
            if order.retreat and order.unit in world.units:
                yield from self._retreat(Order(order.unit, order.retreat), starts[order.unit], orders)
        for order in orders:
            world.put_all([], ((order.unit, HeldShots), (order.unit, DeclaredOrder)))

    def _act(self, order: Order) -> Ticks:
        world = self.world
        if order.action is None:
            return
        if not isinstance(order.action, Cover):
            face(world, order if world.units[order.unit].aboard else replace(order, facing=None))
        if isinstance(order.action, Watch | Cover):
            held_fire.note_attack(world, order.unit)
        since, done = len(world.journal.entries), True
        if not isinstance(order.action, Fire | Watch | Cover):
            done = yield from act(world, order.unit, order.action)
        elif world.units[order.unit].readiness:
            yield from self._shoot(order.unit, order.action)
        check_action(world, order.unit, order.action, done, since)

    def _retreat(self, back: Order, start: Square, orders: list[Order]) -> Ticks:
        world, unit = self.world, self.world.units[back.unit]
        if not unit.able:
            yield from move(world, back)
        elif unit.square != start or unit.position.prone:
            world.tell_side("foiled", unit, "no-retreat")
        elif self._held_back(back, orders).move:
            # The two parts are one walk, not the two moves that would make a run.
            world.update(unit.id, TurnLog, origin=None)
            yield from move(world, replace(back, facing=unit.position.facing))

    def _shoot(self, id: int, action: Fire | Watch | Cover) -> Ticks:
        world = self.world
        problem = vehicles.ride_forbids(world, id, action) or driver_refusal(world, world.units[id], action)
        if problem:
            world.tell_side("foiled", world.units[id], "no-shot", reason=problem)
        else:
            weapons.open_fire(world, id)
            yield from self._play()
