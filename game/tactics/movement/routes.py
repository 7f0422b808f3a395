"""Vehicle pathfinding: every square that a vehicle can reach this turn, and a legal route to each."""

from functools import lru_cache, reduce
from operator import or_

from game.grid.geometry import DIRECTIONS, Direction, Region, Square, beside, footprint, steps_apart
from game.grid.tiles import BREAKABLE
from game.model.orders import Drive
from game.model.snapshots import Vehicle
from game.model.state import BattleState
from game.tactics.movement.driving import drivable, speed_band, speed_limits, squares_per_turn, step_metres, straight_on

SearchLayer = dict[tuple[Direction, int], Region]
"""Where the vehicle's corner can be, by heading and by squares since its last turn."""


@lru_cache(maxsize=1024)
def _onward(heading: Direction, run: int, gap: int) -> tuple[tuple[Direction, int], ...]:
    """The states one step on, when it may turn only every `gap` squares."""
    turns = ((heading.turned(1), 1), (heading.turned(-1), 1)) if run == gap else ()
    return ((heading, min(run + 1, gap)), *turns)


@lru_cache(maxsize=4096)
def _earlier(heading: Direction, run: int, gap: int, facing: Direction) -> list[tuple[Direction, int]]:
    """The states one step back: straight on first, then the turn that is nearer to the way it set out."""
    before = [(heading, gap), (heading, run - 1)] if run == gap else [(heading, run - 1)]
    turns = [(heading.turned(way), gap) for way in (1, -1)] if run == 1 else []
    return before + sorted(turns, key=lambda state: facing.eighths_to(state[0]))


class RoutePlanner:
    """With `smash`, routes may run through walls, cover and other vehicles; `avoid` is never driven over."""

    def __init__(self, field: BattleState, vehicle: Vehicle, smash: bool = False, avoid: Region = 0) -> None:
        self._field, self._vehicle = field, vehicle
        self.least, self.most = speed_limits(field, vehicle)
        terrain = field.terrain
        ground = terrain.where(drivable(field, vehicle) | BREAKABLE if smash else drivable(field, vehicle))
        others = terrain.region(s for other in field.vehicles.values() if other.id != vehicle.id for s in other.squares)
        self._clear = terrain.corners(ground, vehicle.chassis.size)
        passable = ground & ~avoid & ~(0 if smash else others) | terrain.region(vehicle.squares)
        free = terrain.corners(passable, vehicle.chassis.size)
        self._arrivals = [free & self._uncut(direction) for direction in DIRECTIONS]
        self._layers: dict[int, list[SearchLayer]] = {}
        self._strides = [step_metres(field, direction) for direction in DIRECTIONS]
        self._ends: dict[int, Region] = {}

    def _uncut(self, direction: Direction) -> Region:
        terrain = self._field.terrain
        if not direction.diagonal:
            return terrain.everywhere
        return terrain.shift(self._clear, direction.turned(1)) & terrain.shift(self._clear, direction.turned(-1))

    def _search(self, speed: int) -> tuple[list[SearchLayer], int]:
        """The states after each number of metres, under this speed's turning rule."""
        field, vehicle = self._field, self._vehicle
        gap = squares_per_turn(field, vehicle, speed)
        if len(self._layers.get(gap, ())) <= speed:
            self._layers[gap] = self._spread(gap, min(self.most, max(speed, speed_band(field, speed).up_to)))
        return self._layers[gap], gap

    def _spread(self, gap: int, limit: int) -> list[SearchLayer]:
        terrain, vehicle, strides = self._field.terrain, self._vehicle, self._strides
        layers: list[SearchLayer] = [{} for _ in range(limit + 1)]
        layers[0][vehicle.position.facing, min(gap, vehicle.motion.straight)] = terrain.bit(vehicle.square)
        for metres, layer in enumerate(layers):
            for (heading, run), region in layer.items():
                for state in _onward(heading, run, gap):
                    way = state[0]
                    if (further := metres + strides[way]) <= limit and (
                        moved := terrain.shift(region, way) & self._arrivals[way]
                    ):
                        layers[further][state] = layers[further].get(state, 0) | moved
        return layers

    def ends_at(self, speed: int) -> Region:
        """Where the top left square can end after exactly these metres."""
        if speed not in self._ends:
            self._ends[speed] = reduce(or_, self._search(speed)[0][speed].values(), 0)
        return self._ends[speed]

    def destinations(self) -> Region:
        return reduce(or_, map(self.ends_at, range(self.least, self.most + 1)), 0)

    def speeds(self, corner: Square) -> list[int]:
        """Each speed at which a route can end there."""
        has = self._field.terrain.has
        return [speed for speed in range(self.least, self.most + 1) if has(self.ends_at(speed), corner)]

    def route_to(self, corner: Square, speed: int | None = None) -> Drive | None:
        """A route that ends with the top left square there: the slowest, unless a speed is given."""
        end = self._field.terrain.bit(corner)
        for metres in range(self.least, self.most + 1):
            if speed in (None, metres) and self.ends_at(metres) & end and (found := self._trace(metres, metres, end)):
                return Drive(found[0])
        return None

    def route_over(self, square: Square, speed: int = 0) -> Drive | None:
        """The shortest route over a square that then runs straight on until it is at least this fast."""
        field, size = self._field, self._vehicle.chassis.size
        corners = field.terrain.region(footprint((square[0] - size + 1, square[1] - size + 1), size))
        steps = max(0, steps_apart(self._vehicle.square, square) - size + 1)
        for metres in range(max(1, steps * min(field.numbers.movement.costs[:2])), self.most + 1):
            wanted = max(metres, speed, self.least)
            if wanted <= self.most and (found := self._trace(metres, wanted, corners)):
                path, heading = found
                rest = straight_on(field, path[-1], heading, wanted - metres)
                total = metres + len(rest) * step_metres(field, heading)
                if total <= self.most and speed_band(field, total) is speed_band(field, wanted):
                    return Drive(path + rest)
        return None

    def _trace(self, metres: int, speed: int, ends: Region) -> tuple[tuple[Square, ...], Direction] | None:
        """Walk back through the layers, straight on wherever that is possible."""
        layers, gap = self._search(speed)
        terrain, facing = self._field.terrain, self._vehicle.position.facing
        states = [state for state, region in layers[metres].items() if region & ends]
        if not states:
            return None
        state = min(states, key=lambda found: (facing.eighths_to(found[0]), -found[1]))
        final, square, path = state[0], next(terrain.squares(layers[metres][state] & ends)), []
        while metres:
            path.append(square)
            heading, run = state
            square, metres = beside(square, heading.turned(4)), metres - self._strides[heading]
            bit, layer = terrain.bit(square), layers[metres]
            for state in _earlier(heading, run, gap, facing):
                if layer.get(state, 0) & bit:
                    break
        return tuple(reversed(path)), final
