"""The order to use a talent."""

from game.battle.actions.registry import handles
from game.battle.effects import talents, weapons
from game.battle.world import World
from game.model.talents import UseTalent
from game.tactics.talents.casts import cast_of


@handles(UseTalent)
def use_talent(world: World, id: int, action: UseTalent) -> None:
    cast = cast_of(world, world.units[id], action)
    weapons.turn_to(world, id, cast.square)
    talents.spend(world, id, cast.talent)
    if cast.talent.marks:
        talents.make_mark(world, cast)
    else:
        talents.report(world, cast, "used")
        talents.set_going(world, cast)
