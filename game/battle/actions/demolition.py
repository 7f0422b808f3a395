"""Shots and blows at walls, doors, windows and cover."""

from dataclasses import replace

from game.battle.actions.registry import handles
from game.battle.effects import structures, weapons
from game.battle.world import World
from game.grid.geometry import Square, bearing
from game.model.components import CarriedWeapon
from game.model.events import Shot
from game.tactics.actions.demolish import Demolish
from game.tactics.combat.hulls import breaches_hulls, can_damage
from game.tactics.combat.weapons import ammo_available, find_weapon, is_only_shot, shot_cost, shots_allowed
from game.tactics.line_of_sight import line_to_square


@handles(Demolish)
def demolish(world: World, id: int, action: Demolish) -> None:
    """A wall cannot be missed, but a gun can still fail."""
    unit = world.units[id]
    arm = find_weapon(world, unit, action.weapon)
    weapon, shots = world.catalogue.weapons[arm.name], shots_allowed(world, unit, arm, action.power)
    melee, only = weapon.use == "melee", is_only_shot(world, arm, action.power)
    weapons.wield(world, id, arm, action.power)
    world.put(id, replace(unit.conduct, struck=id) if melee else replace(unit.conduct, fired=True, spent=only))
    origin, tile = line_to_square(world, unit, action.square) or unit.square, world.terrain[action.square]
    for _ in range(1 if melee else shots):
        arm = find_weapon(world, world.units[id], arm.name)
        cost = shot_cost(world, weapon, arm.power)
        if world.terrain[action.square] != tile or cost > ammo_available(world, world.units[id], arm):
            return
        if melee:
            world.notify("check", id, "hack", square=action.square, tile=tile)
        elif not _fires(world, id, arm, origin, action.square):
            return
        weapons.expend(world, id, arm, cost)
        if can_damage(world, weapon, action.square):
            structures.damage_structure(world, action.square, weapon.structure * arm.power)


def _fires(world: World, id: int, arm: CarriedWeapon, origin: Square, square: Square) -> bool:
    weapon = world.catalogue.weapons[arm.name]
    verdict, roll = world.attempt(world.rulebook.best_odds)
    if verdict.fumble and not weapon.primitive:
        weapons.jam(world, id, weapon.name, roll)
        return False
    world.report(Shot(id, None, origin, square, bearing(origin, square), arm.name, True, None, power=arm.power))
    structures.break_windows(world, origin, square, breaches_hulls(weapon))
    return True
