"""Shields: what a talent's shield takes off a shot, and what keeps a unit from holding one up."""

from collections.abc import Mapping

from game.grid.geometry import in_front, within
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.model.talents import BreakCause, Exposed, Shielding
from game.tactics.combat.fire_and_move import is_pinned


def hindrance(unit: Unit) -> BreakCause | None:
    """What keeps a unit from holding a shield or a mark."""
    if not unit.up:
        return "down"
    return "disabled" if not unit.able or unit.held else "pinned" if is_pinned(unit) else None


def is_exposed(target: Figure) -> bool:
    return isinstance(target, Unit) and bool(target.extras.parts) and target.get(Exposed) is not None


def shield_is_up(field: BattleState, bearer: Unit, known: Mapping[int, Unit] | None = None) -> bool:
    """`known` are the units that can count as its escort; by default, all on the field."""
    if (shield := bearer.get(Shielding)) is None or hindrance(bearer) or bearer.position.prone or is_exposed(bearer):
        return False
    metres = field.catalogue.talents[shield.talent].escort
    near = (u for u in (known or field.units).values() if u.id != bearer.id and within(u.square, bearer.square, metres))
    return not metres or any(unit.able and not field.hostile(unit.side, bearer.side) for unit in near)


def shield_percent(field: BattleState, shooter: Unit, target: Figure) -> int:
    """The share of a shot's damage that is stopped. As with a crowd, only units that the shooter's side sees count."""
    if not field.catalogue.talents or not isinstance(target, Unit) or is_exposed(target):
        return 0
    known, best = field.units_known_to(shooter.side), 0
    for other in known.values():
        if other.extras.parts and (shield := other.get(Shielding)) and not field.hostile(other.side, target.side):
            bearer, talent = target if other.id == target.id else other, field.catalogue.talents[shield.talent]
            if not shield_is_up(field, bearer, known):
                continue
            if talent.escort:
                covers = bearer is target
            else:
                covers = within(bearer.square, target.square, talent.radius) and _stands_between(
                    bearer, shooter, target
                )
            best = max(best, talent.shield * covers)
    return best


def _stands_between(bearer: Unit, shooter: Unit, target: Unit) -> bool:
    """The shooter is in the quarter that the bearer faces, and the target is level with the bearer or behind it."""
    square, facing = bearer.square, bearer.position.facing
    faced = all(in_front(square, facing.turned(eighths), shooter.square) for eighths in (-1, 1))
    return faced and in_front(square, facing.turned(4), target.square)
