"""A mindless rung for missions: all run straight for the goal, do its chores on arrival, and otherwise fire at will."""

from running import orders_for

import game
from game import Order
from game.content.io.names import canonical
from game.grid.geometry import neighbours
from game.model.components import LooseItem, TaskProgress
from game.model.orders import Take, Work
from game.tactics.actions.demolish import Demolish
from game.tactics.goals import active_goals, goal_statuses, loot_of

SHOOT_WITHIN = 10


def decide(view, prompt):
    area, chores = errand(view)
    return orders_for(view, prompt, dict.fromkeys(prompt.units, area), chore_orders(view, prompt, chores))


def chore_orders(view, prompt, chores):
    orders = []
    for unit in map(view.units.get, prompt.units):
        near = (
            Order(unit.id, action=chore) for at, chore in chores if game.metres_between(unit.square, at) <= SHOOT_WITHIN
        )
        legal = (order for order in near if game.refusal(view, prompt, [*orders, order]) is None)
        orders += filter(None, [next(legal, None)])
    return orders


def errand(view):
    """Where to go, and the (square, action) of each thing to do there. With nowhere to go, it stays put."""
    goals = [status for status in active_goals(view) if status.goal.required is not False]
    goals = [status for status in goals if status.squares or status.exit or status.goal.kind == "kill"]
    enemies = [side for side in range(len(view.map.sides)) if view.hostile(view.side, side)]
    awaited = {
        canonical(name) for status in goal_statuses(view) if status.state == "waiting" for name in status.goal.after
    }
    if not goals and (tasks := open_tasks(view, lambda task: canonical(task.title) in awaited)):
        return beside(view, [at for at, _ in tasks]), tasks
    if not goals:
        return defended(view, [status for side in enemies for status in active_goals(view, side)]), []
    status, kind = goals[0], goals[0].goal.kind
    targets = [view.markers.get(id) or view.known(id) for id in status.targets]
    if status.exit and kind != "retrieve" and not any(unit.has("captive") for unit in targets):
        return reached(view, status.exit, [])
    if kind == "retrieve" and any(map(loot_of, view.friends)):
        return reached(view, status.exit, [])
    if kind == "kill" and not status.squares:
        return reached(view, tuple(at for side in enemies for at in view.map.sides[side].starts), [])
    if kind in ("zone", "points"):
        return reached(view, status.squares, [])
    chores = [(at, Demolish(at)) for at in status.squares if kind == "destroy"]
    for id in status.targets:
        if marker := view.markers.get(id):
            chores.append((marker.square, Take(id) if isinstance(marker.thing, LooseItem) else Work(id)))
    return reached(view, beside(view, status.squares or status.exit), chores)


def defended(view, theirs):
    """The enemy's zone, or the first of its points that is not ours."""
    for status in theirs:
        if status.goal.kind in ("zone", "points"):
            points = zip(status.goal.points, status.holders, strict=True)
            return next((area for area, holder in points if holder != view.team_of(view.side)), status.goal.squares)
    return ()


def reached(view, area, chores):
    """The errand itself, or first the consoles, if locked doors shut it off."""
    if any(game.path_distance(view, unit.square, area) is not None for unit in view.friends if unit.awake):
        return area, chores
    locks = open_tasks(view, lambda task: task.opens)
    return beside(view, [at for at, _ in locks]), locks


def open_tasks(view, wanted):
    tasks = ((id, marker) for id, marker in view.markers.items() if isinstance(marker.thing, TaskProgress))
    return [
        (marker.square, Work(id))
        for id, marker in tasks
        if marker.thing.done_by is None and not marker.thing.failed and wanted(view.map.tasks[marker.thing.task])
    ]


def beside(view, squares):
    return tuple(
        near for at in squares for near in neighbours(at) if near in view.terrain and view.terrain.in_reach(near, at)
    )
