"""Placement: finds starts, objectives and guard posts on generated ground."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from game.content.maps.box import Box
from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.ground.assembly import Ground
from game.content.maps.generator.ground.canvas import NoRoomError
from game.content.maps.generator.ground.routes import STEPS
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.maps.grid import front_first
from game.grid.geometry import Direction, Region, Square, metres_squared
from game.grid.light import lamplight
from game.grid.paths import DijkstraMap
from game.grid.tiles import CLEAR, DOORS, OPAQUE, Tile

_START_TRIALS = 1500
_START_CHECKS = 60
_FARTHEST_START = 50


def area_table(box: Box) -> Table:
    return {"from": [box.left, box.top], "to": [box.right, box.bottom]}


def start_at(corner: Square) -> Box:
    return Box(*corner, corner[0] + 1, corner[1] + 2)


class Site:
    """Finished ground, and what has been placed on it."""

    def __init__(self, ground: Ground, chance: SeededRandom, night: bool, lamp_radius: int) -> None:
        self._lamp_radius = lamp_radius
        self.ground, self.terrain, self.chance = ground, ground.terrain, chance
        self.extra_turns = (
            max(0, max(ground.arena.width, ground.arena.height) - CONFIG.usual_length) // CONFIG.steps_a_turn
        )
        self.visibility = CONFIG.night_visibility if night else None
        self.free = self.terrain.where(CLEAR - DOORS)
        """Where something can still be put."""
        self.changes: dict[Square, Tile] = {}
        """What the file's grid has in place of the ground."""

    def marked(self, mark: str) -> Region:
        """The places of this kind in all the blocks."""
        return self.terrain.region(square for part in self.ground.parts for square in part.marked(mark))

    def opposite(self, box: Box) -> Box:
        right, bottom = self.terrain.width - 1, self.terrain.height - 1
        return Box(right - box.right, bottom - box.bottom, right - box.left, bottom - box.top)

    def region(self, box: Box) -> Region:
        return self.terrain.region(self.clipped(box).squares())

    def clipped(self, box: Box) -> Box:
        right, bottom = self.terrain.width - 1, self.terrain.height - 1
        return Box(max(box.left, 0), max(box.top, 0), min(box.right, right), min(box.bottom, bottom))

    def distances(self, origin: Region, limit: int = 0) -> DijkstraMap:
        """In steps on foot."""
        return DijkstraMap(
            self.terrain, STEPS, origin, limit or 2 * (self.ground.arena.width + self.ground.arena.height)
        )

    def band(self, distances: DijkstraMap, least: int, most: int) -> Region:
        return distances.within(most) & ~distances.within(least - 1)

    def steps(self, distances: DijkstraMap, box: Box) -> int:
        """To the nearest square of the box."""
        found = [steps for square in box.squares() if (steps := distances.metres(square)) is not None]
        if not found:
            raise NoRoomError
        return min(found)

    def least_turns(self) -> int:
        """For slow runners, from the start by the goal to the way out. None are needed where there is no way out."""
        start, way_out = self.ground.start, self.ground.exit
        if not start or not way_out:
            return 0
        distances = self.distances(self.region(self.ground.target))
        return -(
            -(self.steps(distances, start) + self.steps(distances, Box(*way_out, *way_out))) // CONFIG.steps_a_turn
        )

    def pick(self, *choices: Region) -> Square:
        """A free square from the first of these regions that has one. It is then no longer free."""
        for region in choices:
            if squares := list(self.terrain.squares(region & self.free)):
                square = self.chance.pick(squares)
                self.free &= ~self.terrain.bit(square)
                return square
        raise NoRoomError

    def roomy(self) -> Region:
        """The free squares that have only free squares round them."""
        return self.terrain.shift(self.terrain.corners(self.free, 3), Direction.SOUTH_EAST)

    def seen_from(self, boxes: Iterable[Box]) -> Region:
        """With a margin for units that lean or overflow a start."""
        seen, lit = 0, lamplight(self.terrain, self.terrain, self._lamp_radius) if self.visibility else 0
        for square in (square for box in boxes for square in self._margin(box)):
            dark = self.visibility and not self.terrain.has(lit, square)
            seen |= self.terrain.view(square) & (lit | self.terrain.disc(square, self.visibility or 0) if dark else -1)
        return seen

    def take_start(self, box: Box) -> Table:
        """Keeps it clear, and gives the keys of a side that starts there."""
        self.free &= ~self.region(box.inset(-1))
        return {"starts": [list(square) for square in front_first(box.squares(), self.terrain)]}

    def start_near(self, square: Square, avoid: Region, apart: int = 0) -> Box:
        """The free start, with none of its squares in `avoid`, whose walk from the square is nearest to `apart`."""
        corners, distances = (
            self._start_corners(self.free & ~avoid),
            self.distances(self.terrain.bit(square), _FARTHEST_START),
        )
        for _, ring in sorted(enumerate(distances.rings), key=lambda pair: abs(pair[0] - apart)):
            if found := list(self.terrain.squares(ring & corners)):
                return start_at(self.chance.pick(found))
        raise NoRoomError

    def rival_starts(self, zone: Box, count: int) -> list[Box]:
        """Starts that are far apart, hidden from each other, and the same walk from the zone, to within a step."""
        terrain, distances = self.terrain, self.distances(self.region(zone) & self.free)
        corners = self._start_corners(self.free & ~self.region(zone.inset(-1)))
        bands, nearer = [], 0
        for steps in range(min(len(distances.rings), _FARTHEST_START)):
            reach = self._starts_touching(distances.within(steps)) & corners
            bands.append(list(terrain.squares(reach & ~nearer)))
            nearer = reach
        pools = [
            (steps, pool) for steps in range(1, len(bands)) if len(pool := bands[steps - 1] + bands[steps]) > count
        ]
        if not pools:
            raise NoRoomError
        trials = []
        for _ in range(_START_TRIALS):
            steps, pool = self.chance.pick(pools)
            group = sorted(self.chance.pick(pool) for _ in range(count))
            trials.append((min(metres_squared(a, b) for a, b in combinations(group, 2)), steps, group))
        for _, _, group in sorted(trials, reverse=True)[:_START_CHECKS]:
            starts = [start_at(corner) for corner in group]
            if all(self.hidden(a, b) for a, b in combinations(starts, 2)):
                return self.chance.shuffled(starts)
        raise NoRoomError

    def post(self, choices: Sequence[Region], others: Sequence[Square], gap: int) -> Square:
        """A square for a guard, away from the others where there is room."""
        crowded = self.terrain.region(
            square for x, y in others for square in self.clipped(Box(x, y, x, y).inset(1 - gap)).squares()
        )
        return self.pick(*(region & mask for region in choices for mask in (~crowded, -1)))

    def _margin(self, box: Box) -> list[Square]:
        return [square for square in self.clipped(box.inset(-1)).squares() if self.terrain[square] not in OPAQUE]

    def hidden(self, a: Box, b: Box) -> bool:
        return not a.inset(-1).overlaps(b.inset(-1)) and not self.seen_from([a]) & self.terrain.region(self._margin(b))

    def _start_corners(self, ground: Region) -> Region:
        blocks = self.terrain.corners(ground, 2)
        return blocks & self.terrain.shift(blocks, Direction.NORTH)

    def _starts_touching(self, region: Region) -> Region:
        """The corners of the starts that have a square in the region."""
        for direction in (Direction.WEST, Direction.NORTH, Direction.NORTH):
            region |= self.terrain.shift(region, direction)
        return region
