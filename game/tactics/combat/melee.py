"""Melee: the rolls for striking, wrestling and disarming."""

from fractions import Fraction
from functools import lru_cache

from game.model.orders import Strike
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution
from game.rules.registry import rulebook_of
from game.rules.rolls import BEST, WORST, Attempt, Impact, Modifier, RollResult, RollTable, SkillRoll
from game.tactics.combat import modifiers
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import targetable
from game.tactics.status import ability_check, defenceless, reaches, species_of

_CANNOT_MISS = RollResult(0, BEST, Impact(maximum=True), "cannot miss")
AUTO_HIT = RollTable(Distribution([(_CANNOT_MISS, 1)]), "No roll", "nothing")
_SIZES = ("small", "normal", "huge")


def strikes_per_turn(unit: Unit, action: Strike) -> int:
    """Bare hands give one for each pair of limbs."""
    return 1 if action.weapon or action.style != "blow" else max(1, unit.sheet.limbs // 2)


def melee_attack(field: BattleState, attacker: Unit, target: Figure, action: Strike) -> Attack | str:
    """One blow, grab or try at disarming, or the reason why there is none."""
    if problem := _problem(field, attacker, target, action):
        return problem
    weapon = field.catalogue.weapons[action.weapon] if action.weapon else None
    source = action.weapon or field.numbers.melee.bare_hands
    punch = attacker.sheet.strength if weapon is None or weapon.adds_punch else 0
    blow = DamageSpec(source, strength=punch, percent=100 if action.style == "blow" else 0)
    helpless = not target.motion.speed if isinstance(target, Vehicle) else target.has("asleep")
    if helpless:
        reason = "A standing vehicle" if isinstance(target, Vehicle) else "Target unconscious"
        trial = SkillRoll(AUTO_HIT, (Modifier(reason, 0, "roll"),))
    else:
        trial = _trial(field, attacker, target, action)
    return Attack(field, attacker, target, trial, blow, attacker.square)


def _problem(field: BattleState, attacker: Unit, target: Figure, action: Strike) -> str | None:
    if not targetable(field, target):
        return "The target cannot be reached."
    if not reaches(field, attacker, target):
        return "The target is not within reach."
    if isinstance(target, Vehicle) or target.aboard:
        return None if action.style == "blow" else "Only someone on foot can be wrestled or disarmed."
    size = species_of(field, target).size
    if action.style == "wrestle" and _SIZES.index(size) > _SIZES.index(species_of(field, attacker).size):
        return "The target is too large to wrestle."
    if action.style == "wrestle" and target.held:
        return "The target is already held."
    if action.style == "disarm" and (target.kit.holstered or not target.kit.arms):
        return "The target has no weapon in hand."
    rivals = sum(other.conduct.struck == target.id and other.id != attacker.id for other in field.units.values())
    return "There is no room for another attacker." if rivals >= field.numbers.melee.attackers[size] else None


def _trial(field: BattleState, attacker: Unit, target: Figure, action: Strike) -> SkillRoll:
    numbers, sheet = field.numbers.melee, attacker.sheet
    weapon = field.catalogue.weapons[action.weapon] if action.weapon else None
    pressing = sum(
        other.on_foot and field.terrain.in_reach(attacker.square, other.square)
        for other in field.units_known_to(attacker.side).values()
        if field.hostile(attacker.side, other.side)
    )
    listed = modifiers.of_attacker(field, attacker)
    listed += modifiers.moving("Target moving", modifiers.target_pace(field, target))
    listed += modifiers.of_position(field, attacker, target, pressing, stun_counts=False)
    listed += modifiers.shifts(weapon.title, weapon.shift) if weapon else []
    listed += modifiers.shifts("Disarming", numbers.disarm_shifts * (action.style == "disarm"))
    listed += modifiers.shifts("Battle rage", numbers.rage_shifts * attacker.has("enraged"))
    open_to_it = isinstance(target, Unit) and defenceless(target)
    listed += modifiers.shifts("Target defenceless", numbers.defenceless_shifts * open_to_it)
    skill = weapon.skill if weapon else "martial-arts"
    result_shifts = numbers.defenceless_result_shifts * open_to_it
    attempt = Attempt(skill, sheet.level(skill), sheet.dexterity, tuple(listed), sheet.strength, result_shifts)
    return rulebook_of(field).attempt(attempt)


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
