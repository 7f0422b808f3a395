"""Casting: hands out a talent's effects one at a time, and sets off the talents that need no order."""

from typing import Any

from game.battle.ecs.entities import Entities
from game.battle.ecs.scheduler import Processor
from game.battle.effects import talents
from game.battle.requests import Casting, Noise, TurnStart
from game.battle.world import World
from game.content.schema.talents import Timing
from game.model.components import Health
from game.model.talents import Boss, Primed, Talents, TalentUsed, UseTalent
from game.tactics.awareness import noise_of
from game.tactics.readiness import ready_talents, second_phase_due
from game.tactics.talents.casts import cast_of
from game.tactics.talents.effects import steps_of


class CastingProcessor(Processor):
    query = (Casting,)

    def matches(self, entities: Entities) -> list[tuple[int, Any]]:
        """One talent at a time, since each step is planned on what the last one left."""
        return entities.query(Casting)[:1]

    def run(self, world: World, id: int, casting: Casting) -> None:
        if not casting.steps:
            world.entities.delete(id)
            return
        effect, subject = casting.steps.pop(0)
        field = world.views[casting.cast.side] if effect.by_sight else world
        if subject in world.units and (step := effect.plan(field, casting.cast, world.units[subject])):
            world.entities.put(id, step)


class EachTurnProcessor(Processor):
    query, during = (Talents,), TurnStart

    def run(self, world: World, id: int, _: Talents) -> None:
        if world.units[id].able and not world.units[id].off_guard:
            _set_off(world, id, "each-turn")


class FallProcessor(Processor):
    query, during = (Primed, Health), Talents

    def run(self, world: World, id: int, _: Primed, health: Health) -> None:
        if health.fate != "up":
            world.drop(id, Primed)
            if health.fate != "escaped":
                _set_off(world, id, "on-fall")


class BossProcessor(Processor):
    query, during = (Boss, Health), Boss

    def run(self, world: World, id: int, boss: Boss, _: Health) -> None:
        if boss.phase == 1 and second_phase_due(world, world.units[id]):
            world.report(TalentUsed(id, "", "second-phase"))
            world.put(id, Boss(2))
            _set_off(world, id, "second-phase")


def _set_off(world: World, id: int, timing: Timing) -> None:
    for talent in ready_talents(world, world.units[id], timing):
        cast = cast_of(world, world.units[id], UseTalent(talent.name))
        if any(effect.plan(world, cast, world.units[subject]) for effect, subject in steps_of(world, cast)):
            talents.spend(world, id, talent)
            talents.report(world, cast, "used")
            talents.set_going(world, cast)
            if talent.harm:
                world.entities.create(Noise(cast.square, noise_of(world, talent.harm)))
