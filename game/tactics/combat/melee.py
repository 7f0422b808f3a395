"""Melee: the rolls for striking, wrestling and disarming."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from game.model.orders import Order, Strike
from game.model.refusals import Refusal
from game.model.rolls import RollTerms
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.model.stunts import Tackle
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution
from game.rules.registry import rulebook_of
from game.rules.rolls import BEST, WORST, Attempt, Impact, Modifier, RollResult, RollTable, SkillRoll
from game.tactics.combat import modifiers
from game.tactics.combat.attacks import Attack
from game.tactics.combat.fire_and_move import is_takedown
from game.tactics.combat.shots import is_captive, target_priority, vulnerable
from game.tactics.combat.weapons import shots_allowed
from game.tactics.status import ability_check, defenceless, reaches, species_of

_CANNOT_MISS = RollResult(0, BEST, Impact(maximum=True), "cannot-miss")
AUTO_HIT = RollTable(Distribution([(_CANNOT_MISS, 1)]), RollTerms())
_SIZES = ("small", "normal", "huge")


def may_strike(field: BattleState, unit: Unit) -> bool:
    """Whether it has a melee attack left this turn."""
    return unit.conduct.struck is None or rulebook_of(field).strike_per_action


def attackers_of(field: BattleState, target: Unit) -> set[int]:
    """Those known to have attacked it in melee this turn, and its holder."""
    found = {unit.id for unit in field.units.values() if target.id in unit.conduct.attacked}
    return found | {target.held.by} if target.held else found


def striking(orders: Iterable[Order], target: int) -> list[int]:
    """The units that these orders send against a target in melee."""
    return [
        order.unit for order in orders if isinstance(order.action, Strike | Tackle) and order.action.target == target
    ]


def has_room(field: BattleState, attacker: Unit, target: Unit, declared: Iterable[int] = ()) -> bool:
    """Whether one more can attack it, after its `attackers_of` and those who have `declared` that they will."""
    rivals = attackers_of(field, target).union(declared) - {attacker.id}
    return len(rivals) < field.numbers.melee.attackers[species_of(field, target).size]


def nearly_still(field: BattleState, vehicle: Vehicle) -> bool:
    """Slow enough to be struck with no roll and no risk."""
    return vehicle.motion.speed <= field.numbers.driving.nearly_still


def strikes_per_turn(unit: Unit, action: Strike, field: BattleState | None = None) -> int:
    """The blows of one order: bare hands give one for each pair of limbs, unless each strike costs an action."""
    if field and rulebook_of(field).strike_per_action:
        return 1
    return 1 if action.weapon or action.style != "blow" else max(1, unit.sheet.limbs // 2)


def melee_attack(field: BattleState, attacker: Unit, target: Figure, action: Strike) -> Attack | Refusal:
    """One blow, grab or try at disarming, or the reason why there is none."""
    if problem := _problem(field, attacker, target, action):
        return problem
    weapon = field.catalogue.weapons[action.weapon] if action.weapon else None
    source = action.weapon or field.numbers.melee.bare_hands
    swung = weapon is None or weapon.adds_punch or rulebook_of(field).numbers.always_adds_punch
    punch = attacker.sheet.strength if swung else 0
    blow = DamageSpec(source, strength=punch, percent=100 if action.style == "blow" else 0)
    helpless = nearly_still(field, target) if isinstance(target, Vehicle) else target.has("asleep") or not target.up
    uncovered = None
    if helpless:
        kind = "vehicle-still" if isinstance(target, Vehicle) else "target-unconscious"
        trial = SkillRoll(AUTO_HIT, (Modifier(kind, 0, "roll"),))
    elif action.style == "blow" and isinstance(target, Unit) and is_takedown(field, attacker, target):
        trial = SkillRoll(rulebook_of(field).best_odds, (Modifier("takedown", 0, "roll"),))
        blow = blow._replace(outright=target.health.points)
    else:
        attempt, book = _attempt(field, attacker, target, action), rulebook_of(field)
        if isinstance(target, Unit) and target.aboard:
            uncovered = book.attempt(attempt).faces
            attempt = attempt._replace(circumstances=(*attempt.circumstances, modifiers.CREW))
        trial = book.attempt(attempt)
    return Attack(field, attacker, target, trial, blow, attacker.square, uncovered=uncovered)


def best_blow(field: BattleState, unit: Unit, action: Strike, others: Iterable[Figure]) -> Attack | None:
    """At the order's target if that can be struck, or else at the best of the others."""
    named = field.figure(action.target)
    if named and isinstance(attack := melee_attack(field, unit, named, action), Attack):
        return attack
    tried = (melee_attack(field, unit, target, action) for target in others)
    return max((attack for attack in tried if isinstance(attack, Attack)), key=target_priority, default=None)


