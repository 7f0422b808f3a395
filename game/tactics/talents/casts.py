"""Casts: one use of a talent, with the area that it covers and who is caught there."""

from typing import NamedTuple

from game.content.schema.talents import Talent
from game.grid.blast import blast_area
from game.grid.geometry import METRES_PER_SQUARE, Square, bearing
from game.grid.lines import squares_crossed
from game.grid.tiles import SOLID
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import UseTalent
from game.tactics.combat.shots import vulnerable
from game.tactics.line_of_sight import line_to_square


class Cast(NamedTuple):
    talent: Talent
    side: int
    user: int | None
    """None in the preview of a mark whose maker is out of sight."""
    square: Square
    squares: tuple[Square, ...]
    caught: tuple[int, ...]
    target: int | None = None


def area_of(field: BattleState, talent: Talent, user: Unit, square: Square) -> tuple[Square, ...]:
    terrain = field.terrain
    if talent.shape == "cone":
        area = blast_area(terrain, user.square, talent.range**2, bearing(user.square, square))
    elif talent.shape == "line":
        start = line_to_square(field, user, square) or user.square
        area = terrain.region((*squares_crossed(start, square), square))
        for _ in range(talent.radius // METRES_PER_SQUARE):
            area = terrain.grow(area & ~terrain.where(SOLID)) | area
    elif talent.through_walls:
        area = terrain.disc(square, talent.radius)
    else:
        area = blast_area(terrain, square, talent.radius**2)
    if talent.shape != "circle":
        area &= ~terrain.bit(user.square)
    return tuple(terrain.squares(area))


def can_catch(field: BattleState, talent: Talent, side: int, user: int | None, unit: Unit) -> bool:
    """Only a talent for friends catches its own user."""
    if not vulnerable(field, unit) or (talent.species and unit.sheet.species not in talent.species):
        return False
    if talent.catches == "all":
        return unit.id != user
    return field.hostile(side, unit.side) == (talent.catches == "enemies")


def cast_on(
    field: BattleState,
    talent: Talent,
    side: int,
    user: int | None,
    square: Square,
    squares: tuple[Square, ...],
    target: int | None = None,
) -> Cast:
    if target is not None and (not talent.radius or talent.timing == "lane"):
        return Cast(talent, side, user, square, squares, (target,), target)
    area = set(squares)
    inside = (unit for unit in field.units.values() if unit.square in area)
    caught = sorted(unit.id for unit in inside if can_catch(field, talent, side, user, unit))
    return Cast(talent, side, user, square, squares, tuple(caught), target)


def cast_of(field: BattleState, unit: Unit, action: UseTalent) -> Cast:
    talent, target = field.catalogue.talents[action.talent], action.target
    square = (action.square or unit.square) if target is None else field.units[target].square
    return cast_on(field, talent, unit.side, unit.id, square, area_of(field, talent, unit, square), target)
