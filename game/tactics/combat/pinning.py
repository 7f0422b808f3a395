"""Pinning: whom a gunner's fire pins, how long that holds, and the burst at one who breaks cover."""

from typing import cast

from game.grid.geometry import Square, steps_apart
from game.model.components import HeldShots, Position
from game.model.copying import replace
from game.model.pinning import Pinned, PinnedBy, Suppressing
from game.model.snapshots import Unit, with_component
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.fire_and_move import is_pinned, is_pinned_in_place
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import longest_range, weapons_of
from game.tactics.line_of_sight import distance_squared, sees


def can_pin(field: BattleState, gunner: Unit, weapon: str, target: Unit) -> bool:
    """Whether the gunner's fire reaches this unit, and the unit can be pinned."""
    if not (target.on_foot and target.awake and field.hostile(gunner.side, target.side)):
        return False
    reach = longest_range(field, gunner, field.catalogue.weapons[weapon])
    return distance_squared(field, gunner, target) <= reach**2 and sees(field, gunner, target)


def pinned_around(field: BattleState, gunner: Unit, weapon: str, centre: Square) -> list[Unit]:
    """Those whom fire at this square pins, in order of id."""
    spread = field.numbers.fire_and_move.pin_spread
    near = (unit for _, unit in sorted(field.units.items()) if steps_apart(unit.square, centre) <= spread)
    return [unit for unit in near if can_pin(field, gunner, weapon, unit)]


def gunners_pin(field: BattleState, target: Unit) -> Pinned:
    """Where sides declare, a unit runs and shoots in one order, so a pin that a step shook off would stop nobody."""
    return Pinned(target.square, field.turn + 1, rulebook_of(field).declares_orders)


def keeps_firing(field: BattleState, gunner: Unit, fire: Suppressing) -> bool:
    armed = any(arm.name == fire.weapon for arm in weapons_of(field, gunner))
    return armed and gunner.able and not gunner.held and gunner.square == fire.square and not is_pinned(gunner)


def gunner_of(field: BattleState, unit: Unit) -> PinnedBy | None:
    """Who pins this unit, if that is known on this field."""
    if not is_pinned_in_place(unit):
        return None
    if (known := unit.get(PinnedBy)) and known.gunner in field.units:
        return known
    for gunner in field.units.values():
        if gunner.secrets.parts and (fire := gunner.get(Suppressing)) and unit.id in fire.targets:
            return PinnedBy(gunner.id, fire.weapon)
    return None


def breaking_cover(field: BattleState, unit: Unit) -> Attack | None:
    """The burst that a pinned unit draws by leaving its square. None if no known gunner pins it."""
    by = gunner_of(field, unit)
    return burst_at(field, field.units[by.gunner], by.weapon, unit, unit.square) if by else None


def burst_at(field: BattleState, gunner: Unit, weapon: str, target: Unit, square: Square) -> Attack | None:
    """It meets the target as it rises from `square`, whichever way it goes: no cover, and no penalty for movement."""
    arm = next((arm for arm in weapons_of(field, gunner) if arm.name == weapon), None)
    if arm is None:
        return None
    steady = replace(gunner, tempo=replace(gunner.tempo, effort="still"))
    rising = replace(target, position=Position(square, gunner.position.facing.turned(4)))
    attack = ranged_attack(field, steady, rising, arm, HeldShots((), area=square, burst=True), exposed=True)
    return attack if isinstance(attack, Attack) else None


def foresee_pins(field: BattleState, gunner: Unit, weapon: str, centre: Square) -> None:
    """Pins on a forecast, as play will."""
    for unit in pinned_around(field, gunner, weapon, centre):
        foresee_release(field, unit.id)
        _set(field, unit.id, Pinned, gunners_pin(field, unit))
        _set(field, unit.id, PinnedBy, PinnedBy(gunner.id, weapon))


def as_pinned_on(field: BattleState, unit: Unit) -> Unit:
    """A snapshot from another moment of the turn, pinned or free as it is on this field."""
    if not field.map.house or (pinned := field.units[unit.id].get(Pinned)) == unit.get(Pinned):
        return unit
    return cast(Unit, with_component(unit, Pinned, pinned))


def foresee_release(field: BattleState, gunner: int) -> None:
    """Frees on a forecast those whom a gunner pins, since it has moved or turned to something else."""
    for unit in list(field.units.values()):
        if unit.extras.parts and (by := gunner_of(field, unit)) and by.gunner == gunner:
            _set(field, unit.id, Pinned, None)


def _set(field: BattleState, id: int, shape: type, part: object) -> None:
    field.place(with_component(field.units[id], shape, part))
