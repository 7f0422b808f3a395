"""Using a talent: when a unit may, and at what."""

from contextlib import suppress

from game.content.schema.talents import Talent
from game.grid.geometry import Square, metres_between
from game.grid.tiles import SOLID
from game.model.orders import IllegalOrder, require
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import UseTalent, WindingUp
from game.tactics.action_rules import checks, foresees, sounds
from game.tactics.awareness import noise_of
from game.tactics.combat.shields import hindrance
from game.tactics.combat.shots import targetable
from game.tactics.line_of_sight import line_to_square, sees
from game.tactics.readiness import talents_of
from game.tactics.talents.casts import cast_of
from game.tactics.talents.effect import EFFECTS
from game.tactics.talents.effects import foresee_cast
from game.tactics.talents.extra_shots import loaded_gun
from game.tactics.talents.marks import can_raise, has_company


@checks(UseTalent)
def check_talent(field: BattleState, unit: Unit, action: UseTalent) -> None:
    talent = check_ready(field, unit, action.talent)
    wanted = "friend" if talent.aim == "fallen" else talent.aim
    given = [name for name in ("square", "enemy", "friend") if getattr(action, name) is not None] or ["self"]
    require(given == [wanted], "talent-aim", variant=talent.aim, talent=talent.title)
    if action.target is not None:
        _check_target(field, unit, talent, action.target)
    elif action.square is not None:
        require(action.square in field.terrain, "square-unseen")
        require(action.square != unit.square or (talent.shape == "circle" and not talent.leap), "own-square")
        _check_range(unit, talent, action.square)
        require(talent.breach or field.terrain[action.square] not in SOLID, "solid-square")
        require(talent.blind or line_to_square(field, unit, action.square), "square-unseen")
    require(not talent.leap or talent.follows or _works(field, unit, action, "leap"), "cannot-land")
    require(not talent.send or _works(field, unit, action, "send"), "nobody-to-send")
    require(not talent.revive or _works(field, unit, action, "revive"), "cannot-revive")


def _works(field: BattleState, unit: Unit, action: UseTalent, key: str) -> bool:
    """Whether an effect, without which the talent would be wasted, does anything."""
    effect, cast = EFFECTS[key], cast_of(field, unit, action)
    subjects = (unit if id == unit.id else field.units[id] for id in effect.subjects(field, cast))
    return any(effect.plan(field, cast, subject) for subject in subjects)


def check_ready(field: BattleState, unit: Unit, name: str) -> Talent:
    """Raises IllegalOrder unless the unit could use the talent, given something to aim at."""
    status = next((each for each in talents_of(field, unit) if each.talent.name == name), None)
    if status is None:
        raise IllegalOrder(Refusal.of("no-talent", talent=field.catalogue.title(str(name))))
    talent, title = status.talent, status.talent.title
    require(talent.ordered, "talent-by-itself", talent=title)
    require(status.in_phase, "talent-phase", talent=title)
    require(status.charges != 0, "talent-spent", talent=title)
    require(not status.wait, "talent-cooling", talent=title, turn=field.turn + status.wait)
    require(unit.on_foot, "leave-first")
    require(unit.get(WindingUp) is None, "winding-up")
    require(not (talent.marks and hindrance(unit)), "talent-pinned", talent=title)
    require(not talent.shots or loaded_gun(field, unit), "talent-needs-gun", talent=title)
    return talent


def _check_target(field: BattleState, unit: Unit, talent: Talent, id: int) -> None:
    target = field.units.get(id)
    if target is None or id == unit.id or not _fits(field, unit, talent, target):
        raise IllegalOrder(Refusal.of("talent-aim", variant=talent.aim, talent=talent.title))
    _check_range(unit, talent, target.square)
    require(talent.blind or sees(field, unit, target), "no-line-of-fire")
    if talent.lone:
        # Judged as the user's side sees it, so that a refusal tells of nobody hidden.
        known = field.units_known_to(unit.side).values()
        require(not has_company(field, target, talent.lone, known), "talent-not-alone", talent=talent.title)


def _fits(field: BattleState, unit: Unit, talent: Talent, target: Unit) -> bool:
    if field.hostile(unit.side, target.side) != (talent.aim == "enemy"):
        return False
    if talent.aim == "fallen":
        return can_raise(talent, target)
    if talent.species and target.sheet.species not in talent.species:
        return False
    return targetable(field, target) or (talent.aim == "friend" and talent.pull and can_raise(talent, target))


def _check_range(unit: Unit, talent: Talent, square: Square) -> None:
    metres = metres_between(unit.square, square)
    require(metres <= talent.range, "beyond-throw", metres=metres, reach=talent.range)


@foresees(UseTalent)
def _foresee(field: BattleState, unit: Unit, action: UseTalent) -> None:
    with suppress(IllegalOrder):
        check_talent(field, unit, action)
        if unit.able and not field.catalogue.talents[action.talent].marks:
            foresee_cast(field, cast_of(field, unit, action))


@sounds(UseTalent)
def _noise(field: BattleState, unit: Unit, action: UseTalent) -> tuple[Square, int]:
    talent = field.catalogue.talents[action.talent]
    if talent.marks:
        return unit.square, 0
    gun = loaded_gun(field, unit) if talent.shots or talent.volley else None
    source = talent.harm or (gun.name if gun else "")
    return unit.square, noise_of(field, source) if source else 0
