"""Reads a goal from its entry in a map, and fills in what the entry leaves out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.content.io.names import canonical
from game.content.maps.schema import GoalEntry, area_squares
from game.content.problems import Problem
from game.content.schema.scenario import Goal, Scenario

TARGET_KEYS = {
    **dict.fromkeys(("kill", "protect", "rescue", "escort", "break-out"), "unit"),
    "tasks": "task",
    "retrieve": "item",
    "destroy": "vehicle",
}
"""For each kind of goal, the key that names its targets."""


class _Title(NamedTuple):
    plain: str
    with_target: str = ""


_TITLES = {
    "zone": _Title("Hold the zone"),
    "points": _Title("Hold the points"),
    "break-out": _Title("Break out"),
    "escort": _Title("Bring the VIP through", "Bring {} through"),
    "tasks": _Title("Finish the job"),
    "survive": _Title("Hold out"),
    "kill": _Title("Take out the targets", "Take out {}"),
    "protect": _Title("Keep them alive", "Protect {}"),
    "destroy": _Title("Destroy the target"),
    "retrieve": _Title("Carry them out", "Carry out {}"),
    "rescue": _Title("Free the captives", "Free {}"),
}


def goal_entry_problems(entry: GoalEntry) -> Iterator[Problem]:
    """Keys that do not go with the goal's kind, or with each other."""
    own = TARGET_KEYS.get(entry.kind), {"destroy": "at", "points": "hold"}.get(entry.kind)
    for key in ("unit", "task", "item", "vehicle", "at", "hold"):
        if getattr(entry, key) and key not in own:
            yield (key,), f'a goal of kind "{entry.kind}" has no {key}'
    if entry.required and entry.optional:
        yield ("optional",), "a goal is either required or optional"
    if entry.kind == "points" and len(entry.area) > 20:
        yield ("area",), f"may have at most 20 points, and has {len(entry.area)}"


def default_title(kind: str, targets: Sequence[str]) -> str:
    """Empty for an unknown kind."""
    title = _TITLES.get(kind, _Title(""))
    return (len(targets) == 1 and title.with_target.format(*targets)) or title.plain


def read_goal(entry: GoalEntry, scenario: Scenario) -> Goal:
    """`scenario` has all but its goals."""
    side, otherwise = (None if number is None else number - 1 for number in (entry.side, entry.otherwise))
    key = TARGET_KEYS.get(entry.kind)
    names = (getattr(entry, key) if key else ()) or _usual_targets(entry, side, scenario)
    targets = tuple({canonical(name): canonical(name) if key == "vehicle" else name for name in names}.values())
    points = tuple(area_squares((part,)) for part in entry.area[:20]) if entry.kind == "points" else ()
    goal = Goal(
        kind=entry.kind,
        title=entry.title or default_title(entry.kind, targets),
        side=side,
        squares=tuple(dict.fromkeys(area_squares(entry.area) + ((entry.at,) if entry.at else ()))),
        otherwise=otherwise,
        name=entry.name,
        targets=targets,
        points=points,
        hold=(entry.hold or len(points) // 2 + 1) if points else 0,
        required=False if entry.optional else entry.required,
        after=entry.after,
    )
    return goal.model_copy(update={"count": entry.count or _usual_count(goal, scenario) or 1})


def _usual_targets(entry: GoalEntry, side: int | None, scenario: Scenario) -> list[str]:
    if entry.kind == "retrieve":
        return [item.title for item in scenario.items if item.title]
    if entry.kind != "rescue" or side is None or side >= len(scenario.squads):
        return []
    team = scenario.field.allies_of(side)
    return [unit.name for ally in team for unit in scenario.troopers(ally).values() if unit.captive]


def _usual_count(goal: Goal, scenario: Scenario) -> int:
    field = scenario.field
    match goal.kind:
        case "zone" | "points":
            return scenario.catalogue.numbers.zone_points
        case "survive":
            return field.turn_limit
        case "tasks":
            return len(goal.tasks_in(field))
        case "destroy" if goal.targets:
            return sum(vehicle.type in goal.targets for vehicle in scenario.vehicles)
        case "destroy":
            return len(goal.structures_in(field))
    return len(goal.targets)
