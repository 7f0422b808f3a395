"""Suppressive fire, which pins with no roll."""

from dataclasses import replace

from game.battle.actions.registry import handles
from game.battle.effects import pinning, structures, weapons
from game.battle.world import World
from game.grid.geometry import Square, bearing
from game.model.events import Suppressed
from game.model.pinning import Suppress, Suppressing
from game.tactics.actions.suppress import centre_of
from game.tactics.combat.pinning import gunners_pin, pinned_around
from game.tactics.combat.weapons import find_weapon
from game.tactics.line_of_sight import line_to_square, sightlines


@handles(Suppress)
def suppress(world: World, id: int, action: Suppress) -> None:
    centre, name = centre_of(world, action), find_weapon(world, world.units[id], action.weapon).name
    weapons.turn_to(world, id, centre)
    weapons.wield(world, id, find_weapon(world, world.units[id], name))
    gunner = world.units[id]
    if world.catalogue.weapons[name].clip:
        weapons.expend(world, id, find_weapon(world, gunner, name), world.numbers.fire_and_move.pin_rounds)
    world.put(id, replace(gunner.conduct, fired=True, spent=True))
    victims = pinned_around(world, gunner, name, centre)
    flights: list[tuple[int | None, Square, Square]] = [
        (victim.id, next(sightlines(world, gunner, victim)).start, victim.square) for victim in victims
    ]
    for target, origin, square in flights or [(None, line_to_square(world, gunner, centre) or gunner.square, centre)]:
        world.report(Suppressed(id, target, origin, square, bearing(origin, square), name))
        structures.break_windows(world, origin, square, False)
    for victim in victims:
        pinning.pin(world, victim.id, gunners_pin(world, victim))
    if victims:
        world.put(id, Suppressing(tuple(victim.id for victim in victims), name, gunner.square))
