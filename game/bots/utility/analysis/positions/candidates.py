"""Candidate positions: every way in which a unit can end its move, as arrays with an entry for each."""

from functools import lru_cache, partial
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from game.bots.cache import cached_property
from game.bots.utility.analysis.estimates import PACES, QUICK, ROW
from game.bots.utility.analysis.maps.arrays import (
    OPEN,
    SOFT,
    Cells,
    cells,
    coordinates,
    indices,
    square_of,
    squared_distances,
    union,
)
from game.bots.utility.analysis.maps.cover import lean_corners
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Region, Square, within
from game.grid.paths import DijkstraMap
from game.grid.tiles import CLEAR, STANDABLE
from game.model.orders import Gait, Move, Spring
from game.model.snapshots import Unit
from game.model.talents import WindingUp
from game.tactics.combat.modifiers import target_pace
from game.tactics.environment import spring_range
from game.tactics.forecast import pinned_by
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.walking import gait_metres, hazards, movement_range, obstacles, paces
from game.tactics.status import species_of

MoveKind = Gait | Literal["stay", "stance", "spring"]


class _Group(NamedTuple):
    manner: MoveKind
    ends: Region
    effort: int
    pace: int
    actions: int


@lru_cache(maxsize=512)
def _midway(length: int, start: int) -> Cells:
    ends = np.arange(length)
    return (ends + start + (ends < start)) // 2


