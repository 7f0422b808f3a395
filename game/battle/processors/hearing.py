"""Hearing: guards react to the attacks and noises of the last order, once all of it has been played."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects.awareness import alert_lookouts, rouse
from game.battle.requests import Listen
from game.battle.world import World
from game.grid.geometry import Square
from game.model import events
from game.model.awareness import Awareness
from game.model.events import Report
from game.tactics.awareness import after_noise, noise_of


class HearingProcessor(Processor):
    query = (Listen,)
    needs = Awareness

    def run(self, world: World, *_: object) -> None:
        reports, world.unheard = world.unheard, []
        attacked = {report.target for report in reports if isinstance(report, _ATTACKS)}
        noises = [noise for report in reports if (noise := _noise(world, report))]
        for id, _awareness in world.entities.each(Awareness):
            guard = world.units[id]
            if not guard.off_guard or not guard.up:
                continue
            if id in attacked or (guard.aboard and guard.aboard.vehicle in attacked):
                rouse(world, guard, "alert", "attack", None)
            elif guard.awake:
                heard = {after_noise(world, guard, square, metres): square for square, metres in noises}
                if "alert" in heard:
                    rouse(world, guard, "alert", "noise", heard["alert"])
                elif "suspicious" in heard:
                    rouse(world, guard, "suspicious", "noise", heard["suspicious"])
        for id in sorted(world.fog.seen_by):
            if figure := world.figure(id):
                alert_lookouts(world, figure)
        # A guard's own reactions make no noise, and nothing unheard may be left at a prompt: it is not saved.
        world.unheard = []


_ATTACKS = (events.Shot, events.Struck, events.Rammed, events.StuntTried, events.Harmed)


def _noise(world: World, report: Report) -> tuple[Square, int] | None:
    """Where it is made, and how many metres it carries."""
    usual = world.numbers.awareness.noise
    match report:
        case events.Shot(origin=(x, y)) | events.Struck(square=(x, y)):
            return (x, y), noise_of(world, report.weapon)
        case events.Exploded(item, (x, y)):
            return (x, y), noise_of(world, item)
        case events.Crashed() | events.Rammed():
            return (report.square, usual.crash) if report.square in world.terrain else None
        case events.Notice("shout", int(id)) if id in world.units:
            return world.units[id].square, world.numbers.sighting.shout
    return None
