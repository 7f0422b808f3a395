"""Line of sight: works out who sees whom, after any step, fall or change of terrain."""

from collections import defaultdict

from game.battle.ecs.scheduler import Processor
from game.battle.requests import SightUpdate, Vision
from game.battle.world import World
from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain
from game.model.snapshots import Figure, Unit
from game.tactics.line_of_sight import lean_squares, occupied_squares, sees

_FEW = 24
"""Up to this many figures, testing a line to each is cheaper than a field of view."""

Rivals = list[tuple[int, Vision]]


class _EyeIndex:
    """Which figures of one side look from each square."""

    def __init__(self) -> None:
        self.members: set[int] = set()
        self.region: Region = 0
        self.at: dict[Square, set[int]] = {}

    def move(self, terrain: Terrain, id: int, before: tuple[Square, ...], after: tuple[Square, ...]) -> None:
        self.members.add(id)
        for square in before:
            self.at[square].remove(id)
            if not self.at[square]:
                del self.at[square]
                self.region ^= terrain.bit(square)
        for square in after:
            self.at.setdefault(square, set()).add(id)
            self.region |= terrain.bit(square)


class LineOfSightProcessor(Processor):
    """Its cost follows what a figure can see, not the size of the battle."""

    query = (SightUpdate,)

    def __init__(self) -> None:
        self._visions: dict[int, Vision] = {}
        self._eyes: dict[int | None, _EyeIndex] = defaultdict(_EyeIndex)
        """By side. Vehicles, which everyone looks out for, are under None."""

    def run(self, world: World, _: int, update: SightUpdate) -> None:
        terrain = world.terrain
        if update.roster_changed:
            self._visions = dict(world.entities.each(Vision))
            self._eyes.clear()
            for vision in self._visions.values():
                vision.eyes = ()
                vision.linked &= self._visions.keys()
        if update.square:
            # A tile also decides where its neighbours can lean.
            around = terrain.grow(terrain.bit(update.square))
            update.rechecked += [id for id, vision in self._visions.items() if vision.touched & around]
        else:
            update.rechecked += self._visions if update.moved is None else update.moved
        figures = [(figure, self._visions[id]) for id in update.rechecked if (figure := world.figure(id))]
        for figure, vision in figures:
            vision.body = occupied_squares(world, figure)
            eyes = vision.body + lean_squares(world, figure)
            if eyes != vision.eyes:
                self._eyes[_side(figure)].move(terrain, figure.id, vision.eyes, eyes)
                vision.eyes = eyes
        for figure, vision in figures:
            update.flipped += _recheck(world, figure, vision, self._rivals(world, figure, vision))

    def _rivals(self, world: World, figure: Figure, vision: Vision) -> Rivals:
        """Those that it had a line to, and those with an eye in its view now."""
        terrain, own, seen, vision.touched = world.terrain, _side(figure), 0, 0
        if len(self._visions) <= _FEW:
            vision.touched = terrain.everywhere
            sides = (index for side, index in self._eyes.items() if _opposed(world, own, side))
            return [(id, self._visions[id]) for index in sides for id in index.members]
        for eye in vision.eyes:
            scan = terrain.sight.trace(eye)
            seen |= scan.seen
            vision.touched |= scan.touched
        ids = set(vision.linked)
        for side, index in self._eyes.items():
            if _opposed(world, own, side) and (visible := seen & index.region):
                ids.update(*(index.at[square] for square in terrain.squares(visible)))
        return [(id, self._visions[id]) for id in ids]


def _opposed(world: World, side: int | None, other: int | None) -> bool:
    return side != other if None in (side, other) else world.hostile(side, other)


def _side(figure: Figure) -> int | None:
    return figure.sheet.side if isinstance(figure, Unit) else None


def _recheck(world: World, figure: Figure, vision: Vision, rivals: Rivals) -> list[int]:
    """Decide afresh whether it and each rival see each other. Gives those that it gained or lost."""
    id, clear, flipped = figure.id, world.terrain.clear_line, []
    hazy = world.map.visibility or "smoke" in world.clouds or "darkness" in world.clouds
    own, outs, watchers, unit = vision.body, vision.eyes[len(vision.body) :], vision.seen_by, world.units.get(id)
    looking = unit is not None and unit.keeps_watch
    for other, theirs in rivals:
        # This runs for every rival after every step, which is why it spells out what `sees` does in clear air.
        linked = False
        for a in own:
            for b in theirs.eyes:
                linked = linked or clear(a, b)
        for a in outs:
            for b in theirs.body:
                linked = linked or clear(a, b)
        if linked != (other in vision.linked):
            vision.linked ^= {other}
            theirs.linked ^= {id}
        rival = world.units.get(other) if linked else None
        if rival and rival.keeps_watch and (not hazy or sees(world, rival, figure)):
            watchers.add(other)
        else:
            watchers.discard(other)
        watching = linked and looking
        if watching and hazy and unit:
            watching = sees(world, unit, rival or world.vehicles[other])
        if watching != (id in theirs.seen_by):
            theirs.seen_by ^= {id}
            flipped.append(other)
    return flipped
