"""Shooting checks: whether an order to shoot is legal. Each raises IllegalOrder with the reason."""

from itertools import combinations

from game.content.schema.gear import Weapon
from game.grid.geometry import bearing, in_front, metres_squared
from game.model.components import CarriedWeapon
from game.model.orders import HOLD, Cover, Fire, IllegalOrder, Reload, Watch, require
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.action_rules import checks
from game.tactics.combat.bursts import burst_group, friend_between
from game.tactics.combat.shots import is_captive, is_driven, take_aim
from game.tactics.combat.weapons import (
    ammo_available,
    can_use,
    find_weapon,
    is_mounted,
    is_only_shot,
    longest_range,
    pack_gain,
    shot_cost,
    shots_allowed,
    weapons_of,
)
from game.tactics.line_of_sight import distance_squared, line_to_square, occupied_squares
from game.tactics.status import reaches


def enemy_target(field: BattleState, unit: Unit, id: int) -> Figure:
    """An id that is out of sight is refused in the same words as one that does not exist."""
    target = field.figure(id)
    if target is None:
        raise IllegalOrder(Refusal("target-unseen"))
    if isinstance(target, Unit):
        require(field.hostile(unit.side, target.side), "own-side")
        require(not is_captive(target), "captive")
    else:
        require(all(field.hostile(unit.side, u.side) for u in field.crew(id)), "own-side-aboard")
    return target


def check_gun(
    field: BattleState, unit: Unit, arm: CarriedWeapon, power: int, burst: bool = False, aimed: bool = False
) -> Weapon:
    weapon = field.catalogue.weapons[arm.name]
    require(weapon.use == "ranged", "not-gun", weapon=weapon.title)
    require(can_use(field, unit, arm), "species-cannot-use", weapon=weapon.title)
    require(0 <= power <= weapon.settings, "no-such-setting", weapon=weapon.title, most=weapon.settings)
    require(weapon.bursts or not burst, "no-bursts", weapon=weapon.title)
    require(not unit.conduct.jammed, "jammed")
    require(not unit.conduct.spent, "only-shot-fired")
    if unit.conduct.fired:
        require(not is_only_shot(field, arm, power, burst, aimed), "must-be-only-shot")
    if not shots_allowed(field, unit, arm, power, burst, aimed):
        left, needed = ammo_available(field, unit, arm), shot_cost(field, weapon, power or arm.power, burst)
        require(left, "empty", weapon=weapon.title)
        raise IllegalOrder(Refusal.of("too-little-ammo", weapon=weapon.title, left=left, needed=needed))
    return weapon


@checks(Watch, Cover)
def check_watch(field: BattleState, unit: Unit, action: Watch | Cover) -> None:
    arm = find_weapon(field, unit, action.weapon)
    weapon = check_gun(field, unit, arm, action.power)
    require(0 <= action.least <= HOLD, "least-chance")
    if isinstance(action, Cover):
        several = weapon.rate > 1 and not is_only_shot(field, arm, action.power)
        require(several, "cover-needs-rate")
        require(unit.conduct.origin is None, "cover-after-move")
        require(line_to_square(field, unit, action.centre), "square-unseen")
        require(metres_squared(unit.square, action.centre) <= longest_range(field, unit, weapon) ** 2, "out-of-range")


@checks(Fire)
def check_fire(field: BattleState, unit: Unit, action: Fire) -> None:
    arm = find_weapon(field, unit, action.weapon)
    weapon = check_gun(field, unit, arm, action.power, action.burst, action.aimed)
    require(action.targets, "no-target")
    require(0 <= action.least <= HOLD, "least-chance")
    require(not (action.aimed and (action.burst or action.second)), "aim-alone")
    require(not (action.aimed and weapon.thrown), "aim-thrown")
    require(not (action.aimed and is_driven(field, unit)), "aim-driven")
    targets = [enemy_target(field, unit, id) for id in action.targets]
    if action.burst:
        _check_burst(field, unit, action, targets)
    else:
        allowed = shots_allowed(field, unit, arm, action.power, aimed=action.aimed)
        require(len(targets) <= allowed, "too-many-shots", weapon=weapon.title, count=allowed)
    if action.second:
        targets.append(_check_second(field, unit, arm, action, targets[0]))
    facing = bearing(unit.square, targets[0].square)
    for target in {target.id: target for target in targets}.values():
        ahead = any(in_front(unit.square, facing, square) for square in occupied_squares(field, target))
        require(ahead, "split-too-wide")
        if isinstance(problem := take_aim(field, unit, target, weapon), Refusal):
            raise IllegalOrder(problem)


def _check_burst(field: BattleState, unit: Unit, action: Fire, targets: list[Figure]) -> None:
    numbers = field.numbers.shooting
    require(not action.second, "burst-alone")
    distinct = len(set(action.targets)) == len(targets) <= numbers.burst_targets
    require(distinct, "burst-too-many", most=numbers.burst_targets)
    close = all(distance_squared(field, a, b) <= numbers.burst_spread**2 for a, b in combinations(targets, 2))
    require(close, "burst-too-wide", metres=numbers.burst_spread)
    if friend := friend_between(field, unit, targets):
        raise IllegalOrder(Refusal.of("burst-skips-friend", name=friend.sheet.name))
    require(burst_group(field, unit, targets) == targets, "burst-not-neighbours")


def _check_second(field: BattleState, unit: Unit, arm: CarriedWeapon, action: Fire, first: Figure) -> Figure:
    other = find_weapon(field, unit, action.second, off_hand=True)
    require(other is not arm, "only-one-loaded")
    check_gun(field, unit, other, 0)
    for each, power in ((arm, action.power), (other, 0)):
        require(not is_only_shot(field, each, power), "setting-one-shot")
        one_handed = field.catalogue.weapons[each.name].hands == 1 and not is_mounted(field, unit, each.name)
        require(one_handed, "pair-two-handed")
    if action.second_target is None:
        return first
    second = enemy_target(field, unit, action.second_target)
    neighbours = second.id == first.id or (isinstance(second, Unit) and reaches(field, second, first))
    require(neighbours, "pair-targets")
    return second


def weapon_to_reload(field: BattleState, unit: Unit, action: Reload) -> CarriedWeapon:
    """Of two alike, the emptier."""
    name = find_weapon(field, unit, action.weapon).name
    alike = [arm for arm in weapons_of(field, unit) if arm.name == name]
    return min(alike, key=lambda arm: (not arm.clips, arm.loaded))


@checks(Reload)
def check_reload(field: BattleState, unit: Unit, action: Reload) -> None:
    arm = weapon_to_reload(field, unit, action)
    weapon = field.catalogue.weapons[arm.name]
    if not pack_gain(field, unit, arm):
        require(arm.loaded < weapon.clip, "loaded-already", weapon=weapon.title)
        require(arm.clips, "no-clip", weapon=weapon.title)
    require(unit.tempo.effort != "quick", "reload-running")
