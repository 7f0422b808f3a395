"""Shooting: the roll for a ranged attack, bursts, and reaction fire."""

from typing import NamedTuple

from game.content.schema.gear import Weapon
from game.grid.geometry import Region, in_front, within
from game.grid.terrain import Terrain
from game.model.components import CarriedWeapon, HeldShot, HeldShots, Position
from game.model.orders import IllegalOrder
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.registry import rulebook_of
from game.rules.rolls import Attempt, Circumstance, Modifier, SkillRoll
from game.tactics.combat import modifiers
from game.tactics.combat.attacks import Attack
from game.tactics.combat.bursts import burst_group
from game.tactics.combat.cover import Bystanders, LineOfFire, best_line_of_fire, find_bystanders
from game.tactics.combat.fire_and_move import in_crossfire, in_force, is_pinned, pinned_target_shifts
from game.tactics.combat.shields import is_exposed, shield_percent
from game.tactics.combat.weapons import find_weapon, is_mounted
from game.tactics.line_of_sight import distance_squared, occupied_squares
from game.tactics.readiness import bursts_on_falling
from game.tactics.status import species_of, swimming
from game.tactics.withdrawal import bearer_of

PLAIN_SHOT = HeldShots(())
_HEAVY, _BRACED = Circumstance("heavy", "heavy-weapon"), Circumstance("braced-heavy", "heavy-braced")
_LARGE = Circumstance("large", "large-target")


def targetable(field: BattleState, target: Figure) -> bool:
    """Whether a figure is in the fight and open to attack. Bots and automatic targeting look no further."""
    if isinstance(target, Vehicle):
        return not target.wrecked
    return target.up and not _enclosed(field, target)


def _enclosed(field: BattleState, unit: Unit) -> bool:
    vehicle = field.vehicle_of(unit)
    if vehicle is None or unit.aboard is None:
        return False
    return field.catalogue.vehicles[vehicle.chassis.type].seats[unit.aboard.seat] != "open"


def is_captive(target: Figure) -> bool:
    return isinstance(target, Unit) and target.has("captive")


def vulnerable(field: BattleState, target: Figure) -> bool:
    """Whether an attack or a blast can hurt a figure: the `targetable`, and the unconscious in the open."""
    if isinstance(target, Unit) and target.unconscious:
        return not _enclosed(field, bearer_of(field, target))
    return targetable(field, target)


def faces_towards(field: BattleState, unit: Unit, target: Figure) -> bool:
    return any(in_front(unit.square, unit.position.facing, square) for square in occupied_squares(field, target))


class Aim(NamedTuple):
    """What makes a shot possible."""

    found: LineOfFire
    gap: int
    """In metres squared."""
    band: Circumstance
    about: Bystanders


def take_aim(
    field: BattleState, shooter: Unit, target: Figure, weapon: Weapon, sharers: tuple[int, ...] = ()
) -> Aim | Refusal:
    """Whether there is a shot, without the work of its roll."""
    if not vulnerable(field, target):
        alive = isinstance(target, Unit) and (target.up or target.unconscious)
        return Refusal("target-enclosed") if alive else Refusal("target-down")
    if swimming(field, shooter):
        return Refusal("swimmer")
    found = best_line_of_fire(field, shooter, target)
    if found is None:
        return Refusal("no-line-of-fire")
    gap = distance_squared(field, shooter, target)
    band = modifiers.range_band(field, shooter, weapon, gap)
    if band is None:
        return Refusal("out-of-range")
    about = find_bystanders(field, shooter, target, found.line, sharers)
    return Refusal("shot-in-melee") if about.foes and target.id not in about.foes else Aim(found, gap, band, about)


