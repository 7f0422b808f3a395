"""Suppress: spending an automatic weapon's fire to pin the enemies on a few squares."""

from game.grid.geometry import Square, metres_squared
from game.model.orders import require
from game.model.pinning import Suppress
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.action_rules import checks, foresees, sounds
from game.tactics.awareness import noise_of
from game.tactics.combat.fire_and_move import in_force, is_pinned
from game.tactics.combat.pinning import can_pin, foresee_pins
from game.tactics.combat.weapons import ammo_available, can_use, find_weapon, longest_range
from game.tactics.legality.shooting import enemy_target
from game.tactics.line_of_sight import line_to_square
from game.tactics.status import melee_foes


def centre_of(field: BattleState, action: Suppress) -> Square:
    target = None if action.target is None else field.figure(action.target)
    return target.square if target else action.square


@checks(Suppress)
def check_suppress(field: BattleState, unit: Unit, action: Suppress) -> None:
    require(in_force(field), "needs-fire-and-move")
    arm = find_weapon(field, unit, action.weapon)
    weapon, rounds = field.catalogue.weapons[arm.name], field.numbers.fire_and_move.pin_rounds
    require(weapon.use == "ranged" and weapon.bursts, "not-automatic", weapon=weapon.title)
    require(can_use(field, unit, arm), "species-cannot-use", weapon=weapon.title)
    require(not is_pinned(unit), "pinned-cannot-pin")
    require(not unit.conduct.jammed, "jammed")
    require(not unit.conduct.fired, "pin-takes-all-fire")
    left = ammo_available(field, unit, arm)
    require(left >= rounds or not weapon.clip, "too-little-ammo", weapon=weapon.title, left=left, needed=rounds)
    require(not melee_foes(field, unit), "shot-in-melee")
    require(action.square in field.terrain, "square-unseen")
    if action.target is None:
        require(line_to_square(field, unit, action.square), "square-unseen")
    else:
        target = enemy_target(field, unit, action.target)
        require(isinstance(target, Unit) and target.on_foot and target.awake, "cannot-be-pinned")
    gap = metres_squared(unit.square, centre_of(field, action))
    require(gap, "own-square")
    require(gap <= longest_range(field, unit, weapon) ** 2, "out-of-range")
    require(action.target is None or can_pin(field, unit, arm.name, field.units[action.target]), "no-line-of-fire")


@sounds(Suppress)
def _noise(field: BattleState, unit: Unit, action: Suppress) -> tuple[Square, int]:
    return unit.square, noise_of(field, find_weapon(field, unit, action.weapon).name)


@foresees(Suppress)
def _foresee(field: BattleState, unit: Unit, action: Suppress) -> None:
    if not is_pinned(unit):
        foresee_pins(field, unit, find_weapon(field, unit, action.weapon).name, centre_of(field, action))
