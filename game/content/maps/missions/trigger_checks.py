"""Validation of triggers: that what they name exists, and that they cannot set each other off without end."""

from graphlib import CycleError, TopologicalSorter

from game.content.checks.consistency import check_known, squad_faults
from game.content.io.names import canonical, quoted
from game.content.maps.missions.contents import opened_terrain, troopers_of, unknown_name
from game.content.maps.missions.goal_checks import unknown_goal
from game.content.maps.square_checks import Problems, misplaced, no_such_side, off_the_map
from game.content.problems import nested_in
from game.content.schema import triggers
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import Trigger, TriggerAction, TriggerCondition
from game.content.vocabulary import MAX_UNITS
from game.grid.geometry import Square
from game.grid.tiles import CLEAR, DOORS, STANDABLE, WALKABLE


def trigger_problems(scenario: Scenario) -> Problems:
    actions = [action for trigger in scenario.triggers for action in trigger.do]
    flags = [action.flag for action in actions if isinstance(action, triggers.SetFlag) and action.kind == "set"]
    for index, trigger in enumerate(scenario.triggers):
        here = "triggers", index
        yield from nested_in((*here, "when"), _condition(trigger.when, scenario, flags))
        for key, names in (("if", trigger.only_if), ("unless", trigger.unless)):
            for name in names:
                yield from unknown_name("flag", name, flags, *here, key)
        for place, action in enumerate(trigger.do):
            yield from nested_in((*here, "do", place), _action(action, scenario, flags))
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


def _condition(when: TriggerCondition, scenario: Scenario, flags: list[str]) -> Problems:
    field = scenario.field
    if problems := list(_sides_and_squares(when, scenario)):
        yield from problems
        return
    match when:
        case triggers.TurnBegins(turn=turn) if turn > field.turn_limit:
            yield ("turn",), f"this turn never comes: the battle ends after turn {field.turn_limit}"
        case triggers.UnitEnters(area=area) if not field.terrain.region(area) & opened_terrain(scenario).where(
            WALKABLE
        ):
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
            yield from _no_door(at, scenario, "door")
        case triggers.GoalEnds(goal=goal):
            yield from unknown_goal(goal, scenario, when.kind)
        case triggers.FlagSet(flag=flag):
            yield from unknown_name("flag", flag, flags, "flag")


def _action(action: TriggerAction, scenario: Scenario, flags: list[str]) -> Problems:
    catalogue = scenario.catalogue
    if problems := list(_sides_and_squares(action, scenario)):
        yield from problems
        return
    if isinstance(action, triggers.Arrive | triggers.ParkVehicle):
        terrain = opened_terrain(scenario)
        if not terrain.region(action.area) & (terrain.where(CLEAR) | scenario.field.terrain.where(CLEAR)):
            yield ("area",), "the area has no square that a unit can stand on"
        if action.to and not action.announce:
            yield ("to",), "this says who hears the announcement, so it needs announce = true"
    match action:
        case triggers.Arrive(squad=squad):
            yield from ((("arrive",), fault.cause) for fault in squad_faults(squad, catalogue, ""))
            for index, unit in enumerate(squad.units):
                here, terrain = ("arrive", "units", index), opened_terrain(scenario)
                yield from misplaced((*here, "at"), "the unit", [unit.at] if unit.at else [], terrain, STANDABLE)
                yield from misplaced((*here, "patrol"), "the waypoint", unit.patrol, terrain, WALKABLE)
        case triggers.ParkVehicle(type=kind):
            yield from check_known("vehicle", kind, catalogue.vehicles, "vehicle")
        case triggers.SetDoor(at=at):
            yield from _no_door(at, scenario, action.kind)
        case triggers.Explode(explosive=explosive):
            yield from check_known("explosive", explosive, catalogue.explosives, "explode")
        case triggers.SetFlag(kind="clear", flag=flag):
            yield from unknown_name("flag", flag, flags, "clear")
        case triggers.RevealGoal(goal=goal):
            yield from unknown_goal(goal, scenario, "reveal")
            if canonical(goal) in {each.key for each in scenario.field.goals} - {g.key for g in scenario.hidden_goals}:
                yield ("reveal",), f"{quoted(goal)} is known from the start; give it hidden = true"


def _no_door(at: Square, scenario: Scenario, key: str) -> Problems:
    actions = (action for trigger in scenario.triggers for action in trigger.do)
    built = any(isinstance(each, triggers.ChangeTerrain) and each.tile in DOORS and at in each.area for each in actions)
    if scenario.field.terrain[at] not in DOORS and not built:
        yield (key,), f"there is no door at {at[0]},{at[1]}"


def _sets_off(action: TriggerAction, when: TriggerCondition) -> bool:
    match action, when:
        case triggers.SetFlag(kind="set", flag=flag), triggers.FlagSet(flag=awaited):
            return canonical(flag) == canonical(awaited)
        case triggers.SetDoor(kind="open", at=at), triggers.DoorOpens(at=door):
            return at == door
        case triggers.ChangeTerrain(tile=tile, area=area), triggers.DoorOpens(at=door):
            return tile in CLEAR and door in area
    return False


def _loops(listed: tuple[Trigger, ...]) -> Problems:
    """Only triggers that repeat, and without a delay, can go round for ever."""
    eager = {index: trigger for index, trigger in enumerate(listed) if trigger.repeat and not trigger.delay}
    causes = {
        index: [other for other, cause in eager.items() if any(_sets_off(action, trigger.when) for action in cause.do)]
        for index, trigger in eager.items()
    }
    try:
        TopologicalSorter(causes).prepare()
    except CycleError as error:
        ring = error.args[1]
        how = "it sets itself off" if len(ring) == 2 else f"{len(ring) - 1} triggers set each other off"
        yield ("triggers", min(ring), "repeat"), f"this is a loop: {how} without end; drop a repeat or add a delay"