def spring_strike(field: BattleState, unit: Unit, target: int) -> Strike | None:
    """A spring's free blow, with a melee weapon if the unit has one. The surprised get none."""
    kinds = field.catalogue.weapons
    blade = next((a.name for a in unit.kit.arms if kinds[a.name].use == "melee" and shots_allowed(field, unit, a)), "")
    return None if unit.has("surprised") else Strike(target, blade)


def _problem(field: BattleState, attacker: Unit, target: Figure, action: Strike) -> Refusal | None:
    if not vulnerable(field, target):
        return Refusal("target-unreachable")
    if is_captive(target):
        return Refusal("captive")
    if not reaches(field, attacker, target):
        return Refusal("target-out-of-reach")
    if isinstance(target, Vehicle) or not target.on_foot:
        if action.style != "blow":
            return Refusal("wrestle-on-foot")
        if isinstance(target, Vehicle):
            return None
    size = species_of(field, target).size
    if action.style == "wrestle" and _SIZES.index(size) > _SIZES.index(species_of(field, attacker).size):
        return Refusal("too-large-to-wrestle")
    if action.style == "wrestle" and target.held:
        return Refusal("target-held")
    if action.style == "disarm" and (target.kit.holstered or not target.kit.arms):
        return Refusal("target-unarmed")
    return None if has_room(field, attacker, target) else Refusal("no-room-to-attack")


def _attempt(field: BattleState, attacker: Unit, target: Figure, action: Strike) -> Attempt:
    numbers, sheet = field.numbers.melee, attacker.sheet
    weapon = field.catalogue.weapons[action.weapon] if action.weapon else None
    pressing = modifiers.enemies_in_reach(field, attacker)
    listed = modifiers.of_attacker(field, attacker)
    listed += modifiers.target_moving(modifiers.target_pace(field, target))
    listed += modifiers.of_position(field, attacker, target, pressing, stun_counts=False)
    listed += modifiers.shifts("weapon", weapon.shift, weapon.title) if weapon else []
    listed += modifiers.shifts("disarming", numbers.disarm_shifts * (action.style == "disarm"))
    listed += modifiers.shifts("battle-rage", numbers.rage_shifts * attacker.has("enraged"))
    open_to_it = isinstance(target, Unit) and defenceless(target)
    listed += modifiers.shifts("target-defenceless", numbers.defenceless_shifts * open_to_it)
    skill = weapon.skill if weapon else "martial-arts"
    result_shifts = numbers.defenceless_result_shifts * open_to_it
    return Attempt(skill, sheet.level(skill), sheet.dexterity, tuple(listed), sheet.strength, result_shifts)


def break_free_roll(field: BattleState, unit: Unit) -> SkillRoll:
    sheet = unit.sheet
    listed = tuple(modifiers.of_attacker(field, unit))
    attempt = Attempt("martial-arts", sheet.level("martial-arts"), sheet.dexterity, listed, sheet.strength)
    return rulebook_of(field).attempt(attempt)


def keep_hold_roll(field: BattleState) -> RollTable:
    """The roll that keeps a hold. Its grade, read as a colour, is the share of a punch that it deals."""
    return _by_colour(rulebook_of(field).best_odds, field.catalogue.column.quarters)


@lru_cache(maxsize=16)
def _by_colour(faces: RollTable, quarters: tuple[int, ...]) -> RollTable:
    return faces.with_impacts(lambda v: Impact(quarters[v.grade]) if v.hit and v.grade != WORST else None)


def melee_component_chance(attack: Attack) -> Fraction:
    """That a blow at a vehicle damages a component: it takes a weapon, an Intuition and a Strength check."""
    field, attacker = attack.field, attack.attacker
    if attack.blow.source not in field.catalogue.weapons:
        return Fraction()
    aim, force = ability_check(field, attacker, "intuition"), ability_check(field, attacker, "strength")
    return attack.chance * aim.chance * force.chance
