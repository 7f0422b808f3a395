"""What shipped and generated maps must both satisfy."""

from dataclasses import replace
from itertools import permutations

from game.battle import Battle
from game.grid.geometry import footprint
from game.tactics.legality.deployment import deployment_squares
from game.tactics.line_of_sight import sees


def starts_in_sight(scenario):
    """Pairs of squares, of different sides, with a line between them; leaning and crewed vehicles count."""
    terrain = scenario.field.terrain
    squares = [list(side.starts) for side in scenario.field.sides]
    for vehicle in scenario.vehicles:
        if vehicle.crew:
            squares[vehicle.side] += footprint(vehicle.at, scenario.catalogue.vehicles[vehicle.type].size)
    return [
        (ours, theirs)
        for lookers, seen in permutations(squares, 2)
        for ours in lookers
        for theirs in seen
        if any(terrain.has(terrain.view(eye), theirs) for eye in (ours, *terrain.leans(ours)))
    ]


def seen_at_the_start(scenario):
    """Which enemy would see side 1's team on which square, wherever both deploy. Weather, lamps and optics count."""
    with Battle(scenario, seed=0) as battle:
        view = battle.view(None)
    units = [unit for unit in view.units.values() if unit.up and not unit.has("captive")]
    placings = {unit.id: [unit, *_deployed(scenario, view, unit)] for unit in units}
    return {
        (looker.sheet.name, there.square)
        for looker, target in permutations(units, 2)
        if view.hostile(0, looker.side) and not view.hostile(0, target.side)
        for here in placings[looker.id]
        for there in placings[target.id]
        if sees(view, here, there)
    }


def _deployed(scenario, view, unit):
    if unit.aboard or any(each.at == unit.square for each in scenario.troopers(unit.side).values()):
        return []
    squares = view.terrain.squares(deployment_squares(view, unit.side, unit))
    return [replace(unit, position=replace(unit.position, square=square)) for square in squares]


def is_point_symmetric(scenario):
    field, terrain = scenario.field, scenario.field.terrain

    def turned(squares):
        return [(terrain.width - 1 - x, terrain.height - 1 - y) for x, y in squares]

    return (
        tuple(row[::-1] for row in reversed(field.rows)) == field.rows
        and turned(field.sides[0].starts) == list(field.sides[1].starts)
        and all(set(turned(goal.squares)) == set(goal.squares) for goal in field.goals)
    )
