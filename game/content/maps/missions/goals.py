"""Reads a goal from its entry in a map, and fills in what the entry leaves out."""

from collections.abc import Iterator

from game.content.io.names import canonical
from game.content.maps.missions.contents import candidates
from game.content.maps.schema import GoalEntry, area_squares
from game.content.problems import Problem
from game.content.schema.goal_forms import GOAL_FORMS, KIND_KEYS, GoalForm
from game.content.schema.scenario import Goal, Scenario


def goal_entry_problems(entry: GoalEntry) -> Iterator[Problem]:
    """Keys that do not go with the goal's kind, or with each other."""
    form = GOAL_FORMS[entry.kind]
    for key in KIND_KEYS:
        if getattr(entry, key) and key not in form.keys:
            yield (key,), f'a goal of kind "{entry.kind}" has no {key}'
    if entry.required and entry.optional:
        yield ("optional",), "a goal is either required or optional"
    if form.area == "points" and len(entry.area) > 20:
        yield ("area",), f"may have at most 20 points, and has {len(entry.area)}"


def read_goal(entry: GoalEntry, scenario: Scenario) -> Goal:
    """`scenario` has all but its goals."""
    side, otherwise = (None if number is None else number - 1 for number in (entry.side, entry.otherwise))
    form = GOAL_FORMS[entry.kind]
    key = form.target_key
    names = (getattr(entry, key) if form.targets else ()) or _usual_targets(form, side, scenario)
    targets = tuple({canonical(name): canonical(name) if key == "vehicle" else name for name in names}.values())
    points = tuple(area_squares((part,)) for part in entry.area[:20]) if form.area == "points" else ()
    goal = Goal(
        kind=entry.kind,
        title=entry.title or form.title_for(targets),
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


def _usual_targets(form: GoalForm, side: int | None, scenario: Scenario) -> list[str]:
    known = form.targets == "items" or (side is not None and side < len(scenario.squads))
    return candidates(form, side, scenario, later=False)[1] if known and form.unnamed == "all" else []


def _usual_count(goal: Goal, scenario: Scenario) -> int:
    field = scenario.field
    match goal.form.counts:
        case "score":
            return scenario.catalogue.numbers.zone_points
        case "turns":
            return field.turn_limit
        case "tasks":
            return len(goal.tasks_in(field))
        case "ruins" if goal.targets:
            return sum(vehicle.type in goal.targets for vehicle in scenario.vehicles)
        case "ruins":
            return len(goal.structures_in(field))
    return len(goal.targets)
