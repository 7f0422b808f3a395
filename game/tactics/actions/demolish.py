"""Demolish: shooting or striking at a structure."""

from typing import Literal

from game.grid.geometry import Square, metres_squared
from game.grid.tiles import BREAKABLE
from game.model.action import Action, Place, Plain, WeaponName, action
from game.model.orders import require
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.action_rules import checks, foresees, sounds
from game.tactics.awareness import noise_of
from game.tactics.combat.demolition import ruin_of
from game.tactics.combat.hulls import can_damage
from game.tactics.combat.melee import may_strike
from game.tactics.combat.weapons import find_weapon, longest_range, shots_allowed
from game.tactics.legality.shooting import check_gun
from game.tactics.line_of_sight import line_to_square
from game.tactics.status import melee_foes, reaches_square


@action
class Demolish(Action):
    """Shoot or strike a wall, door, window or piece of cover."""

    square: Place
    weapon: WeaponName = ""
    power: Plain[int] = 0
    kind: Literal["demolish"] = "demolish"
    aims_at = "square"


@checks(Demolish)
def check_demolish(field: BattleState, unit: Unit, action: Demolish) -> None:
    arm = find_weapon(field, unit, action.weapon)
    weapon = field.catalogue.weapons[arm.name]
    require(field.terrain[action.square] in BREAKABLE, "nothing-to-break")
    require(weapon.structure, "harmless-to-structures", weapon=weapon.title)
    if weapon.use == "melee":
        require(not action.power, "no-settings", weapon=weapon.title)
        require(shots_allowed(field, unit, arm), "out-of-power", weapon=weapon.title)
        require(may_strike(field, unit), "struck-already")
        require(reaches_square(field, unit, action.square), "out-of-reach")
        return
    check_gun(field, unit, arm, action.power)
    require(not melee_foes(field, unit), "shot-in-melee")
    require(line_to_square(field, unit, action.square), "no-line-of-fire")
    require(metres_squared(unit.square, action.square) <= longest_range(field, unit, weapon) ** 2, "out-of-range")


@sounds(Demolish)
def _noise(field: BattleState, unit: Unit, action: Demolish) -> tuple[Square, int]:
    origin = line_to_square(field, unit, action.square) or unit.square
    return origin, noise_of(field, find_weapon(field, unit, action.weapon).name)


@foresees(Demolish)
def _foresee(field: BattleState, unit: Unit, action: Demolish) -> None:
    square, points = action.square, _points(field, unit, action)
    if points and points >= field.structure_left(square):
        field.terrain = field.terrain.changed({square: ruin_of(field, square)})
    elif points:
        field.damage = {**field.damage, square: field.damage.get(square, 0) + points}


def _points(field: BattleState, unit: Unit, action: Demolish) -> int:
    """The structural damage of the whole order, if the gun does not jam."""
    arm = find_weapon(field, unit, action.weapon)
    weapon = field.catalogue.weapons[arm.name]
    if field.terrain[action.square] not in BREAKABLE or not can_damage(field, weapon, action.square):
        return 0
    hits = 1 if weapon.use == "melee" else shots_allowed(field, unit, arm, action.power)
    return hits * weapon.structure * (action.power or arm.power)
