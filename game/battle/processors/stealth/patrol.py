"""Patrols: at the end of a turn, alert guards raise the alarm, and the others walk their routes or come to look."""

from itertools import takewhile

from game.battle.ecs.scheduler import Processor
from game.battle.effects.awareness import alert_side, look_around, rouse
from game.battle.requests import Listen, Moving, Patrolling, PatrolsDue
from game.battle.world import World
from game.grid.geometry import Square
from game.model.awareness import Awareness, Duty
from game.model.components import Health, Position
from game.model.copying import replace
from game.model.orders import Move
from game.model.snapshots import Unit, Vehicle
from game.tactics.movement.patrol import PatrolPlan, friends_squares, plan_patrol


class AlarmProcessor(Processor):
    query, during = (Awareness,), PatrolsDue

    def run(self, world: World, id: int, awareness: Awareness) -> None:
        guard = world.units[id]
        if awareness.state == "alert" and awareness.alarm_turn <= world.turn and guard.able and not guard.held:
            alert_side(world, guard.side, id)


class PatrolStartProcessor(Processor):
    query, during = (Duty,), PatrolsDue

    def run(self, world: World, id: int, _: Duty) -> None:
        world.entities.put(id, Patrolling())


class PatrolProcessor(Processor):
    """Sends a guard off; and once its walk is over, has it look about."""

    query = (Patrolling,)

    def run(self, world: World, id: int, patrol: Patrolling) -> None:
        if patrol.guard is None and (duty := world.entities.get(id, Duty)):
            patrol.guard = world.units[id]
            patrol.plan = _plan(world, patrol.guard, duty)
            if patrol.plan.facing is not None and patrol.plan.steps:
                world.entities.put(id, Moving(Move(patrol.plan.steps), None))
                return
        world.entities.drop(id, Patrolling)
        if patrol.guard and patrol.plan and patrol.plan.facing is not None:
            _arrive(world, patrol.guard, patrol.plan)


class PatrolPlanProcessor(Processor):
    """Keeps each guard's next steps on show."""

    query, during = (Duty, Position, Health), Listen

    def run(self, world: World, id: int, duty: Duty, position: Position, health: Health) -> None:
        if health.fate != "up":
            return
        if not duty.route:
            duty = replace(duty, route=(position.square,), facing=position.facing)
        if not duty.spot and position.square == duty.route[duty.leg % len(duty.route)]:
            duty = _next_leg(duty)
        plan = _plan(world, world.units[id], duty)
        world.put(id, duty)
        world.update(id, Awareness, steps=plan.steps, facing=plan.facing)


def _plan(world: World, guard: Unit, duty: Duty) -> PatrolPlan:
    return plan_patrol(world.views[guard.side], guard, duty)


def _next_leg(duty: Duty) -> Duty:
    return replace(duty, leg=(duty.leg + 1) % len(duty.route))


def _arrive(world: World, guard: Unit, plan: PatrolPlan) -> None:
    """`guard` is as it was when it set out."""
    id = guard.id

    def undisturbed() -> bool:
        return world.units[id].able and world.units[id].extras == guard.extras

    if plan.steps:
        walked = _reached(world, world.units[id], plan)
        world.fog.memory.reveal_tiles(guard.side, plan.steps[: walked + undisturbed()])
        if undisturbed() and walked < len(plan.steps):
            _walk_into(world, world.units[id], plan.steps[walked])
    if undisturbed():
        world.update(id, Position, facing=plan.facing)
        look_around(world, world.units[id])
    if undisturbed():
        _carry_on(world, world.units[id], plan, moved=world.units[id].square != guard.square)


def _reached(world: World, guard: Unit, plan: PatrolPlan) -> int:
    """How many of its steps a guard has made, counting those after its square on which friends stand."""
    made = plan.steps.index(guard.square) + 1 if guard.square in plan.steps else 0
    friends = friends_squares(world, guard)
    return made + len(list(takewhile(lambda square: world.terrain.has(friends, square), plan.steps[made:])))


def _walk_into(world: World, guard: Unit, square: Square) -> None:
    """What has stopped a guard short cannot go unnoticed."""
    there, duty = world.occupant(square), guard.get(Duty) or Duty()
    if isinstance(there, Vehicle):
        world.put(guard.id, replace(duty, blocked=tuple(sorted({*duty.blocked, *there.squares}))))
    elif there and world.hostile(there.side, guard.side):
        rouse(world, guard, "alert", "close", square, there.id)


def _carry_on(world: World, guard: Unit, plan: PatrolPlan, moved: bool) -> None:
    duty = guard.get(Duty) or Duty()
    if duty.spot is None:
        ends_near = _reached(world, guard, plan) >= len(plan.steps) - 1
        world.put(guard.id, _next_leg(duty) if plan.arrives and ends_near else duty)
    elif not moved and duty.searched + 1 >= world.numbers.awareness.search_turns:
        world.notify("recovered", guard.id, "search-over")
        world.put_all([(guard.id, Awareness()), (guard.id, replace(duty, spot=None, searched=0))])
    elif not moved:
        world.update(guard.id, Duty, searched=duty.searched + 1)
