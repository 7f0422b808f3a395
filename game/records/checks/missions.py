"""Checks a record's mission events against its own scenario."""

from game.content.schema.scenario import Scenario
from game.model import mission
from game.model.events import Entry, audience_of
from game.model.view import View
from game.records.checks.values import InvalidValue


def check_mission_event(entry: Entry, scenario: Scenario, views: list[View]) -> None:
    """`views` are as they were before the event."""
    audience, event = entry
    match event:
        case mission.GoalRevealed(key, goal) if scenario.goals.get(key) != goal:
            raise InvalidValue("this is not one of the map's goals", "goal")
        case mission.GoalChanged(key) | mission.GoalScored(key):
            if any(audience & audience_of(view.side) and key not in view.mission.goals for view in views):
                raise InvalidValue("this is about a goal that is not known yet", "key")
            if isinstance(event, mission.GoalScored):
                shape, sides = (len(event.scores), len(event.holders)), range(len(scenario.squads))
                if shape != (len(sides), len(scenario.goals[key].points)) or set(event.holders) - {None, *sides}:
                    raise InvalidValue("there must be a score for each side, and a side or none for each point")
        case mission.TriggerFired(trigger) | mission.TriggerStopped(trigger):
            if not 0 <= trigger < len(scenario.triggers):
                raise InvalidValue(f"the map has {len(scenario.triggers)} triggers", "trigger")
        case mission.Announced(squares=()):
            raise InvalidValue("an arrival needs an area", "squares")
        case mission.Handled(name="take", thing=None):
            raise InvalidValue("this does not say what is taken", "thing")


def check_burdens(truth: View) -> None:
    for unit in truth.units.values():
        carrying, carried = unit.get(mission.Carrying), unit.get(mission.Carried)
        friend = truth.units.get(carrying.unit) if carrying else None
        if carrying and (friend is None or friend.up or friend.get(mission.Carried) != mission.Carried(unit.id)):
            raise InvalidValue(f"at this prompt, unit {unit.id} carries a unit that is not there to be carried")
        if carried and carried.by is not None and carried.by not in truth.units:
            raise InvalidValue(f"at this prompt, unit {unit.id} is carried by a unit that does not exist")
