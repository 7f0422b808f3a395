"""Shooting checks: whether an order to shoot is legal. Each raises IllegalOrder with the reason."""

from itertools import combinations

from game.content.schema.gear import Weapon
from game.grid.geometry import bearing, in_front, metres_squared
from game.grid.tiles import BREAKABLE
from game.model.components import CarriedWeapon
from game.model.orders import HOLD, Cover, Demolish, Fire, IllegalOrder, Reload, Watch
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.combat.bursts import burst_group, friend_between
from game.tactics.combat.melee import may_strike
from game.tactics.combat.shots import SPARES_CAPTIVES, is_captive, is_driven, ranged_attack
from game.tactics.combat.weapons import (
    ammo_available,
    can_use,
    find_weapon,
    held_shots_for,
    is_mounted,
    is_only_shot,
    longest_range,
    pack_gain,
    shot_cost,
    shots_allowed,
    weapons_of,
)
from game.tactics.line_of_sight import distance_squared, line_to_square, occupied_squares
from game.tactics.status import melee_foes, reaches, reaches_square


def require(holds: object, reason: str) -> None:
    if not holds:
        raise IllegalOrder(reason)


def enemy_target(field: BattleState, unit: Unit, id: int) -> Figure:
    """An id that is out of sight is refused in the same words as one that does not exist."""
    target = field.figure(id)
    if target is None:
        raise IllegalOrder("No such target is in sight.")
    if isinstance(target, Unit):
        require(field.hostile(unit.side, target.side), "It will not attack its own side.")
        require(not is_captive(target), SPARES_CAPTIVES)
    else:
        require(all(field.hostile(unit.side, u.side) for u in field.crew(id)), "Its own side is aboard that vehicle.")
    return target


def _gun(
    field: BattleState, unit: Unit, arm: CarriedWeapon, power: int, burst: bool = False, aimed: bool = False
) -> Weapon:
    weapon = field.catalogue.weapons[arm.name]
    require(weapon.use == "ranged", f"The {weapon.title} is not a gun.")
    require(can_use(field, unit, arm), f"Its species cannot use the {weapon.title}.")
    require(0 <= power <= weapon.settings, f"The {weapon.title} has settings 1 to {weapon.settings}.")
    require(weapon.bursts or not burst, f"The {weapon.title} fires no bursts.")
    require(not unit.conduct.jammed, "Its gun has failed for the rest of this turn.")
    require(not unit.conduct.spent, "It has fired this turn's only shot.")
    if unit.conduct.fired:
        require(not is_only_shot(field, arm, power, burst, aimed), "That must be the turn's only shot.")
    if not shots_allowed(field, unit, arm, power, burst, aimed):
        left, needed = ammo_available(field, unit, arm), shot_cost(field, weapon, power or arm.power, burst)
        lack = f"has {left} left and needs {needed}" if left else "is empty"
        raise IllegalOrder(f"The {weapon.title} {lack}.")
    return weapon


def check_watch(field: BattleState, unit: Unit, action: Watch | Cover) -> None:
    arm = find_weapon(field, unit, action.weapon)
    weapon = _gun(field, unit, arm, action.power)
    require(0 <= action.least <= HOLD, "The least chance runs from 0 to 100.")
    if isinstance(action, Cover):
        several = weapon.rate > 1 and not is_only_shot(field, arm, action.power)
        require(several, "Only a weapon that fires more than once a turn can cover an area.")
        require(unit.conduct.origin is None, "A unit that has moved cannot cover an area.")
        require(line_to_square(field, unit, action.centre), "It cannot see that square.")
        require(metres_squared(unit.square, action.centre) <= longest_range(field, unit, weapon) ** 2, "Out of range.")


