"""Validation of triggers: that what they name exists, and that they cannot set each other off without end."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from game.content.checks.consistency import check_known, squad_faults
from game.content.io.names import canonical, quoted
from game.content.maps.missions.contents import troopers_of, unknown_name
from game.content.maps.missions.goal_checks import unknown_goal
from game.content.maps.square_checks import Problems, misplaced, no_such_side, off_the_map
from game.content.problems import nested_in
from game.content.schema import triggers
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Trigger, TriggerAction, TriggerCondition
from game.content.vocabulary import MAX_UNITS
from game.grid.geometry import Square
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, DOORS, STANDABLE, WALKABLE


class _Changes(NamedTuple):
    """What all the triggers together can bring about."""

    flags: list[str]
    opened: Terrain
    doors: set[Square]


def trigger_problems(scenario: Scenario, opened: Terrain) -> Problems:
    actions = [action for trigger in scenario.triggers for action in trigger.do]
    flags = [action.flag for action in actions if isinstance(action, triggers.SetFlag) and action.kind == "set"]
    built = (action.area for action in actions if isinstance(action, triggers.ChangeTerrain) and action.tile in DOORS)
    changes = _Changes(flags, opened, set().union(*built))
    for index, trigger in enumerate(scenario.triggers):
        here = "triggers", index
        yield from nested_in((*here, "when"), _condition(trigger.when, scenario, changes))
        for key, names in (("if", trigger.only_if), ("unless", trigger.unless)):
            for name in names:
                yield from unknown_name("flag", name, flags, *here, key)
        for place, action in enumerate(trigger.do):
            yield from nested_in((*here, "do", place), _action(action, scenario, changes))
    if actions and (units := len(troopers_of(scenario, range(len(scenario.squads))))) > MAX_UNITS:
        yield ("triggers",), f"with all that arrive there are {units} units; the limit is {MAX_UNITS}"
    yield from _loops(scenario.triggers)


def _sides_and_squares(part: TriggerCondition | TriggerAction, scenario: Scenario) -> Problems:
    main = list(type(part).model_fields)[1]
    for name, value in part:
        place = (part.kind if name == main else name,)
        if name in ("side", "winner", "to"):
            for side in value if name == "to" else (value,):
                yield from no_such_side(place, side, scenario.field)
        elif name in ("area", "at"):
            yield from off_the_map(place, value if name == "area" else (value,), scenario.field.terrain)


def _condition(when: TriggerCondition, scenario: Scenario, changes: _Changes) -> Problems:
    field, flags = scenario.field, changes.flags
    if problems := list(_sides_and_squares(when, scenario)):
        yield from problems
        return
    match when:
        case triggers.TurnBegins(turn=turn) if turn > field.turn_limit:
            yield ("turn",), f"this turn never comes: the battle ends after turn {field.turn_limit}"
        case triggers.UnitEnters(area=area) if not field.terrain.region(area) & changes.opened.where(WALKABLE):
            yield ("enters",), "the area has no square that a unit can enter"
        case triggers.UnitEnters() | triggers.UnitFalls() if when.unit:
            names = (
                unit.name
                for unit in troopers_of(scenario, range(len(field.sides)) if when.side is None else [when.side])
            )
            yield from unknown_name("unit", when.unit, names, "falls" if when.kind == "falls" else "unit")
        case triggers.TaskDone(task=task):
            yield from unknown_name("task", task, (each.title for each in field.tasks), "task")
        case triggers.DoorOpens(at=at):
            yield from _no_door(at, scenario, changes, "door")
        case triggers.GoalEnds(goal=goal):
            yield from unknown_goal(goal, scenario, when.kind)
        case triggers.FlagSet(flag=flag):
            yield from unknown_name("flag", flag, flags, "flag")


def _action(action: TriggerAction, scenario: Scenario, changes: _Changes) -> Problems:
    catalogue, flags, terrain = scenario.catalogue, changes.flags, changes.opened
    if problems := list(_sides_and_squares(action, scenario)):
        yield from problems
        return
    if isinstance(action, triggers.Arrive | triggers.ParkVehicle):
        if not terrain.region(action.area) & (terrain.where(CLEAR) | scenario.field.terrain.where(CLEAR)):
            yield ("area",), "the area has no square that a unit can stand on"
        if action.to and not action.announce:
            yield ("to",), "this says who hears the announcement, so it needs announce = true"
    match action:
        case triggers.Arrive(squad=squad):
            yield from ((("arrive",), fault.cause) for fault in squad_faults(squad, catalogue, ""))
            for index, unit in enumerate(squad.units):
                here = "arrive", "units", index
                yield from misplaced((*here, "at"), "the unit", [unit.at] if unit.at else [], terrain, STANDABLE)
                yield from misplaced((*here, "patrol"), "the waypoint", unit.patrol, terrain, WALKABLE)
        case triggers.ParkVehicle(type=kind):
            yield from check_known("vehicle", kind, catalogue.vehicles, "vehicle")
        case triggers.SetDoor(at=at):
            yield from _no_door(at, scenario, changes, action.kind)
        case triggers.Explode(explosive=explosive):
            yield from check_known("explosive", explosive, catalogue.explosives, "explode")
        case triggers.SetFlag(kind="clear", flag=flag):
            yield from unknown_name("flag", flag, flags, "clear")
        case triggers.RevealGoal(goal=goal):
            yield from unknown_goal(goal, scenario, "reveal")
            if canonical(goal) in {each.key for each in scenario.field.goals} - {g.key for g in scenario.hidden_goals}:
                yield ("reveal",), f"{quoted(goal)} is known from the start; give it hidden = true"


def _no_door(at: Square, scenario: Scenario, changes: _Changes, key: str) -> Problems:
    if scenario.field.terrain[at] not in DOORS and at not in changes.doors:
        yield (key,), f"there is no door at {at[0]},{at[1]}"


def _awaited(when: TriggerCondition) -> str | Square | None:
    """The flag or the door that sets a trigger off."""
    match when:
        case triggers.FlagSet(flag=flag):
            return canonical(flag)
        case triggers.DoorOpens(at=door):
            return door
    return None


def _brought_about(trigger: Trigger) -> Iterator[str | Square]:
    """The flags that it sets, and the squares on which it would open a door."""
    for action in trigger.do:
        match action:
            case triggers.SetFlag(kind="set", flag=flag):
                yield canonical(flag)
            case triggers.SetDoor(kind="open", at=at):
                yield at
            case triggers.ChangeTerrain(tile=tile, area=area) if tile in CLEAR:
                yield from area


def _loops(listed: tuple[Trigger, ...]) -> Problems:
    """Only triggers that repeat, and without a delay, can go round for ever."""
    eager = {index: trigger for index, trigger in enumerate(listed) if trigger.repeat and not trigger.delay}
    awaited = {index: _awaited(trigger.when) for index, trigger in eager.items()}
    effects = {index: set(awaited.values()).intersection(_brought_about(trigger)) for index, trigger in eager.items()}
    causes = {index: [other for other in eager if awaited[index] in effects[other]] for index in eager}
    try:
        TopologicalSorter(causes).prepare()
    except CycleError as error:
        ring = error.args[1]
        how = "it sets itself off" if len(ring) == 2 else f"{len(ring) - 1} triggers set each other off"
        yield ("triggers", min(ring), "repeat"), f"this is a loop: {how} without end; drop a repeat or add a delay"