def ranged_attack(
    field: BattleState,
    shooter: Unit,
    target: Figure,
    arm: CarriedWeapon,
    manner: HeldShots = PLAIN_SHOT,
    off_hand: bool = False,
    sharers: tuple[int, ...] = (),
    exposed: bool = False,
) -> Attack | Refusal:
    """One shot, or the reason why there is none. The shooter and target may be imagined elsewhere.

    `sharers` are all the targets of a burst, and an `exposed` target has no cover. Facing is not checked, since a
    shooter turns to its target.
    """
    weapon = field.catalogue.weapons[arm.name]
    aim = take_aim(field, shooter, target, weapon, sharers)
    if isinstance(aim, Refusal):
        return aim
    found, gap, band, about = aim
    listed = [band, *modifiers.of_attacker(field, shooter)]
    if manner.area is None:
        listed += modifiers.target_moving(modifiers.target_pace(field, target))
    house, crossfire = field.numbers.fire_and_move, in_crossfire(field, shooter, target)
    crowded, bare = bool(about.crowd or about.foes), crossfire or exposed or is_exposed(target)
    listed += (shelter := _size_and_cover(field, target, None if bare else found.cover, 0 if bare else gap, crowded))
    listed += modifiers.shifts("crossfire", house.crossfire_shifts * crossfire)
    listed += modifiers.shifts("pinned", house.pinned_shifts * is_pinned(shooter))
    listed += modifiers.shifts("target-pinned", pinned_target_shifts(field, target))
    deadly = in_force(field) and band.factor == "point-blank" and not about.foes
    listed += modifiers.shifts("deadly-range", house.point_blank_shifts * deadly)
    listed += modifiers.of_position(field, shooter, target, about.pressing)
    listed += _handling(field, shooter, weapon, manner, off_hand)
    if about.foes:
        listed += modifiers.shifts("long-gun-in-melee", field.numbers.shooting.in_melee.get(weapon.group, 0))
    listed += _screen(field, target, weapon)
    if is_exposed(target):
        listed.append(modifiers.advantage("target-exposed"))
    if stopped := shield_percent(field, shooter, target):
        listed.append(Circumstance("shift", "shield", 0, figure=stopped))
    lift = max(house.point_blank_result_shifts * deadly, house.crossfire_result_shifts * crossfire)
    trial = _priced(field, shooter, target, weapon, listed, lift)
    if crossfire != is_exposed(target) and not exposed:
        kept = (each for each in listed if each not in shelter)
        trial = trial._replace(unstripped=(*kept, *_size_and_cover(field, target, found.cover, gap, crowded)))
    uncovered = None
    if modifiers.CREW in listed:
        uncovered = _priced(field, shooter, target, weapon, [c for c in listed if c != modifiers.CREW], lift).faces
    blow = DamageSpec(arm.name, arm.power, max(1, len(sharers)) if manner.burst else 0, percent=100 - stopped)
    return Attack(field, shooter, target, trial, blow, found.line.start, about.crowd, uncovered, off_hand)


def _priced(
    field: BattleState, shooter: Unit, target: Figure, weapon: Weapon, listed: list[Circumstance], result_shifts: int
) -> SkillRoll:
    sheet = shooter.sheet
    attempt = Attempt(weapon.skill, sheet.level(weapon.skill), sheet.dexterity, tuple(listed), 0, result_shifts)
    trial = rulebook_of(field).attempt(attempt)
    if weapon.anti_vehicle and isinstance(target, Unit):
        return SkillRoll(trial.faces.halved, (*trial.modifiers, Modifier("anti-vehicle", 0, "roll")), trial.attempt)
    return trial


def _size_and_cover(
    field: BattleState, target: Figure, cover: Circumstance | None, gap: int, crowded: bool
) -> list[Circumstance]:
    if isinstance(target, Unit) and target.aboard:
        return [modifiers.CREW]
    if isinstance(target, Vehicle):
        return ([] if crowded else [_LARGE]) + ([cover] if cover else [])
    size = species_of(field, target).size
    if size == "huge":
        lessened = "large-hidden" if cover else "large-prone" if target.position.prone else "large-in-crowd"
        return [Circumstance("large", lessened, 0) if cover or target.position.prone or crowded else _LARGE]
    if cover:
        return [cover]
    if target.position.prone and gap > field.numbers.shooting.prone_beyond**2:
        return [Circumstance("soft-cover", "target-prone")]
    if size == "small" or crowded:
        return [Circumstance("soft-cover", "small-target" if size == "small" else "in-a-crowd")]
    return []


def is_driven(field: BattleState, unit: Unit) -> bool:
    """Whether it is aboard a moving vehicle, which rules out careful aim."""
    vehicle = field.vehicle_of(unit)
    return vehicle is not None and vehicle.motion.speed > 0


def _handling(
    field: BattleState, shooter: Unit, weapon: Weapon, manner: HeldShots, off_hand: bool
) -> list[Circumstance]:
    listed = []
    if manner.aimed and not shooter.conduct.hurt and not is_driven(field, shooter):
        listed.append(Circumstance("aim", "careful-aim"))
    if manner.paired:
        listed.append(Circumstance("two-weapons", "two-weapons"))
    steering = shooter.at_wheel and is_driven(field, shooter)
    if (off_hand or steering) and not species_of(field, shooter).ambidextrous:
        listed.append(Circumstance("wrong-hand", "wrong-hand-driving" if steering else "wrong-hand"))
    if weapon.heavy:
        braced = shooter.has("braced") or is_mounted(field, shooter, weapon.name)
        listed.append(_BRACED if braced else _HEAVY)
    return listed


