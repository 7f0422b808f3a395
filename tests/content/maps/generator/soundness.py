"""What every generated map must satisfy. The quick tests and the benchmark share it."""

from game.content.maps import parse_map, scenario_faults
from game.content.maps.generator.generation import draft_map
from game.content.maps.generator.ground.routes import flaw
from game.content.maps.generator.writer import map_text
from game.content.schema.triggers import Arrive
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.tiles import WALKABLE

SQUARES_A_TURN = 10
"""The run of the slowest common species."""


def faults_of(request):
    draft, warnings = draft_map(request), []
    scenario = parse_map(map_text(draft), warn=warnings.append)
    field = scenario.field
    waves = [do for trigger in scenario.triggers for do in trigger.do if isinstance(do, Arrive) and do.side == 1]
    found = {
        "no deployment area": not field.sides[0].deploy,
        "a wave that is unannounced or no group": any(not do.announce or len(do.squad.units) < 3 for do in waves),
        "two waves from one place": len({do.area for do in waves}) < len(waves),
        "an unfilled place": "{" in field.briefing,
        "cannot be finished in time": turns_to_finish(scenario) > field.turn_limit,
    }
    found[flaw(draft.site.ground, roomy=not request.size)] = True
    return [*map(str, scenario_faults(scenario, "")), *warnings, *(name for name in found if name and found[name])]


def turns_to_finish(scenario):
    """For slow runners that meet nobody and open no lock: to each place that the goals need in turn, with its work."""
    field, terrain = scenario.field, scenario.field.terrain
    goals = [goal for goal in field.goals if goal.side in (None, 0) and goal.required is not False]
    goals = [goal for goal in goals if goal.kind != "survive"] or [g for g in field.goals if g.kind == "points"]
    stops = [([task.at], task.turns) for task in field.tasks if any(task.title in goal.after for goal in goals)]
    for goal in goals:
        stops += [([own.trooper.at], 1) for own in scenario.units if own.trooper.at and goal.names(own.trooper.name)]
        stops += [([item.at], 1) for item in scenario.items if goal.names(item.title)]
        turns = goal.count if goal.form.counts == "score" else int(goal.kind == "destroy")
        stops += [(area, 0) for area in goal.points[1 : goal.hold]]
        stops += [(area, turns) for area in goal.points[:1] or [goal.squares] if area]
    here, total = terrain.region(field.sides[0].starts), 0
    for squares, work in stops:
        rings = DijkstraMap(terrain, StepCosts(1, 1, 1, 0), here, 999).rings
        there = terrain.region(squares)
        there = there & terrain.where(WALKABLE) or terrain.grow(there)
        steps = next((steps for steps, ring in enumerate(rings) if ring & there), None)
        if steps is None:
            return float("inf")
        here, total = rings[steps] & there, total + steps / SQUARES_A_TURN + work
    return total
