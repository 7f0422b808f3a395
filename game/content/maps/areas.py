"""Deployment areas for maps that give none."""

from functools import reduce
from operator import or_

from game.content.schema.scenario import Battlefield
from game.grid.geometry import Square
from game.grid.tiles import CLEAR


def deployment_areas(field: Battlefield, steps: int) -> list[tuple[Square, ...]]:
    """Each side's own, or else the clear ground within so many steps of its starts that is nobody else's.

    It takes in no goal's squares, so that nobody can deploy in a zone or an exit.
    """
    terrain = field.terrain
    marked = (square for goal in field.goals for area in (goal.squares, *goal.points) for square in area)
    ground = terrain.where(CLEAR) & ~terrain.region(marked)
    areas = [terrain.region(side.deploy or side.starts) for side in field.sides]
    joined = [terrain.flood(area, ground) for area in areas]
    for _ in range(steps):
        for index, side in enumerate(field.sides):
            if not side.deploy:
                areas[index] |= terrain.grow(areas[index]) & joined[index] & ~reduce(or_, areas)
    return [side.deploy or tuple(terrain.squares(area)) for side, area in zip(field.sides, areas, strict=True)]
