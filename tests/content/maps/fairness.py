"""What shipped and generated maps must both satisfy."""

from itertools import permutations

from game.grid.geometry import footprint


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


def is_point_symmetric(scenario):
    field, terrain = scenario.field, scenario.field.terrain

    def turned(squares):
        return [(terrain.width - 1 - x, terrain.height - 1 - y) for x, y in squares]

    return (
        tuple(row[::-1] for row in reversed(field.rows)) == field.rows
        and turned(field.sides[0].starts) == list(field.sides[1].starts)
        and all(set(turned(goal.squares)) == set(goal.squares) for goal in field.goals)
    )
