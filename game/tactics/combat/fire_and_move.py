"""The house rule `fire-and-move`: what it does to one shot or blow. `pinning` has who pins whom."""

from collections.abc import Iterator

from game.grid.geometry import Square, in_front, metres_squared
from game.model.awareness import Awareness
from game.model.pinning import Pinned
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.tactics.combat.weapons import longest_range, ready_gun
from game.tactics.line_of_sight import sees
from game.tactics.status import species_of

COSINE_QUARTERS = {30: 3, 45: 2, 60: 1, 90: 0}
"""The squared cosine of each angle, in quarters, which keeps the test in whole numbers."""


def in_force(field: BattleState) -> bool:
    return "fire-and-move" in field.map.house


def is_pinned(unit: Unit) -> bool:
    pinned = unit.get(Pinned) if unit.extras.parts else None
    return pinned is not None and (pinned.clings or pinned.square == unit.square)


def is_pinned_in_place(unit: Unit) -> bool:
    """Whether it is pinned and has not broken cover, so that its gunner still matters."""
    pinned = unit.get(Pinned) if unit.extras.parts else None
    return pinned is not None and pinned.square == unit.square


def pin_clings(unit: Unit) -> bool:
    """Whether it would still be pinned after a move."""
    pinned = unit.get(Pinned) if unit.extras.parts else None
    return pinned is not None and pinned.clings


def pinned_target_shifts(field: BattleState, target: Figure) -> int:
    """On a shot at it. Where units take turns, a pin spoils several volleys, and is worth enough without this."""
    pinned = isinstance(target, Unit) and is_pinned(target) and in_force(field) and rulebook_of(field).declares_orders
    return field.numbers.fire_and_move.pinned_target_shifts if pinned else 0


def crossfire_degrees(field: BattleState, pinned: bool) -> int:
    """The least angle of a crossfire. One who is pinned cannot shift round its cover, so less will do."""
    numbers = field.numbers.fire_and_move
    return numbers.pinned_crossfire_degrees if pinned else numbers.crossfire_degrees


def well_apart(centre: Square, a: Square, b: Square, degrees: int) -> bool:
    """Whether two squares, as seen from a third, are at least this far round from each other."""
    ax, ay, bx, by = a[0] - centre[0], a[1] - centre[1], b[0] - centre[0], b[1] - centre[1]
    dot, lengths = ax * bx + ay * by, (ax * ax + ay * ay) * (bx * bx + by * by)
    return lengths > 0 and (dot <= 0 or 4 * dot * dot <= COSINE_QUARTERS[degrees] * lengths)


def threat_range(field: BattleState, unit: Unit) -> int:
    """The metres within which a unit can be one arm of a crossfire; 0 if it cannot."""
    gun = ready_gun(field, unit) if unit.able and not (unit.held or unit.off_guard or is_pinned(unit)) else None
    if gun is None or unit.has("surprised"):
        return 0
    reach = longest_range(field, unit, field.catalogue.weapons[gun.name])
    return min(reach, field.numbers.fire_and_move.crossfire_range)


def threatens(field: BattleState, unit: Unit, target: Unit) -> bool:
    """Each must see the other. So both sides know of every crossfire, and its odds give no hidden unit away."""
    near = 0 < metres_squared(unit.square, target.square) <= threat_range(field, unit) ** 2
    return near and target.keeps_watch and sees(field, unit, target) and sees(field, target, unit)


def crossfire_partners(field: BattleState, shooter: Unit, target: Figure) -> Iterator[Unit]:
    """The shooter's friends with whom it has the target in a crossfire. Either may be imagined elsewhere."""
    if not (in_force(field) and isinstance(target, Unit) and target.on_foot):
        return
    degrees = crossfire_degrees(field, is_pinned(target))
    for friend in field.units.values():
        if (
            friend.id != shooter.id
            and not field.hostile(friend.side, shooter.side)
            and well_apart(target.square, shooter.square, friend.square, degrees)
            and threatens(field, friend, target)
            and threatens(field, shooter, target)
        ):
            yield friend


def in_crossfire(field: BattleState, shooter: Unit, target: Figure) -> bool:
    return in_force(field) and any(crossfire_partners(field, shooter, target))


def is_takedown(field: BattleState, attacker: Unit, target: Figure) -> bool:
    """Whether a blow comes from behind an unaware guard, and so drops it outright."""
    if not (in_force(field) and isinstance(target, Unit) and target.on_foot):
        return False
    awareness = target.get(Awareness)
    unaware = awareness is not None and awareness.state == "unaware" and species_of(field, target).size != "huge"
    return unaware and not in_front(target.square, target.position.facing, attacker.square)


def shot_limit(field: BattleState, target: Unit, source: str) -> tuple[int, int] | None:
    """The most that one shot from a gun takes off a unit's points, and off its Body. None if there is no limit."""
    weapon = field.catalogue.weapons.get(source) if in_force(field) else None
    if weapon is None or weapon.use != "ranged":
        return None
    percent, health = field.numbers.fire_and_move.shot_limit_percent, target.health
    return max(1, health.full * percent // 100), max(1, health.full_body * percent // 100)
