"""Marks: wind-ups break or land, lanes fire, and what talents leave runs out."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import held_fire, talents
from game.battle.requests import FusesDue, Noise, Stepped, TurnEnd
from game.battle.world import World
from game.model.components import Health, Position
from game.model.talents import Exposed, Mark, Seized, Shielding, Talents, Targeted, WindingUp
from game.tactics.awareness import noise_of
from game.tactics.talents.casts import area_of, cast_on
from game.tactics.talents.marks import break_cause, known_mark, landing_cast, landing_fault, lanes_over, next_wave


class BreakProcessor(Processor):
    query, during = (WindingUp,), Talents

    def run(self, world: World, id: int, winding: WindingUp) -> None:
        if cause := break_cause(world, world.units[id], winding):
            talents.break_mark(world, id, winding.mark, cause)


class WindUpProcessor(Processor):
    """All that are due land together, so none answers another."""

    query, during = (WindingUp,), FusesDue

    def run(self, world: World, id: int, winding: WindingUp) -> None:
        if winding.mark.turn > world.turn:
            return
        user = world.units[id]
        known = known_mark(world, winding.mark, user)
        if known.talent.timing == "lane":
            held_fire.report_lane(world, user, known.mark)
            talents.lift_mark(world, known)
            return
        if cause := break_cause(world, user, winding) or landing_fault(world, known):
            talents.break_mark(world, id, winding.mark, cause)
            return
        cast, talent = landing_cast(world, known), known.talent
        talents.report(world, cast, "landed")
        talents.lift_mark(world, known)
        talents.set_going(world, cast)
        if talent.harm:
            world.entities.create(Noise(cast.square, noise_of(world, talent.harm)))
        if square := next_wave(world, user, winding.mark):
            wave = cast_on(world, talent, user.side, id, square, area_of(world, talent, user, square))
            talents.make_mark(world, wave, winding.mark.wave + 1)


class LaneProcessor(Processor):
    query, during = (Stepped, Position, Health), WindingUp

    def run(self, world: World, id: int, stepped: Stepped, position: Position, _: Health) -> None:
        for user, talent in lanes_over(world, world.units[id]) if stepped.draws_fire else ():
            talents.set_going(world, cast_on(world, talent, user.side, user.id, position.square, (), id))


class StrayMarkProcessor(Processor):
    """The mark of a unit that a mission has taken out of the battle."""

    query, during = (Mark,), TurnEnd

    def run(self, world: World, id: int, mark: Mark) -> None:
        if mark.turn <= world.turn:
            world.delete_marker(id)


class TalentExpiryProcessor(Processor):
    query, during = (Health,), TurnEnd

    def run(self, world: World, id: int, _: Health) -> None:
        unit = world.units[id]
        for part in unit.extras.parts + unit.secrets.parts:
            match part:
                case Exposed(until=turn) | Shielding(until=turn) | Seized(turn=turn) if turn <= world.turn:
                    world.drop(id, type(part))
                case Targeted(marks) if all(mark.turn <= world.turn for mark in marks):
                    world.drop(id, Targeted)
