"""Line of sight: works out who sees whom, after any step, fall or change of terrain."""

from game.battle.ecs.scheduler import Processor
from game.battle.requests import SightUpdate, Vision
from game.battle.world import World
from game.grid.geometry import Square
from game.model.components import Attributes, Hull
from game.model.snapshots import Figure
from game.tactics.line_of_sight import lean_squares, occupied_squares, sees

_SLACK = 2
"""How far a lean or a wide vehicle can carry a line from a figure's square."""

Rivals = list[tuple[int, Vision]]


class LineOfSightProcessor(Processor):
    query = (SightUpdate,)

    def run(self, world: World, _: int, update: SightUpdate) -> None:
        entities = world.entities
        if update.roster_changed:
            _find_rivals(world)
        if update.moved is None:
            looking = entities.each(Vision)
        else:
            looking = [(id, vision) for id in update.moved if (vision := entities.get(id, Vision))]
        figures = [(figure, vision) for id, vision in looking if (figure := world.figure(id))]
        for figure, vision in figures:
            vision.body = occupied_squares(world, figure)
            vision.eyes = vision.body + lean_squares(world, figure)
        for figure, vision in figures:
            rivals = vision.rivals
            if update.moved is None:
                rivals = [rival for rival in rivals if rival[0] < figure.id]
            if update.square:
                rivals = _across(figure.square, update.square, rivals)
            update.flipped += _recheck(world, figure, vision, rivals)


def _find_rivals(world: World) -> None:
    units = world.entities.query(Vision, Attributes)
    vehicles = [(id, vision) for id, (vision, _) in world.entities.query(Vision, Hull)]
    for _, vision in vehicles:
        vision.rivals = [(id, theirs) for id, (theirs, _) in units]
    for _, (vision, sheet) in units:
        vision.rivals = vehicles + [(id, theirs) for id, (theirs, of) in units if world.hostile(sheet.side, of.side)]


def _across(start: Square, changed: Square, rivals: Rivals) -> Rivals:
    """Those whose lines from `start` could pass the changed square."""
    for axis in (0, 1):
        low, high = changed[axis] - _SLACK, changed[axis] + _SLACK
        if start[axis] < low:
            rivals = [rival for rival in rivals if rival[1].body[0][axis] >= low]
        elif start[axis] > high:
            rivals = [rival for rival in rivals if rival[1].body[0][axis] <= high]
    return rivals


def _recheck(world: World, figure: Figure, vision: Vision, rivals: Rivals) -> list[int]:
    """Decide afresh whether it and each rival see each other. Gives those that it gained or lost."""
    id, clear, flipped = figure.id, world.terrain.clear_line, []
    hazy = world.map.visibility or "smoke" in world.clouds or "darkness" in world.clouds
    own, outs, watchers, unit = vision.body, vision.eyes[len(vision.body) :], vision.seen_by, world.units.get(id)
    looking = unit is not None and unit.awake
    for other, theirs in rivals:
        # This runs for every rival after every step, which is why it spells out what `sees` does in clear air.
        linked = False
        for a in own:
            for b in theirs.eyes:
                linked = linked or clear(a, b)
        for a in outs:
            for b in theirs.body:
                linked = linked or clear(a, b)
        rival = world.units.get(other) if linked else None
        if rival and rival.awake and (not hazy or sees(world, rival, figure)):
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
