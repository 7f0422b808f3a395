"""Marks: the wind-ups and lanes that a side knows of, and what breaks them."""

from collections.abc import Iterable
from typing import NamedTuple

from game.content.schema.talents import Talent
from game.grid.geometry import METRES_PER_SQUARE, Square, bearing, beside, within
from game.grid.tiles import SOLID
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import BreakCause, Mark, Targeted, WindingUp
from game.tactics.combat.shields import hindrance
from game.tactics.line_of_sight import line_to_square, sees
from game.tactics.talents.casts import Cast, area_of, cast_on


class KnownMark(NamedTuple):
    mark: Mark
    talent: Talent
    user: Unit | None
    """None if it is out of sight."""
    target: Unit | None
    """Whom it follows, or the fallen friend that it will raise."""


def known_marks(field: BattleState) -> list[KnownMark]:
    """Those whose maker, ground or target is known. A mark that was last seen in an earlier turn has gone by now."""
    users = [(winding.mark, unit) for unit in field.units.values() if (winding := unit.get(WindingUp))]
    shown = [marker.thing for marker in field.markers.values() if isinstance(marker.thing, Mark)]
    shown += [mark for unit in field.units.values() if (on := unit.get(Targeted)) for mark in on.marks]
    # A maker in sight shows its whole mark, in place of what has been seen of it.
    for whole in sorted((mark for mark, _ in users), key=lambda mark: len(mark.squares)):
        if parts := [mark for mark in shown if mark.part_of(whole)]:
            shown.remove(whole if whole in parts else max(parts, key=lambda mark: len(mark.squares)))
    pairs: list[tuple[Mark, Unit | None]] = [*users, *((mark, None) for mark in shown)]
    return [known_mark(field, mark, user) for mark, user in pairs if mark.turn >= field.turn]


def known_mark(field: BattleState, mark: Mark, user: Unit | None) -> KnownMark:
    talent, units = field.catalogue.talents[mark.talent], (field.units[id] for id in sorted(field.units))
    target = None
    if talent.follows:
        target = next((unit for unit in units if (on := unit.get(Targeted)) and mark in on.marks), None)
    elif talent.aim == "fallen":
        lying = (unit for unit in units if unit.square == mark.square and not field.hostile(mark.side, unit.side))
        target = next((unit for unit in lying if can_raise(talent, unit)), None)
    return KnownMark(mark, talent, user, target)


def can_raise(talent: Talent, unit: Unit) -> bool:
    fates = ("unconscious", "out", "dead") if talent.raises_dead else ("unconscious", "out")
    return (
        unit.health.fate in fates
        and not unit.departed
        and unit.sheet.species in (talent.species or (unit.sheet.species,))
    )


def break_cause(field: BattleState, user: Unit, winding: WindingUp) -> BreakCause | None:
    """What has befallen the maker of a mark, which ends it at once."""
    if cause := hindrance(user):
        return cause
    if user.square != winding.origin or user.position.prone > winding.prone or user.aboard:
        return "shoved"
    wounded = user.health.points + user.health.body < winding.health
    return "wounded" if wounded and field.catalogue.talents[winding.mark.talent].fragile else None


def landing_fault(field: BattleState, known: KnownMark) -> BreakCause | None:
    """Why a wind-up would fail if it landed now. What hangs on an unseen maker is taken to hold."""
    mark, talent, user, target = known
    if talent.aim in ("enemy", "fallen") and (target is None or (talent.follows and not target.up)):
        return "no-target"
    if target and talent.lone and has_company(field, target, talent.lone, field.units.values()):
        return "not-alone"
    if user is None or talent.blind or talent.aim == "self" or mark.wave > 1:
        return None
    if target and talent.follows:
        return None if sees(field, user, target) and within(user.square, target.square, talent.range) else "no-line"
    return None if line_to_square(field, user, mark.square) else "no-line"


def has_company(field: BattleState, unit: Unit, metres: int, among: Iterable[Unit]) -> bool:
    friends = (other for other in among if other.id != unit.id and not field.hostile(unit.side, other.side))
    return any(friend.able and within(friend.square, unit.square, metres) for friend in friends)


def landing_cast(field: BattleState, known: KnownMark) -> Cast:
    """What a wind-up covers if it lands now."""
    mark, talent, user, target = known
    square, squares = mark.square, mark.squares
    if target and talent.follows:
        square, squares = target.square, area_of(field, talent, target, target.square)
    return cast_on(field, talent, mark.side, user.id if user else None, square, squares, target.id if target else None)


def faces_lanes(field: BattleState, unit: Unit) -> bool:
    """Whether a known enemy holds a lane."""
    enemies = (other for other in field.units.values() if other.extras.parts and field.hostile(other.side, unit.side))
    marks = (winding.mark for enemy in enemies if (winding := enemy.get(WindingUp)))
    return any(field.catalogue.talents[mark.talent].timing == "lane" for mark in marks)


def lanes_over(field: BattleState, mover: Unit) -> list[tuple[Unit, Talent]]:
    """The enemies whose lanes hold the square that a unit has stepped to. As for a watcher, a guard is let pass."""
    found = []
    for user in () if mover.off_guard else field.units.values():
        if user.extras.parts and (winding := user.get(WindingUp)) and field.hostile(user.side, mover.side):
            talent = field.catalogue.talents[winding.mark.talent]
            covered = talent.timing == "lane" and mover.square in winding.mark.squares
            if covered and not break_cause(field, user, winding):
                found.append((user, talent))
    return sorted(found, key=lambda pair: pair[0].id)


def next_wave(field: BattleState, user: Unit, mark: Mark) -> Square | None:
    """The centre of the wave after this one. It stops short of a wall."""
    talent, square, heading = field.catalogue.talents[mark.talent], mark.square, bearing(user.square, mark.square)
    if mark.wave >= talent.waves:
        return None
    for _ in range(talent.creep // METRES_PER_SQUARE):
        if (ahead := beside(square, heading)) not in field.terrain or field.terrain[ahead] in SOLID:
            break
        square = ahead
    return square