class CandidatePositions:
    """Each entry, a "stand", is a square with a way of getting there. The first is staying in place."""

    def __init__(self, situation: Situation, unit: Unit, watched: Region, crosses: Region, sprints: bool) -> None:
        self._crosses, self._sprints = crosses, sprints
        self._situation, self._unit, self._watched = situation, unit, watched
        self._actions_after = partial(situation.book.actions_after, situation.prompt.allowance)
        self._limit = 0
        self._groups = groups = self._all_groups()
        self.cells = indices([group.ends for group in groups])
        self._sizes = [group.ends.bit_count() for group in groups]
        figures = np.array([(at, g.effort, g.effort * ROW, g.pace * ROW, g.actions) for at, g in enumerate(groups)])
        spread = figures.T.repeat(self._sizes, axis=1)
        self._group, self.effort, self.effort_rows, self.pace_rows, self.actions = spread
        self.region = union(group.ends for group in groups)
        changes = len(groups) > 1 and groups[1].manner == "stance"
        self.first_step = 1 + changes
        """The entries from here on leave the square."""
        self.prone = 0 if unit.position.prone else 1 if changes else None
        """The entry in which it lies where it is."""
        self.low: Cells = np.zeros(len(self.cells), np.bool_)
        """All the entries in which it ends prone."""
        self._dives = situation.skill.dives and bool(situation.foes)
        if self._dives:
            self.low = self._in_the_open() & ~self.inside(lean_corners(situation.terrain)) & ~self.springs
            self.low[: self.first_step] = False
        if self.prone is not None:
            self.low[self.prone] = True

    def _in_the_open(self) -> Cells:
        """The entries in which lying down would spoil the shots of two enemies in sight, or of the only one."""
        situation, shots = self._situation, np.zeros(len(self.cells), np.uint8)
        near = situation.field.numbers.shooting.prone_beyond
        foes = situation.nearest_foes(situation.anchor(self._unit))
        gunners = [foe for foe in foes if foe.seen and foe.gun and foe.unit.able]
        for foe in gunners:
            afar = squared_distances(situation.terrain, foe.square)[self.cells] > near * near
            shots += afar & (foe.cover_map.cover[self.cells] == OPEN)
        found: Cells = shots >= (1 if len(gunners) == 1 else 2)
        return found

    def _all_groups(self) -> list[_Group]:
        situation, unit = self._situation, self._unit
        field, here = situation.field, situation.terrain.bit(situation.anchor(unit))
        fresh = situation.book.declares_orders and not unit.aboard
        pace = 0 if fresh else PACES.index(target_pace(field, unit))
        effort = pace if unit.aboard or fresh else PACES.index(unit.tempo.effort)
        groups = [_Group("stay", here, effort, pace, situation.prompt.allowance.actions)]
        if unit.aboard or unit.held or (situation.talented and unit.get(WindingUp)):
            return groups
        if unit.position.prone or not (situation.terrain.leans(unit.square) or unit.conduct.origin):
            groups += self._group_for("stance", here)
        declared = [known.order for known in situation.view.declared.values()]
        if unit.id in situation.rooted or pinned_by(situation.view, unit, declared):
            return groups
        return groups + self._moves()

    def _group_for(self, gait: Gait | Literal["stance"], ends: Region) -> list[_Group]:
        if not ends or (actions := self._actions_after(gait)) is None:
            return []
        here = self._unit.square
        pace, effort = paces(
            self._situation.field, self._unit, Move() if gait == "stance" else Move((here,), gait), here
        )
        return [_Group(gait, ends, PACES.index(effort), PACES.index(pace), actions)]

    def _moves(self) -> list[_Group]:
        situation, unit = self._situation, self._unit
        field, terrain = situation.field, situation.terrain
        gaits: tuple[Gait, ...] = ("walk",) if unit.conduct.reloaded else ("walk", "dodge", "run", "sprint")
        gaits = gaits if self._sprints else gaits[:3]
        metres = {gait: gait_metres(field, unit, gait) for gait in gaits if self._actions_after(gait) is not None}
        if not metres:
            return []
        self._limit = max(metres.values())
        taken = situation.others_on_foot(unit)
        free = terrain.where(STANDABLE) & ~(taken | situation.reserved | terrain.bit(unit.square))
        ends = {gait: self._reach.within(limit) & free for gait, limit in metres.items()}
        near = terrain.disc(unit.conduct.origin or unit.square, species_of(field, unit).walk)
        groups, gentler = [], 0
        for gait, region in ends.items():
            if gait == "dodge":
                groups += self._group_for(gait, region if situation.foes else 0)
                continue
            groups += self._group_for(gait, region & near & ~gentler)
            if (beyond := region & ~near & ~gentler) and (actions := self._actions_after(gait)) is not None:
                groups.append(_Group(gait, beyond, QUICK, QUICK, actions))
            gentler = region
        return groups + self._springs(free)

    def _springs(self, free: Region) -> list[_Group]:
        """Only onto an enemy, or to where walking does not go."""
        field, unit, terrain = self._situation.field, self._unit, self._situation.terrain
        spring, actions = spring_range(field, unit), self._actions_after("walk")
        if not spring or actions is None or unit.position.prone or unit.conduct.origin:
            return []
        prey = terrain.grow(terrain.region(foe.square for foe in self._situation.foes if foe.seen))
        ends = terrain.disc(unit.square, spring) & terrain.view(unit.square) & field_of_view(field, unit)
        ends &= free & terrain.where(CLEAR) & ~(obstacles(field, unit) | hazards(field))
        ends &= prey | ~self._reach.within(spring)
        return [_Group("spring", ends, QUICK, QUICK, actions)] if ends else []

    @cached_property
    def _shunned(self) -> Region:
        """Known hazards, but for the fire that it stands in and must get out through, and those with no way round."""
        terrain, known = self._situation.terrain, hazards(self._situation.field) & ~self._crosses
        here, known = terrain.bit(self._unit.square), known | self._situation.lanes
        return known & ~terrain.flood(here, known) if known & here else known

    @cached_property
    def _reach(self) -> DijkstraMap:
        return movement_range(self._situation.field, self._unit, self._limit, self._shunned)

    @cached_property
    def _stealthy(self) -> DijkstraMap:
        """By ways on which no step but the last is watched."""
        if not self._reach.within(self._limit) & self._watched:
            return self._reach
        return movement_range(self._situation.field, self._unit, self._limit, self._shunned | self._watched)

    @cached_property
    def unwatched(self) -> Cells:
        """The entries that can be reached without drawing fire on the way."""
        found = np.zeros(len(self.cells), np.bool_)
        found[: self.first_step] = True
        stealthy = self._stealthy_ends
        for group, size, end in zip(self._groups, self._sizes, accumulate(self._sizes), strict=True):
            if ends := stealthy.get(group.manner, 0) & group.ends:
                these = slice(end - size, end)
                found[these] = ends == group.ends or cells(self._situation.terrain, ends)[self.cells[these]]
        return found

    @cached_property
    def _stealthy_ends(self) -> dict[MoveKind, Region]:
        gaits: list[Gait] = [
            g.manner for g in self._groups if g.manner != "stay" and g.manner != "stance" and g.manner != "spring"
        ]
        field = self._situation.field
        return {gait: self._stealthy.within(gait_metres(field, self._unit, gait)) for gait in set(gaits)}

    @cached_property
    def springs(self) -> Cells:
        found: Cells = np.array([group.manner == "spring" for group in self._groups])[self._group]
        return found

    @cached_property
    def coordinates(self) -> Cells:
        """A row with the x of each entry, and a row with its y."""
        terrain = self._situation.terrain
        return coordinates(terrain.width, terrain.height).take(self.cells, axis=1)

    @cached_property
    def halfway(self) -> Cells:
        """The cell midway to each entry, as the crow flies, rounded towards the start."""
        terrain, (x, y), (across, down) = self._situation.terrain, self._unit.square, self.coordinates
        found: Cells = _midway(terrain.height, y).take(down) * terrain.width + _midway(terrain.width, x).take(across)
        return found

    @cached_property
    def early(self) -> Cells:
        """The cell two steps towards each entry, as the crow flies."""
        width, (x, y), (across, down) = self._situation.terrain.width, self._unit.square, self.coordinates
        found: Cells = down.clip(y - 2, y + 2) * width + across.clip(x - 2, x + 2)
        return found

    def inside(self, region: Region) -> Cells:
        if region.bit_count() == 1:
            found: Cells = self.cells == region.bit_length() - 1
            return found
        return cells(self._situation.terrain, region).take(self.cells)

    def surroundings(self, metres: int) -> Region:
        """Holds every square within so many metres of an entry."""
        spring = spring_range(self._situation.field, self._unit)
        return self._situation.terrain.disc(self._situation.anchor(self._unit), max(self._limit, spring) + metres)

    @cached_property
    def gaps(self) -> Cells:
        """The metres squared to each entry."""
        return squared_distances(self._situation.terrain, self._situation.anchor(self._unit)).take(self.cells)

    def cover(self, standing: Cells, shooter: Square, closing: int = 0) -> Cells:
        """Each entry's share of a map of cover, with what lying prone adds if the shooter comes `closing` m nearer."""
        found: Cells = standing.take(self.cells)
        near = self._situation.field.numbers.shooting.prone_beyond + closing
        if self._dives:
            afar = squared_distances(self._situation.terrain, shooter)[self.cells] > near * near
            found[self.low & afar & (found == OPEN)] = SOFT
        elif self.prone is not None and found[self.prone] == OPEN and not within(self._unit.square, shooter, near):
            found[self.prone] = SOFT
        return found

    def square(self, entry: int) -> Square:
        return square_of(self._situation.terrain, int(self.cells[entry]))

    def move(self, entry: int) -> Move | Spring | None:
        manner, square = self._groups[self._group[entry]].manner, self.square(entry)
        if manner == "stay":
            return None
        if manner == "stance":
            return Move(prone=not self._unit.position.prone)
        if manner == "spring":
            return Spring(square)
        stealthy = self._watched and self._situation.terrain.has(self._stealthy_ends[manner], square)
        return Move((self._stealthy if stealthy else self._reach).path(square) or (), manner, bool(self.low[entry]))
