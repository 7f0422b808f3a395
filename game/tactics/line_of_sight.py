"""Line of sight and field of view, with leaning, smoke, darkness, lamps and the map's visibility."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.grid.geometry import Region, Square, footprint, metres_squared
from game.grid.terrain import Terrain
from game.grid.tiles import OPAQUE, Tile
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.model.view import View

_last_seen: deque[tuple[tuple[object, ...], Region]] = deque(maxlen=2)


class Sightline(NamedTuple):
    start: Square
    end: Square
    to_lean: bool = False
    """The target shows only by its own lean."""


def occupied_squares(field: BattleState, figure: Figure) -> tuple[Square, ...]:
    """The squares from which a figure sees and at which it is seen. Crew share their vehicle's."""
    if isinstance(figure, Vehicle):
        return figure.squares
    if figure.aboard and figure.aboard.vehicle in field.vehicles:
        return footprint(figure.position.square, field.vehicles[figure.aboard.vehicle].chassis.size)
    return (figure.position.square,)


def lean_squares(field: BattleState, figure: Figure) -> tuple[Square, ...]:
    position = figure.position
    if position.moving or position.prone or isinstance(figure, Vehicle) or not figure.on_foot:
        return ()
    return field.terrain.leans(position.square)


def distance_squared(field: BattleState, a: Figure, b: Figure) -> int:
    """The squared metres between the nearest squares of two figures."""
    starts, ends = occupied_squares(field, a), occupied_squares(field, b)
    if len(starts) == len(ends) == 1:
        return metres_squared(starts[0], ends[0])
    return min(metres_squared(start, end) for start in starts for end in ends)


def has_tool(field: BattleState, unit: Unit, trait: str) -> bool:
    tools = field.catalogue.tools
    return any(name in tools and getattr(tools[name], trait) for name, _ in unit.kit.items)


def _optics(field: BattleState, unit: Unit) -> int:
    return field.numbers.sighting.optics_factor if has_tool(field, unit, "optics") else 1


def sight_range(field: BattleState, unit: Unit, start: Square) -> int | None:
    """How many metres a unit sees from a square, with its optics and its height; None in clear air."""
    if not field.map.visibility:
        return None
    percent = field.numbers.sighting.high_ground_percent if field.terrain[start] is Tile.HIGH_GROUND else 100
    return field.map.visibility * _optics(field, unit) * percent // 100


def is_hazy(field: BattleState) -> bool:
    """Whether anything but the terrain can hide a square."""
    return bool(field.map.visibility) or "smoke" in field.clouds or "darkness" in field.clouds


def _too_far(field: BattleState, observer: Unit, start: Square, square: Square) -> bool:
    if field.in_cloud("darkness", square):
        return metres_squared(start, square) > (field.numbers.sighting.darkness * _optics(field, observer)) ** 2
    limit = sight_range(field, observer, start)
    return limit is not None and metres_squared(start, square) > limit**2 and not field.terrain.has(field.lit, square)


def _open(field: BattleState, start: Square, end: Square) -> bool:
    if not field.terrain.clear_line(start, end):
        return False
    smoke = field.clouds.get("smoke")
    return not smoke or field.terrain.count_on_line(smoke, start, end) < field.numbers.sighting.smoke_squares


def sightlines(field: BattleState, observer: Unit, target: Figure) -> Iterator[Sightline]:
    """Every open line from one to the other, the direct ones first."""
    outs, target_outs = lean_squares(field, observer), lean_squares(field, target)
    dim = field.map.visibility or "darkness" in field.clouds
    for start in occupied_squares(field, observer):
        for end in occupied_squares(field, target):
            if dim and _too_far(field, observer, start, end):
                continue
            if _open(field, start, end):
                yield Sightline(start, end)
            for out in outs:
                if _open(field, out, end):
                    yield Sightline(out, end)
            for out in target_outs:
                if _open(field, start, out):
                    yield Sightline(start, out, True)


def sees(field: BattleState, observer: Unit, target: Figure) -> bool:
    return next(sightlines(field, observer, target), None) is not None


def line_to_square(field: BattleState, observer: Unit, square: Square) -> Square | None:
    """The square from which a unit sees another: its own, or one that it leans to."""
    if square not in field.terrain:
        return None
    for start in occupied_squares(field, observer):
        if not _too_far(field, observer, start, square):
            for eye in (start, *lean_squares(field, observer)):
                if _open(field, eye, square):
                    return eye
    return None


def field_of_view(field: BattleState, unit: Unit) -> Region:
    """All the squares that a unit sees."""
    terrain, seen = field.terrain, 0
    for start in occupied_squares(field, unit):
        region = _view_through_smoke(field, start)
        for eye in lean_squares(field, unit):
            region |= _view_through_smoke(field, eye)
        dark = field.clouds.get("darkness", 0)
        if limit := sight_range(field, unit, start):
            region &= dark | field.lit | terrain.disc(start, limit)
        if dark:
            region &= ~dark | terrain.disc(start, field.numbers.sighting.darkness * _optics(field, unit))
        seen |= region
    return seen


@lru_cache(maxsize=256)
def _leaning_into(terrain: Terrain, region: Region) -> Region:
    corners = terrain.squares(terrain.grow(region) & ~region & terrain.grow(terrain.where(OPAQUE)))
    return terrain.region(each for each in corners if any(terrain.has(region, out) for out in terrain.leans(each)))


def seen_from(field: BattleState, observer: Unit, target: Figure) -> Region:
    """The squares from which the observer, standing there, would see the target."""
    terrain, found = field.terrain, 0
    for end in occupied_squares(field, target):
        region = _view_through_smoke(field, end)
        region |= _leaning_into(terrain, region) if observer.on_foot else 0
        for out in lean_squares(field, target):
            region |= _view_through_smoke(field, out)
        if field.in_cloud("darkness", end):
            region &= terrain.disc(end, field.numbers.sighting.darkness * _optics(field, observer))
        elif field.map.visibility and not terrain.has(field.lit, end):
            high = terrain.where(frozenset({Tile.HIGH_GROUND}))
            for ground in filter(None, (region & high, region & ~high)):
                limit = sight_range(field, observer, next(terrain.squares(ground)))
                region &= ~ground | terrain.disc(end, limit or 0)
        found |= region
    return found


def _view_through_smoke(field: BattleState, eye: Square) -> Region:
    if smoke := field.clouds.get("smoke"):
        return field.terrain.view_through(eye, smoke, field.numbers.sighting.smoke_squares)
    return field.terrain.view(eye)


def field_of_fire(field: BattleState, unit: Unit) -> Region:
    """All that a unit sees in front of it."""
    return field_of_view(field, unit) & field.terrain.ahead(unit.square, unit.position.facing)


def side_field_of_view(view: View) -> Region:
    """The squares that the view's side and its allies see now; every square for the referee, or at an open table."""
    if view.side is None or view.map.open_table:
        return view.terrain.everywhere
    # A preview asks many times of the same view. Comparing snapshots is quick, where hashing them is not.
    eyes = view.allied_units
    facts = view.map, view.catalogue, view.terrain, view.clouds.copy(), eyes, view.vehicles.copy()
    for known, seen in tuple(_last_seen):
        if known[0] is view.map and known[1] is view.catalogue and known == facts:
            return seen
    seen = 0
    for unit in eyes:
        if unit.keeps_watch:
            seen |= field_of_view(view, unit)
    _last_seen.appendleft((facts, seen))
    return seen
