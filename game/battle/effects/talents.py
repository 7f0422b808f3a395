"""Talents: spending one, setting it going, and making and lifting marks."""

from game.battle.requests import Casting
from game.battle.world import World
from game.content.schema.talents import Talent
from game.model.copying import replace
from game.model.talents import BreakCause, KnownTalent, Mark, Talents, TalentStage, TalentUsed, Targeted, WindingUp
from game.tactics.talents.casts import Cast, area_of
from game.tactics.talents.effects import steps_of
from game.tactics.talents.marks import KnownMark, known_mark, landing_cast


def spend(world: World, id: int, talent: Talent) -> None:
    if (talents := world.entities.get(id, Talents)) and (talent.charges or talent.cooldown):
        ready = world.turn + 1 + talent.cooldown
        known = (KnownTalent(k.talent, k.used + 1, ready) if k.talent == talent.name else k for k in talents.known)
        world.put(id, replace(talents, known=tuple(known)))


def report(world: World, cast: Cast, stage: TalentStage, why: BreakCause | None = None) -> None:
    squares = cast.squares if cast.talent.shows_area else ()
    world.report(TalentUsed(cast.user, cast.talent.name, stage, squares, cast.target, why))


def set_going(world: World, cast: Cast) -> None:
    """Leave its effects for their processors."""
    world.entities.create(Casting(cast, steps_of(world, cast)))


def make_mark(world: World, cast: Cast, wave: int = 1) -> None:
    """It lands at the end of the next turn, so every side has a go first, whoever has the initiative."""
    if cast.user is None:
        return
    user, squares = world.units[cast.user], cast.squares
    if cast.talent.follows and cast.target is not None:
        # As it will land. A strip drawn from the maker would show its victim where that hides.
        squares = area_of(world, cast.talent, world.units[cast.target], cast.square)
    mark = Mark(cast.talent.name, cast.side, cast.square, squares, world.turn + 1, wave)
    report(world, cast, "marked")
    world.put(user.id, WindingUp(mark, user.square, user.position.prone, user.health.points + user.health.body))
    if cast.talent.follows and cast.target is not None:
        earlier = world.entities.get(cast.target, Targeted)
        world.put(cast.target, Targeted((*(earlier.marks if earlier else ()), mark)))
    else:
        world.add_marker(cast.square, mark)


def lift_mark(world: World, known: KnownMark) -> None:
    if known.user:
        world.drop(known.user.id, WindingUp)
    if not known.talent.follows:
        world.delete_marker(next(id for id, mark in world.entities.each(Mark) if mark == known.mark))
    elif known.target and (targeted := world.entities.get(known.target.id, Targeted)):
        marks = list(targeted.marks)
        marks.remove(known.mark)
        if marks:
            world.put(known.target.id, Targeted(tuple(marks)))
        else:
            world.drop(known.target.id, Targeted)


def break_mark(world: World, id: int, mark: Mark, why: BreakCause) -> None:
    known = known_mark(world, mark, world.units[id])
    report(world, landing_cast(world, known), "broken", why)
    lift_mark(world, known)
