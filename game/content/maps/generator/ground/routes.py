"""What makes ground worth fighting over: an approach, more than one way to the goal, and cover near it."""

from game.content.maps.generator.config import CONFIG
from game.content.maps.generator.ground.assembly import Ground
from game.grid.geometry import Region
from game.grid.paths import DijkstraMap, StepCosts
from game.grid.tiles import HARD_COVER, ROUGH, WALKABLE, Tile

STEPS = StepCosts(straight=1, diagonal=1, rough_factor=1, climb=0)
_ENDS = 6
"""Two routes may share so many steps at each end."""
_AROUND = 3
_COVER = HARD_COVER | ROUGH


def flaw(ground: Ground, roomy: bool) -> str:
    """Why a mission should not be fought here, if there is a reason. A map that is not `roomy` needs no approach."""
    terrain, heart = ground.terrain, ground.heart
    if (terrain.region(heart.box.inset(-_AROUND).squares()) & terrain.where(_COVER)).bit_count() < CONFIG.least_cover:
        return "no cover"
    if heart.marked("goal") and len(ways_in(ground)) < 2:
        return "one way in"
    if ground.start:
        route = _quickest_route(ground)
        if roomy and len(route) < CONFIG.least_approach:
            return "no approach"
        if not _has_another_route(ground, route):
            return "one route"
    return ""


def ways_in(ground: Ground) -> set[Tile]:
    """The kinds of entrance, such as a door, a gap or a locked door, by each of which alone the goal can be reached."""
    terrain, heart = ground.terrain, ground.heart
    entrances, goal = heart.marked("way-in"), terrain.region(heart.marked("goal"))
    shut = terrain.where(WALKABLE) & ~terrain.region(entrances)
    outside = terrain.region(ground.start.squares()) if ground.start else shut & ~terrain.region(heart.box.squares())
    passable = (at for at in entrances if terrain[at] is not Tile.WALL)
    return {terrain[at] for at in passable if terrain.flood(outside & shut, shut | terrain.bit(at)) & goal}


def _quickest_route(ground: Ground) -> list[Region]:
    """Its squares, from the goal or the zone back to the start."""
    assert ground.start
    terrain, start = ground.terrain, ground.terrain.region(ground.start.squares())
    rings = DijkstraMap(terrain, STEPS, start, terrain.width + terrain.height).rings
    route: list[Region] = []
    wanted = terrain.region(ground.target.squares())
    steps = next((steps for steps, ring in enumerate(rings) if ring & wanted), -1)
    for ring in reversed(rings[: steps + 1]):
        found = ring & wanted
        route.append(found & -found)
        wanted = terrain.grow(route[-1])
    return route


def _has_another_route(ground: Ground, route: list[Region]) -> bool:
    """One that keeps a square clear of this one."""
    terrain = ground.terrain
    rest = terrain.where(WALKABLE | {Tile.LOCKED_DOOR}) & ~terrain.grow(sum(route[_ENDS:-_ENDS]))
    return bool(route and terrain.flood(route[-1], rest) & route[0])
