"""Line of sight: who sees whom after a step, a fall or a change of terrain, and what each side then learns."""

from game.battle.ecs.scheduler import Processor
from game.battle.fog.vision import Vision
from game.battle.requests import SightDirty
from game.battle.world import World
from game.model.components import Position
from game.tactics.line_of_sight import is_hazy, lean_squares, occupied_squares, sees

_WORTH_A_SWEEP, _WORTH_A_SMALL_SWEEP = 32, 4
"""Once this many movers' steps have been tested against a figure that stays put, its whole view is cheaper."""


class LineOfSightProcessor(Processor):
    query = (SightDirty, Position, Vision)

    def run(self, world: World, id: int, _: SightDirty, __: Position, vision: Vision) -> None:
        unit, terrain = world.units.get(id), world.terrain
        figure, clear, at_hand = unit or world.vehicles[id], terrain.clear_line, terrain.sight.at_hand
        body, outs = occupied_squares(world, figure), lean_squares(world, figure)
        vision.body, vision.eyes, vision.looking = body, body + outs, unit is not None and unit.keeps_watch
        hazy = is_hazy(world)
        here, links = terrain.region(vision.eyes), vision.linked
        rivals = world.fog.rivals(vision.team)
        if len(vision.eyes) == 1:
            byte, bit = divmod(here.bit_length() - 1, 8)
            rivals = [(n, v) for n, v in rivals if not v.view or v.view_bytes[byte] >> bit & 1 or n in links]
        for other, theirs in rivals:
            # This runs for every rival after every step, which is why it spells out what `sees` does in clear air.
            linked = False
            if not theirs.eyes:
                continue
            if theirs.view:
                linked = bool(theirs.view & here)
                if linked and outs and theirs.eyes != theirs.body:
                    # Two leans never meet.
                    linked = bool(theirs.view & terrain.region(body)) or any(clear(a, theirs.body[0]) for a in outs)
            elif vision.looking or theirs.looking:
                for a in body:
                    for b in theirs.eyes:
                        linked = linked or clear(a, b)
                for a in outs:
                    for b in theirs.body:
                        linked = linked or clear(a, b)
                theirs.lines_tested += 1
                free = theirs.lines_tested == 1 and all(map(at_hand, theirs.eyes))
                if free or theirs.lines_tested > (_WORTH_A_SMALL_SWEEP if terrain.sight.small else _WORTH_A_SWEEP):
                    theirs.sweep(terrain)
            if linked != (other in links):
                links ^= {other}
                theirs.linked ^= {id}
            elif not linked:
                continue
            if linked and theirs.looking and (not hazy or sees(world, world.units[other], figure)):
                vision.seen_by.add(other)
            else:
                vision.seen_by.discard(other)
            watching = linked and vision.looking
            if watching and hazy and unit:
                watching = sees(world, unit, world.units.get(other) or world.vehicles[other])
            if watching != (id in theirs.seen_by):
                theirs.seen_by ^= {id}
                world.fog.flipped.add(other)


class FogProcessor(Processor):
    """Publishes what waited on sight, all at once: a side must hear of a change before it gains or loses a figure."""

    query = LineOfSightProcessor.query

    def process(self, world: World, present: set[type], done: set[type]) -> None:
        if SightDirty in present:
            done.add(SightDirty)
            world.fog.publish(world.entities.query(*self.query))
