"""Weapons: which a unit can use, their ranges, ammunition and rate of fire."""

from game.content.schema.gear import Weapon
from game.content.vocabulary import RangeGroup
from game.model.components import CarriedWeapon, HeldShot, HeldShots
from game.model.copying import replace
from game.model.orders import Cover, Fire, IllegalOrder, Watch
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import has_tool
from game.tactics.status import species_of

GunOrder = Fire | Watch | Cover


def mounted_guns(field: BattleState, unit: Unit) -> tuple[CarriedWeapon, ...]:
    """The guns worked from this unit's seat: the first from the seat after the driver's, and so on."""
    vehicle = field.vehicle_of(unit)
    if vehicle is None or unit.aboard is None or "gun" in vehicle.hull.broken:
        return ()
    last = len(field.catalogue.vehicles[vehicle.chassis.type].seats) - 1
    return tuple(gun for index, gun in enumerate(vehicle.hull.guns) if min(index + 1, last) == unit.aboard.seat)


def weapons_of(field: BattleState, unit: Unit) -> tuple[CarriedWeapon, ...]:
    """Mounted guns first, then the weapon in hand, then the rest."""
    return mounted_guns(field, unit) + unit.kit.arms if unit.aboard else unit.kit.arms


def is_mounted(field: BattleState, unit: Unit, name: str) -> bool:
    return unit.aboard is not None and any(gun.name == name for gun in mounted_guns(field, unit))


def find_weapon(field: BattleState, unit: Unit, name: str, off_hand: bool = False) -> CarriedWeapon:
    """Of two alike, the first that is loaded; for the off hand, the last. Raises IllegalOrder if there is none."""
    arms = weapons_of(field, unit)
    if not name:
        if not arms:
            raise IllegalOrder(Refusal("no-weapon"))
        return arms[0]
    alike = [arm for arm in arms if arm.name == name]
    if not alike:
        raise IllegalOrder(Refusal.of("no-item", item=field.catalogue.title(name)))
    return alike[-1] if off_hand or len(alike) == 1 else next((arm for arm in alike if arm.loaded), alike[0])


def range_group(field: BattleState, unit: Unit, weapon: Weapon) -> RangeGroup:
    shooting = field.numbers.shooting
    if weapon.use == "ranged" and weapon.group < shooting.best_sighted_group and has_tool(field, unit, "telescopic"):
        return min(group for group in shooting.ranges if group > weapon.group)
    return weapon.group


def longest_range(field: BattleState, unit: Unit, weapon: Weapon) -> int:
    return field.numbers.shooting.ranges[range_group(field, unit, weapon)][-1]


def shot_cost(field: BattleState, weapon: Weapon, power: int, burst: bool = False) -> int:
    if not weapon.clip:
        return 0
    return field.numbers.shooting.burst_rounds if burst else weapon.draw * power


def ammo_available(field: BattleState, unit: Unit, arm: CarriedWeapon) -> int:
    """Rounds or SEU that a weapon can draw on without reloading."""
    return arm.loaded + (unit.kit.plugged_in if field.catalogue.weapons[arm.name].feed == "power" else 0)


def clip_gain(field: BattleState, arm: CarriedWeapon) -> int:
    """The rounds or SEU that a fresh clip would add."""
    return field.catalogue.weapons[arm.name].clip - arm.loaded if arm.clips else 0


def pack_gain(field: BattleState, unit: Unit, arm: CarriedWeapon) -> int:
    """The SEU that a change of power pack would add. Reloading takes whichever gain is greater."""
    kit = unit.kit
    fed = kit.spare_packs and field.catalogue.weapons[arm.name].feed == "power"
    return max(0, kit.spare_packs[0] - kit.plugged_in) if fed else 0


def is_only_shot(field: BattleState, arm: CarriedWeapon, power: int, burst: bool = False, aimed: bool = False) -> bool:
    """Whether this must be the turn's one shot."""
    return burst or aimed or power not in (0, arm.power) or arm.power > field.numbers.shooting.usual_power


def shots_allowed(
    field: BattleState, unit: Unit, arm: CarriedWeapon, power: int = 0, burst: bool = False, aimed: bool = False
) -> int:
    """By rate of fire and by ammunition."""
    weapon = field.catalogue.weapons[arm.name]
    rate = 1 if is_only_shot(field, arm, power, burst, aimed) else weapon.rate
    cost = shot_cost(field, weapon, power or arm.power, burst)
    return min(rate, ammo_available(field, unit, arm) // cost) if cost else rate


def can_use(field: BattleState, unit: Unit, arm: CarriedWeapon) -> bool:
    """Whether the unit's species can handle this weapon."""
    weapon = field.catalogue.weapons[arm.name]
    barred = weapon.use != "melee" and weapon.group in species_of(field, unit).barred_groups
    return not barred or is_mounted(field, unit, arm.name)


def ready_gun(field: BattleState, unit: Unit) -> CarriedWeapon | None:
    """The first gun that could fire now."""
    for arm in weapons_of(field, unit):
        ranged = field.catalogue.weapons[arm.name].use == "ranged"
        if ranged and can_use(field, unit, arm) and shots_allowed(field, unit, arm):
            return arm
    return None


def with_power(field: BattleState, unit: Unit, action: GunOrder) -> Unit:
    """The unit with its gun at the order's setting."""
    if not action.power:
        return unit
    main = find_weapon(field, unit, action.weapon)
    arms = tuple(replace(arm, power=action.power) if arm is main else arm for arm in unit.kit.arms)
    return replace(unit, kit=replace(unit.kit, arms=arms))


def held_shots_for(field: BattleState, unit: Unit, action: GunOrder) -> HeldShots:
    """The shots that an order lets the unit hold until a target shows."""
    arm = find_weapon(field, unit, action.weapon)
    if not isinstance(action, Fire):
        shots = (HeldShot(arm.name),) * shots_allowed(field, unit, arm, action.power)
        return HeldShots(shots, action.least, action.centre if isinstance(action, Cover) else None)
    groups = [action.targets] if action.burst else [(target,) for target in action.targets]
    shots = tuple(HeldShot(arm.name, group) for group in groups)
    if action.second:
        other = find_weapon(field, unit, action.second, off_hand=True)
        target = action.targets[0] if action.second_target is None else action.second_target
        shots += (HeldShot(other.name, (target,), True),) * shots_allowed(field, unit, other)
    return HeldShots(shots, action.least, None, action.burst, action.aimed, bool(action.second))