def check_fire(field: BattleState, unit: Unit, action: Fire) -> None:
    arm = find_weapon(field, unit, action.weapon)
    weapon = _gun(field, unit, arm, action.power, action.burst, action.aimed)
    require(action.targets, "Name a target, or watch instead.")
    require(0 <= action.least <= HOLD, "The least chance runs from 0 to 100.")
    require(not (action.aimed and (action.burst or action.second)), "Careful aim is one shot and nothing else.")
    require(not (action.aimed and weapon.thrown), "A thrown weapon gains nothing from careful aim.")
    require(not (action.aimed and is_driven(field, unit)), "Nobody can aim carefully from a moving vehicle.")
    targets = [enemy_target(field, unit, id) for id in action.targets]
    if action.burst:
        _check_burst(field, unit, action, targets)
    else:
        allowed = shots_allowed(field, unit, arm, action.power, aimed=action.aimed)
        shots = "1 shot" if allowed == 1 else f"{allowed} shots"
        require(len(targets) <= allowed, f"The {weapon.title} can fire {shots} now.")
    if action.second:
        targets.append(_check_second(field, unit, arm, action, targets[0]))
    facing = bearing(unit.square, targets[0].square)
    manner = held_shots_for(field, unit, action)
    for target in {target.id: target for target in targets}.values():
        ahead = any(in_front(unit.square, facing, square) for square in occupied_squares(field, target))
        require(ahead, "Split fire must stay within one field of fire.")
        if isinstance(problem := ranged_attack(field, unit, target, arm, manner), str):
            raise IllegalOrder(problem)


def _check_burst(field: BattleState, unit: Unit, action: Fire, targets: list[Figure]) -> None:
    numbers = field.numbers.shooting
    require(not action.second, "A burst is the turn's only shot.")
    distinct = len(set(action.targets)) == len(targets) <= numbers.burst_targets
    require(distinct, f"A burst takes up to {numbers.burst_targets} different targets.")
    close = all(distance_squared(field, a, b) <= numbers.burst_spread**2 for a, b in combinations(targets, 2))
    require(close, f"A burst's targets must be within {numbers.burst_spread} m of each other.")
    if friend := friend_between(field, unit, targets):
        raise IllegalOrder(f"A burst cannot skip {friend.sheet.name}, who stands between its targets.")
    require(burst_group(field, unit, targets) == targets, "A burst's targets must be neighbours.")


def _check_second(field: BattleState, unit: Unit, arm: CarriedWeapon, action: Fire, first: Figure) -> Figure:
    other = find_weapon(field, unit, action.second, off_hand=True)
    require(other is not arm, "It has only one of those loaded.")
    _gun(field, unit, other, 0)
    for each, power in ((arm, action.power), (other, 0)):
        require(not is_only_shot(field, each, power), "A changed or high setting allows only one shot.")
        one_handed = field.catalogue.weapons[each.name].hands == 1 and not is_mounted(field, unit, each.name)
        require(one_handed, "Both weapons must be one-handed.")
    if action.second_target is None:
        return first
    second = enemy_target(field, unit, action.second_target)
    neighbours = second.id == first.id or (isinstance(second, Unit) and reaches(field, second, first))
    require(neighbours, "Two weapons fire at the same target or at neighbours.")
    return second


def check_demolish(field: BattleState, unit: Unit, action: Demolish) -> None:
    arm = find_weapon(field, unit, action.weapon)
    weapon = field.catalogue.weapons[arm.name]
    require(field.terrain[action.square] in BREAKABLE, "There is nothing to break there.")
    require(weapon.structure, f"The {weapon.title} does not harm structures.")
    if weapon.use == "melee":
        require(not action.power, f"The {weapon.title} has no settings.")
        require(shots_allowed(field, unit, arm), f"The {weapon.title} is out of power.")
        require(may_strike(field, unit), "One melee attack a turn.")
        require(reaches_square(field, unit, action.square), "That is not within reach.")
        return
    _gun(field, unit, arm, action.power)
    require(not melee_foes(field, unit), "In melee it can shoot only at those it is fighting.")
    require(line_to_square(field, unit, action.square), "No line of fire.")
    require(metres_squared(unit.square, action.square) <= longest_range(field, unit, weapon) ** 2, "Out of range.")


def weapon_to_reload(field: BattleState, unit: Unit, action: Reload) -> CarriedWeapon:
    """Of two alike, the emptier."""
    name = find_weapon(field, unit, action.weapon).name
    alike = [arm for arm in weapons_of(field, unit) if arm.name == name]
    return min(alike, key=lambda arm: (not arm.clips, arm.loaded))


def check_reload(field: BattleState, unit: Unit, action: Reload) -> None:
    arm = weapon_to_reload(field, unit, action)
    weapon = field.catalogue.weapons[arm.name]
    if not pack_gain(field, unit, arm):
        require(arm.loaded < weapon.clip, f"The {weapon.title} needs no reloading.")
        require(arm.clips, f"It has no clip left for the {weapon.title}.")
    require(unit.tempo.effort != "quick", "It cannot reload while running or dodging.")
