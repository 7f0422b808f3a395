"""Validation of goals: that each can be met, and that what it names exists."""

from graphlib import CycleError, TopologicalSorter

from game.content.io.names import canonical, quoted
from game.content.maps.missions.contents import troopers_of, unknown_name, vehicle_types
from game.content.maps.missions.goals import TARGET_KEYS
from game.content.maps.square_checks import Problems, far_corner, misplaced, no_such_side, unreachable
from game.content.problems import nested_in
from game.content.schema.scenario import Goal, Scenario
from game.content.schema.triggers import RevealGoal
from game.grid.geometry import Region
from game.grid.tiles import Tile

_FOR_ONE_SIDE = ("break-out", "escort", "survive", "kill", "protect", "rescue", "destroy")
_WITHOUT_AREA = ("tasks", "survive", "kill", "protect")
_NEED_TARGETS = ("kill", "protect", "rescue", "retrieve")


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
    if goal.side is None and goal.kind in _FOR_ONE_SIDE:
        yield ("side",), f'this is missing: a goal of kind "{goal.kind}" belongs to one side'
    if goal.side is not None and not missing and goal.otherwise in field.allies_of(goal.side):
        yield ("otherwise",), "this must be another side than the goal's own, and no ally of it"
    if goal.required is False and goal.otherwise is not None:
        yield ("otherwise",), "an optional goal cannot decide the battle"


def _area(goal: Goal, scenario: Scenario, ground: list[Region], standing: Region) -> Problems:
    terrain = scenario.field.terrain
    if goal.kind in _WITHOUT_AREA:
        if goal.squares:
            yield ("area",), f'a goal of kind "{goal.kind}" has no area'
    elif goal.kind == "destroy" and bool(goal.squares) == bool(goal.targets):
        yield ("at",), "say what to destroy: either a square or an area, or a vehicle"
    elif not goal.squares:
        if goal.kind not in ("rescue", "destroy"):
            yield ("area",), f'this is missing: a goal of kind "{goal.kind}" needs an area'
    elif outside := list(
        misplaced(
            ("area",), "the area's corner", [far_corner(sum(goal.points, goal.squares))], terrain, frozenset(Tile)
        )
    ):
        yield from outside
    elif goal.kind != "destroy":
        for area in goal.points or (goal.squares,):
            yield from unreachable(("area",), "the goal", terrain.region(area) & standing, goal.side, ground)
    elif not (structures := len(goal.structures_in(scenario.field))):
        yield ("at",), "there is no wall, door, window or cover there to destroy"
    elif goal.count > structures:
        yield ("count",), f"the goal is unreachable: it asks for {goal.count} of {structures} structures"
    if goal.kind == "points" and goal.squares and not 0 < goal.hold <= len(goal.points):
        yield ("hold",), f"the goal is unreachable: it asks for {goal.hold} of {len(goal.points)} points"


def _targets(goal: Goal, scenario: Scenario) -> Problems:
    field, key = scenario.field, TARGET_KEYS.get(goal.kind, "unit")
    if goal.side is not None and goal.side >= len(field.sides):
        return
    if goal.targets:
        what, known = _candidates(goal, scenario)
        for name in goal.targets:
            yield from unknown_name(what, name, known, key)
        if goal.kind not in ("destroy", "tasks") and goal.count > len(goal.targets):
            yield ("count",), f"the goal is unreachable: it asks for {goal.count} of {len(goal.targets)} {key}s"
    elif goal.kind in _NEED_TARGETS:
        lacks = {"rescue": "a unit with captive = true", "retrieve": "an item with a name"}.get(goal.kind, "a unit")
        yield (key,), f'this is missing: a goal of kind "{goal.kind}" needs {lacks}'
    if goal.kind == "tasks" and goal.count > (tasks := len(goal.tasks_in(field))):
        yield ("count",), f"the goal is unreachable: it asks for {goal.count} of {tasks} tasks"
    if goal.kind == "survive" and goal.count > field.turn_limit:
        yield ("count",), f"the goal is unreachable: the battle ends after turn {field.turn_limit}"


def _candidates(goal: Goal, scenario: Scenario) -> tuple[str, list[str]]:
    """What a goal of this kind can name: the word for it, and the names."""
    sides = range(len(scenario.field.sides))
    team = sides if goal.side is None else scenario.field.allies_of(goal.side)
    match goal.kind:
        case "tasks":
            return "task", [task.title for task in scenario.field.tasks]
        case "retrieve":
            return "item", [item.title for item in scenario.items if item.title]
        case "destroy":
            return "vehicle on this map", vehicle_types(scenario)
        case "kill":
            enemies = [side for side in sides if side not in team or goal.side is None]
            return "enemy unit", [unit.name for unit in troopers_of(scenario, enemies)]
        case "rescue":
            return "captive of this team", [unit.name for unit in troopers_of(scenario, team) if unit.captive]
    return "unit of this team", [unit.name for unit in troopers_of(scenario, team)]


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