def has_screen(field: BattleState, vehicle: Vehicle) -> bool:
    return field.catalogue.vehicles[vehicle.chassis.type].screen and "screen" not in vehicle.hull.broken


def _screen(field: BattleState, target: Figure, weapon: Weapon) -> list[Circumstance]:
    if not (isinstance(target, Vehicle) and has_screen(field, target)):
        return []
    driving = field.numbers.driving
    heavy = weapon.harms_hulls
    return modifiers.shifts("vehicle-screen", driving.heavy_screen_shifts if heavy else driving.screen_shifts)


def volley(field: BattleState, shooter: Unit, held: HeldShot, manner: HeldShots, targets: list[Figure]) -> list[Attack]:
    """A held shot at each of these targets that it can reach. A burst's targets share the worst of their rolls.

    A burst keeps to its first target and those that are still its neighbours.
    """
    try:
        arm = find_weapon(field, shooter, held.weapon, held.off_hand)
    except IllegalOrder:
        return []
    ids = tuple(target.id for target in targets)
    tried = [ranged_attack(field, shooter, target, arm, manner, held.off_hand, ids) for target in targets]
    attacks = [attack for attack in tried if isinstance(attack, Attack)]
    if 0 < len(attacks) < len(targets):
        return volley(field, shooter, held, manner, [attack.target for attack in attacks])
    if len(attacks) > 1:
        if len(group := burst_group(field, shooter, targets)) < len(targets):
            return volley(field, shooter, held, manner, group)
        hardest = min(attacks, key=lambda attack: attack.chance).trial
        for attack in attacks:
            attack.trial = hardest
    return attacks


def watched_squares(terrain: Terrain, position: Position, ready: HeldShots) -> Region:
    """Where a unit that holds these shots fires on the movers that it sees."""
    if not ready.alert:
        return 0
    ahead = terrain.ahead(position.square, position.facing)
    return ahead & terrain.grow(terrain.bit(ready.area)) if ready.area else ahead


def reaction_shot(
    field: BattleState, shooter: Unit, ready: HeldShots, mover: Figure
) -> tuple[HeldShot, list[Attack]] | None:
    """The shot that a watcher fires after a step by an enemy unit or vehicle, if any."""
    if not watched_squares(field.terrain, shooter.position, ready) & field.terrain.region(
        occupied_squares(field, mover)
    ):
        return None
    marks: list[Figure] = [mover, *field.crew(mover.id)] if isinstance(mover, Vehicle) else [mover]
    for held in dict.fromkeys(ready.shots):
        options = [
            volley(field, shooter, held, ready, [mark, *_other_targets(field, held, mark)])
            for mark in marks
            if (mark.id in held.targets if held.targets else ready.area or fired_on_at_will(field, mark))
        ]
        worthy = [attacks for attacks in options if attacks and attacks[0].trial.faces.percent >= ready.least]
        worthy = [attacks for attacks in worthy if held.targets or safe_at_will(attacks[0])]
        if worthy and ready.least < 100:
            return held, max(worthy, key=lambda attacks: target_priority(attacks[0]))
    return None


def fired_on_at_will(field: BattleState, target: Figure) -> bool:
    """A guard that is not alert is shot only on purpose, or a unit left without an order would give itself away."""
    if isinstance(target, Unit):
        return not (target.extras.parts and target.off_guard)
    return not any(rider.off_guard for rider in field.crew(target.id))


def _other_targets(field: BattleState, held: HeldShot, mark: Figure) -> list[Figure]:
    others = (field.figure(id) for id in held.targets if id != mark.id)
    return [other for other in others if other and targetable(field, other)]


def safe_at_will(attack: Attack) -> bool:
    """A unit that picks its own target holds a shot that is expected to hurt its friends more than the enemy.

    It also holds one that could fell an enemy who would burst over a friend.
    """
    return (not attack.crowd or attack.stray_harm <= attack.harm.hundredths) and not _may_burst_over_friends(attack)


def _may_burst_over_friends(attack: Attack) -> bool:
    field, target = attack.field, attack.target
    if not (isinstance(target, Unit) and target.extras.parts):
        return False
    friends = (unit for unit in field.units.values() if unit.up and not field.hostile(unit.side, attack.attacker.side))
    radius = max((talent.radius for talent in bursts_on_falling(field, target)), default=0)
    return radius > 0 and any(within(unit.square, target.square, radius) for unit in friends) and attack.drop_chance > 0


def target_priority(attack: Attack) -> tuple[int, int, int]:
    """Sort key for automatic targeting: mean damage less stray fire, then chance to hit, then the lowest id."""
    return attack.harm.hundredths - attack.stray_harm, attack.trial.faces.percent, -attack.target.id
