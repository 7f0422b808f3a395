"""Hearing: guards react to the attacks and noises of the last order, once all of it has been played."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects.awareness import alert_lookouts, rouse
from game.battle.requests import Listen, Noise
from game.battle.world import World
from game.grid.geometry import Square
from game.model import events
from game.model.awareness import Awareness
from game.model.events import REFEREE, Event
from game.tactics.awareness import after_noise, noise_of


class HearingProcessor(Processor):
    query = (Listen,)
    _read: int | None = None
    """How much of the journal the guards have heard. They hear all before each prompt, so it is never saved."""

    def run(self, world: World, *_: object) -> None:
        made = world.entities.each(Noise)
        for id, _noise in made:
            world.entities.delete(id)
        if Awareness in world.entities.present:
            since = world.journal.entries[world.journal.resumed_at if self._read is None else self._read :]
            _react(world, [event for audience, event in since if audience & REFEREE], [noise for _, noise in made])
        # A guard's own reactions make no noise.
        self._read = len(world.journal.entries)


def _react(world: World, reports: list[Event], noises: list[Noise]) -> None:
    attacked = {report.target for report in reports if isinstance(report, _ATTACKS)}
    noises += [Noise(*noise) for report in reports if (noise := _noise(world, report))]
    for id in world.entities.having(Awareness):
        guard = world.units[id]
        if not guard.off_guard or not guard.up:
            continue
        if id in attacked or (guard.aboard and guard.aboard.vehicle in attacked):
            rouse(world, guard, "alert", "attack", None)
        elif guard.awake:
            heard = {after_noise(world, guard, noise.square, noise.metres): noise.square for noise in noises}
            if "alert" in heard:
                rouse(world, guard, "alert", "noise", heard["alert"])
            elif "suspicious" in heard:
                rouse(world, guard, "suspicious", "noise", heard["suspicious"])
    for id in sorted(world.fog.visions):
        if figure := world.figure(id):
            alert_lookouts(world, figure)


_ATTACKS = (events.Shot, events.Struck, events.Rammed, events.StuntTried, events.Harmed, events.Suppressed)


def _noise(world: World, report: Event) -> tuple[Square, int] | None:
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
