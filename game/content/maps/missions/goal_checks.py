"""Validation of goals: that each can be met, and that what it names exists."""

from graphlib import CycleError, TopologicalSorter

from game.content.io.names import canonical, quoted
from game.content.maps.missions.contents import candidates, unknown_name
from game.content.maps.square_checks import Problems, far_corner, misplaced, no_such_side, unreachable
from game.content.problems import nested_in
from game.content.schema.scenario import Goal, Scenario
from game.content.schema.triggers import RevealGoal
from game.grid.geometry import Region
from game.grid.tiles import Tile


def goal_problems(scenario: Scenario, ground: list[Region], standing: Region) -> Problems:
    for index, (key, goal) in enumerate(scenario.goals.items()):
        for problems in (_sides(goal, scenario), _area(goal, scenario, ground, standing), _targets(goal, scenario)):
            yield from nested_in(("goals", index), problems)
        yield from nested_in(("goals", index), _order(key, goal, index >= len(scenario.field.goals), scenario))
    keys = list(scenario.goals)
    try:
        TopologicalSorter({key: map(canonical, goal.after) for key, goal in scenario.goals.items()}).prepare()
    except CycleError as error:
        ring = error.args[1]
        yield ("goals", keys.index(ring[0]), "after"), f"these goals wait for each other: {', '.join(ring[1:])}"


def unknown_goal(name: str, scenario: Scenario, *place: str | int) -> Problems:
    yield from unknown_name("goal", name, (goal.name or goal.title for goal in scenario.goals.values()), *place)
    if f"{canonical(name)}+" in scenario.goals:
        yield place, f"more than one goal is called {quoted(name)}; give each a name of its own"


def _sides(goal: Goal, scenario: Scenario) -> Problems:
    field = scenario.field
    missing = [*no_such_side(("side",), goal.side, field), *no_such_side(("otherwise",), goal.otherwise, field)]
    yield from missing
    if goal.side is None and not goal.form.shared:
        yield ("side",), f'this is missing: a goal of kind "{goal.kind}" belongs to one side'
    if goal.side is not None and not missing and goal.otherwise in field.allies_of(goal.side):
        yield ("otherwise",), "this must be another side than the goal's own, and no ally of it"
    if goal.required is False and goal.otherwise is not None:
        yield ("otherwise",), "an optional goal cannot decide the battle"


def _area(goal: Goal, scenario: Scenario, ground: list[Region], standing: Region) -> Problems:
    terrain, shape = scenario.field.terrain, goal.form.area
    if shape == "none":
        if goal.squares:
            yield ("area",), f'a goal of kind "{goal.kind}" has no area'
    elif shape == "structures" and bool(goal.squares) == bool(goal.targets):
        yield ("at",), "say what to destroy: either a square or an area, or a vehicle"
    elif not goal.squares:
        if shape not in ("optional", "structures"):
            yield ("area",), f'this is missing: a goal of kind "{goal.kind}" needs an area'
    elif outside := list(
        misplaced(
            ("area",), "the area's corner", [far_corner(sum(goal.points, goal.squares))], terrain, frozenset(Tile)
        )
    ):
        yield from outside
    elif shape != "structures":
        for area in goal.points or (goal.squares,):
            yield from unreachable(("area",), "the goal", terrain.region(area) & standing, goal.side, ground)
    elif not (structures := len(goal.structures_in(scenario.field))):
        yield ("at",), "there is no wall, door, window or cover there to destroy"
    elif goal.count > structures:
        yield ("count",), f"the goal is unreachable: it asks for {goal.count} of {structures} structures"
    if shape == "points" and goal.squares and not 0 < goal.hold <= len(goal.points):
        yield ("hold",), f"the goal is unreachable: it asks for {goal.hold} of {len(goal.points)} points"


def _targets(goal: Goal, scenario: Scenario) -> Problems:
    field, form, key = scenario.field, goal.form, goal.form.target_key
    if goal.side is not None and goal.side >= len(field.sides):
        return
    if goal.targets:
        what, known = candidates(form, goal.side, scenario)
        for name in goal.targets:
            yield from unknown_name(what, name, known, key)
        if form.counts == "targets" and goal.count > len(goal.targets):
            yield ("count",), f"the goal is unreachable: it asks for {goal.count} of {len(goal.targets)} {key}s"
    elif form.unnamed in ("refused", "all"):
        lacks = {"captives": "a unit with captive = true", "items": "an item with a name"}.get(str(form.targets))
        yield (key,), f'this is missing: a goal of kind "{goal.kind}" needs {lacks or f"a {key}"}'
    if form.counts == "tasks" and goal.count > (tasks := len(goal.tasks_in(field))):
        yield ("count",), f"the goal is unreachable: it asks for {goal.count} of {tasks} tasks"
    if form.counts == "turns" and goal.count > field.turn_limit:
        yield ("count",), f"the goal is unreachable: the battle ends after turn {field.turn_limit}"


def _order(key: str, goal: Goal, hidden: bool, scenario: Scenario) -> Problems:
    tasks = {canonical(task.title) for task in scenario.field.tasks}
    for name in goal.after:
        if canonical(name) in scenario.goals or canonical(name) not in tasks:
            yield from unknown_goal(name, scenario, "after")
    if key != goal.key and (hidden or goal.name):
        yield ("name",), f"another goal is called {quoted(goal.name or goal.title)}; give this a name of its own"
    actions = (action for trigger in scenario.triggers for action in trigger.do)
    revealed = any(isinstance(action, RevealGoal) and canonical(action.goal) == goal.key for action in actions)
    if hidden and not goal.after and not revealed:
        yield ("hidden",), "nothing reveals this goal: give it an after, or a trigger that reveals it"
