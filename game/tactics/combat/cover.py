"""Cover: what lies between a shooter and a target, and the bystanders whom a miss may hit."""

from functools import lru_cache
from typing import NamedTuple

from game.grid.geometry import STEPS, Square
from game.grid.lines import line_crosses
from game.grid.tiles import HARD_COVER, SOFT_COVER, Tile
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.rules.rolls import Circumstance
from game.tactics.combat.modifiers import presses
from game.tactics.line_of_sight import Sightline, occupied_squares, sightlines
from game.tactics.status import in_melee_with

_LEAN = Circumstance("hard-cover", "corner")
_WRECK = Circumstance("hard-cover", "wreck")
_BRUSH, _STRAW = Circumstance("soft-cover", "brush"), Circumstance("soft-cover", "straw")
_SMOKE = Circumstance("soft-cover", "smoke")


class LineOfFire(NamedTuple):
    line: Sightline
    cover: Circumstance | None


def best_line_of_fire(field: BattleState, shooter: Unit, target: Figure) -> LineOfFire | None:
    """The line that gives the target least cover; None if there is no line."""
    best = None
    for line in sightlines(field, shooter, target):
        cover = cover_on(field, line)
        if cover is None:
            return LineOfFire(line, None)
        if best is None or (cover.factor == "soft-cover" and best.cover and best.cover.factor == "hard-cover"):
            best = LineOfFire(line, cover)
    return best


@lru_cache(maxsize=8192)
def _beside_target(dx: int, dy: int) -> tuple[Square, ...]:
    """The neighbours of a target that the line to a shooter at this offset touches."""
    return tuple(square for square in STEPS if line_crosses((0, 0), (dx, dy), square, at_a_corner=True))


def cover_on(field: BattleState, line: Sightline) -> Circumstance | None:
    if line.to_lean:
        return _LEAN
    terrain, (x, y) = field.terrain, line.end
    for dx, dy in _beside_target(line.start[0] - x, line.start[1] - y):
        square = x + dx, y + dy
        if terrain[square] in HARD_COVER:
            return Circumstance("hard-cover", "behind-tile", name=terrain[square].id)
        for vehicle in field.vehicles.values():
            if vehicle.wrecked and square in vehicle.squares:
                return _WRECK
    if terrain[line.end] in SOFT_COVER:
        return _BRUSH if terrain[line.end] is Tile.BRUSH else _STRAW
    smoke = field.clouds.get("smoke")
    if smoke and (terrain.has(smoke, line.end) or terrain.count_on_line(smoke, line.start, line.end)):
        return _SMOKE
    return None


class Bystanders(NamedTuple):
    """The units about a shot that the shooter's side can see."""

    crowd: tuple[int, ...]
    """Whom a miss may hit; empty unless the target is in a crowd."""
    pressing: int
    """Enemies next to the shooter."""
    foes: tuple[int, ...]
    """Those in melee with the shooter."""


def find_bystanders(
    field: BattleState, shooter: Unit, target: Figure, line: Sightline, spared: tuple[int, ...] = ()
) -> Bystanders:
    """`spared` are the other targets of a burst, who make no crowd."""
    sx, sy = shooter.position.square
    squares = occupied_squares(field, target)
    (left, top), (right, bottom) = squares[0], squares[-1]
    beside, between, foes, pressing, brawling = [], [], [], 0, False
    xs, ys = zip((sx, sy), line.start, line.end, (left, top), (right, bottom), strict=True)
    west, east, north, south = min(xs) - 1, max(xs) + 1, min(ys) - 1, max(ys) + 1
    for unit in field.units_known_to(shooter.sheet.side).values():
        x, y = unit.position.square
        if not (west <= x <= east and north <= y <= south) or unit.id == shooter.id or not unit.on_foot:
            continue
        next_to_shooter = -1 <= x - sx <= 1 and -1 <= y - sy <= 1
        if next_to_shooter:
            pressing += presses(field, shooter, unit)
            if in_melee_with(field, shooter, unit):
                foes.append(unit.id)
        if unit.id == target.id or unit.id in spared:
            continue
        if left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1:
            beside.append(unit.id)
            brawling = brawling or (isinstance(target, Unit) and in_melee_with(field, target, unit))
        elif not next_to_shooter and line_crosses(line.start, line.end, (x, y)):
            between.append(unit.id)
    crowded = brawling or between or len(beside) >= field.numbers.shooting.crowd
    return Bystanders(tuple(sorted(beside + between)) if crowded else (), pressing, tuple(foes))
