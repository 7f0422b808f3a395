"""Shields: what a talent's shield takes off a shot, and what keeps a unit from holding one up."""

from collections.abc import Iterator, Mapping

from game.content.schema.talents import Talent
from game.grid.geometry import Region, in_front, within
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
    if not field.catalogue.talents or not isinstance(target, Unit):
        return 0
    if not (shields := list(shields_over(field, field.units_known_to(shooter.side), target))):
        return 0
    faced = (talent for bearer, talent in shields if field.terrain.has(faced_by(field, bearer, talent), shooter.square))
    return max((talent.shield for talent in faced), default=0)


def shields_over(field: BattleState, known: Mapping[int, Unit], target: Unit) -> Iterator[tuple[Unit, Talent]]:
    """Each raised shield that the target bears, or stands level with or behind, and its bearer."""
    for other in () if is_exposed(target) else known.values():
        if other.extras.parts and (shield := other.get(Shielding)) and not field.hostile(other.side, target.side):
            bearer, talent = target if other.id == target.id else other, field.catalogue.talents[shield.talent]
            behind = in_front(bearer.square, bearer.position.facing.turned(4), target.square)
            near = behind and within(bearer.square, target.square, talent.radius)
            if (bearer is target if talent.escort else near) and shield_is_up(field, bearer, known):
                yield bearer, talent


def faced_by(field: BattleState, bearer: Unit, talent: Talent) -> Region:
    """The squares whose shots a shield weakens: the quarter that its bearer faces, or all with an escort."""
    if talent.escort:
        return field.terrain.everywhere
    left, right = (field.terrain.ahead(bearer.square, bearer.position.facing.turned(eighths)) for eighths in (-1, 1))
    return left & right
