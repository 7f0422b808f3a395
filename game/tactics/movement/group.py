"""Marching: one unit or a group goes towards a square, however far off, a turn's move at a time."""

from collections.abc import Iterable, Sequence

from game.grid.geometry import Region, Square
from game.grid.paths import DijkstraMap
from game.grid.tiles import DOORS, STANDABLE, Tile
from game.model.copying import replace
from game.model.orders import Gait, Move
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.movement.walking import gait_metres, hazards, movement_range, obstacles, slow_ground, slowest_gait


class March:
    """The way of some units to a goal. It keeps out of the first of the `watched` regions that leaves all a way."""

    def __init__(
        self, field: BattleState, units: Sequence[Unit], goal: Square, gait: Gait, watched: Sequence[Region] = ()
    ) -> None:
        self._field, self._units, self._gait = field, units, gait
        terrain = field.terrain
        standing = terrain.region(unit.square for unit in units)
        blocked = obstacles(field, units[0]) & ~standing
        if len(units) > 1 and terrain[goal] in DOORS:
            goal = (self._flood(goal, blocked).path(units[0].square) or (goal,))[0]
        self.goal, self._avoid = goal, hazards(field) & ~standing
        for shunned in (*watched, 0):
            quiet = (self._avoid | shunned) & ~standing
            # With no quiet way, the least of it lies in view.
            slow = 0 if shunned or not watched else watched[-1]
            self._distances = self._flood(goal, blocked | quiet, slow)
            if not terrain.has(shunned, goal) and all(self.metres(unit.square) is not None for unit in units):
                self._avoid, blocked = quiet, blocked | quiet
                break
        else:  # They go as far as the hazard that bars the way.
            self._distances = self._flood(goal, blocked, slow)
        if len(units) > 1 and (doors := self._doors_off_the_way() & ~standing):
            self._avoid |= doors
            self._distances = self._flood(goal, blocked | doors, slow)

    def _flood(self, start: Square, blocked: Region, slow: Region = 0) -> DijkstraMap:
        terrain, costs = self._field.terrain, self._field.numbers.movement.costs
        longest = terrain.width * terrain.height * costs.straight
        return DijkstraMap(terrain, costs, terrain.bit(start), longest, blocked, slow | slow_ground(self._field))

    def _doors_off_the_way(self) -> Region:
        """A group that spreads out round its goal must not spill into the next room."""
        terrain = self._field.terrain
        doors = terrain.where(frozenset({Tile.DOOR})) | terrain.where(DOORS) & terrain.grow(terrain.bit(self.goal))
        return doors and doors & ~terrain.region(s for unit in self._units for s in self.way_from(unit.square))

    def metres(self, square: Square) -> int | None:
        """How far the goal is from there; None if there is no way."""
        return self._distances.metres(square)

    def way_from(self, square: Square) -> tuple[Square, ...]:
        """From that square to the goal, with both; empty if there is no way."""
        path = self._distances.path(square)
        return () if path is None else (*reversed(path), self.goal)

    def left_after_turn(self, unit: Unit) -> int:
        """The metres that it will still have to go after a full move."""
        return max(0, (self.metres(unit.square) or 0) - gait_metres(self._field, unit, self._gait))

    def moves(self, field: BattleState, movers: Iterable[Unit], front: int, halt: bool) -> dict[int, Move]:
        """The moves of those who can get nearer, in order of movement. None ends within `front` metres of the goal.

        `field` has the others where they will stand. With `halt`, each move stops as a new enemy comes into sight.
        """
        squares = {unit.id: unit.square for unit in field.units.values() if unit.on_foot}
        moves: dict[int, Move] = {}
        for unit in sorted(movers, key=lambda unit: (self.metres(unit.square) or 0, unit.id)):
            taken = field.terrain.region(square for id, square in squares.items() if id != unit.id)
            ahead = field.terrain.region(squares[id] for id in moves)
            if move := self._advance(field, unit, taken, ahead, front):
                moves[unit.id], squares[unit.id] = replace(move, halt=halt), move.path[-1]
        return moves

    def _advance(self, field: BattleState, unit: Unit, taken: Region, ahead: Region, front: int) -> Move | None:
        terrain, limit = field.terrain, gait_metres(field, unit, self._gait)
        reach = movement_range(field, unit, max(0, limit), self._avoid)
        free = reach.within(limit) & terrain.where(STANDABLE) & ~taken
        nearer = self._distances.rings[front : self.metres(unit.square) or 0]
        # A gap keeps one grenade from catching several. It is given up only where there is no room for it.
        spaced, close = free & ~terrain.grow(taken), terrain.grow(terrain.grow(ahead))
        for ground in (spaced & close, spaced, free) if len(self._units) > 1 else (free,):
            if ends := next((ring & ground for ring in nearer if ring & ground), 0):
                metres, end = min((reach.metres(square) or 0, square) for square in terrain.squares(ends))
                if path := reach.path(end):
                    gait = slowest_gait(field, unit, metres) if self._gait != "dodge" else None
                    return Move(path, gait or self._gait)
        return None
