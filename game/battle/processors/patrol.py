"""Patrols: at the end of a turn, alert guards raise the alarm, and the others walk their routes or come to look."""

from itertools import takewhile

from game.battle.ecs.scheduler import NEW, Processor, Steps
from game.battle.effects.awareness import alert_side, rouse
from game.battle.requests import Listen, LookAround, TurnEnd, Walking
from game.battle.world import World
from game.grid.geometry import Square
from game.model.awareness import Awareness, Duty
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import Move
from game.model.snapshots import Unit, Vehicle
from game.tactics.movement.patrol import PatrolPlan, friends_squares, plan_patrol


class PatrolProcessor(Processor):
    query = (TurnEnd,)
    needs = Awareness

    def run(self, world: World, *_: object) -> Steps:
        yield NEW, Listen()
        for id, awareness in world.entities.each(Awareness):
            guard = world.units[id]
            due = awareness.state == "alert" and awareness.alarm_turn <= world.turn
            if due and guard.get(Awareness) is not None and guard.able and not guard.held:
                alert_side(world, guard.side, id)
        for id, _duty in world.entities.each(Duty):
            if duty := world.entities.get(id, Duty):
                yield from _patrol(world, world.units[id], duty)
        yield NEW, Listen()


class PatrolPlanProcessor(Processor):
    """Keeps each guard's next steps on show."""

    query = (Listen,)
    needs = Awareness

    def run(self, world: World, *_: object) -> None:
        for id, duty in world.entities.each(Duty):
            guard = world.units[id]
            if not guard.up:
                continue
            if not duty.route:
                duty = replace(duty, route=(guard.square,), facing=guard.position.facing)
            if not duty.spot and guard.square == duty.route[duty.leg % len(duty.route)]:
                duty = _next_leg(duty)
            plan = _plan(world, guard, duty)
            world.put(id, duty)
            world.update(id, Awareness, steps=plan.steps, facing=plan.facing)


def _plan(world: World, guard: Unit, duty: Duty) -> PatrolPlan:
    return plan_patrol(world.views[guard.side], guard, duty)


def _next_leg(duty: Duty) -> Duty:
    return replace(duty, leg=(duty.leg + 1) % len(duty.route))


def _patrol(world: World, guard: Unit, duty: Duty) -> Steps:
    id, plan = guard.id, _plan(world, guard, duty)
    if plan.facing is None:
        return

    def undisturbed() -> bool:
        return id in world.units and world.units[id].able and world.units[id].extras == guard.extras

    if plan.steps:
        yield id, Walking(Move(plan.steps), None)
        if id not in world.units:
            return
        walked = _reached(world, world.units[id], plan)
        world.fog.memory.reveal_tiles(guard.side, plan.steps[: walked + undisturbed()])
        if undisturbed() and walked < len(plan.steps):
            _walk_into(world, world.units[id], plan.steps[walked])
    if undisturbed():
        world.update(id, Position, facing=plan.facing)
        yield id, LookAround()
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
        world.notify("recovered", guard.id, "gives up the search")
        world.put_all([(guard.id, Awareness()), (guard.id, replace(duty, spot=None, searched=0))])
    elif not moved:
        world.update(guard.id, Duty, searched=duty.searched + 1)
