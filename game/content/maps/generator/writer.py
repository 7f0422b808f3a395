"""Map generation: draws a map, checks that it is playable, and writes it as TOML."""

from collections.abc import Callable
from contextlib import suppress

import tomlkit

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.names import canonical, quoted
from game.content.library import stock_catalogue
from game.content.maps.generator.builder import Box, MapBuilder, MapLayout, SeededRandom
from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.contests import contest_tables
from game.content.maps.generator.missions import MISSIONS, mission_tables
from game.content.maps.generator.placement import NoRoomError, Site
from game.content.maps.generator.ship import draw_ship
from game.content.maps.generator.town import draw_town
from game.content.maps.generator.wilderness import draw_wilderness
from game.content.vocabulary import MAX_MAP_SIZE, MAX_SIDES
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, OPAQUE, STANDABLE, WALKABLE, Tile

_DRAW: dict[str, Callable[[MapBuilder], MapLayout]] = {
    "town": draw_town,
    "wilderness": draw_wilderness,
    "ship": draw_ship,
}
KINDS = tuple(_DRAW)
GOALS = (*CONFIG.contests, *MISSIONS)
SIDE_COUNTS = range(2, MAX_SIDES + 1)
MIN_SIZE = (24, 16)
"""Either way round."""
_MAX_ATTEMPTS = 100
_DAYLIGHT_ATTEMPTS = 6
"""If the forces can be hidden on none of so many grounds, darkness hides them."""


def generate(kind: str, seed: int, width: int, height: int, *, goal: str = "zone", sides: int = 2) -> str:
    """A map file's text, the same for the same arguments. Raises ContentError for one that is unknown or unfit."""
    kind, goal = _check_request(kind, width, height), _check_goal(goal, sides)
    place = mission_tables if goal in MISSIONS else contest_tables
    chance = SeededRandom(f"{kind} {seed:x}")
    misfits = 0
    # A tall map is a wide one on its side. Now and then chance walls a start in, and it is drawn afresh.
    for _ in range(_MAX_ATTEMPTS):
        sketch = MapBuilder(max(width, height), min(width, height), chance)
        plan = _DRAW[kind](sketch)
        if camp := _choose_start(sketch, plan):
            with suppress(NoRoomError):
                site = Site(sketch, plan, camp, tall=height > width, night=misfits >= _DAYLIGHT_ATTEMPTS)
                return _map_text(site, place(site, goal, sides))
            misfits += 1
    raise ContentError(Fault("", "seed", f"this seed gives no {kind} map of this size; try another, or a larger size"))


def _check_request(kind: str, width: int, height: int) -> str:
    if canonical(kind) not in _DRAW:
        hint = did_you_mean(kind, KINDS) or f"; the kinds are {', '.join(KINDS)}"
        raise ContentError(Fault("", "kind", f"unknown kind of map {quoted(kind)}{hint}"))
    size = f"{quoted(width)}x{quoted(height)}"
    if max(width, height) > MAX_MAP_SIZE:
        raise ContentError(Fault("", "size", f"{size} is too large; the limit is {MAX_MAP_SIZE} each way"))
    long, short = MIN_SIZE
    if max(width, height) < long or min(width, height) < short:
        cause = f"{size} is too small for two hidden starts and a zone; the least is {long}x{short}, or {short}x{long}"
        raise ContentError(Fault("", "size", cause))
    return canonical(kind)


def _check_goal(goal: str, sides: int) -> str:
    if canonical(goal) not in GOALS:
        hint = did_you_mean(goal, GOALS) or f"; the goals are {', '.join(GOALS)}"
        raise ContentError(Fault("", "goal", f"unknown goal {quoted(goal)}{hint}"))
    if sides not in SIDE_COUNTS:
        raise ContentError(Fault("", "sides", f"a map has from 2 to {MAX_SIDES} sides, not {quoted(sides)}"))
    return canonical(goal)


def _choose_start(sketch: MapBuilder, plan: MapLayout) -> Box | None:
    """Fills what cannot be walked to, and finds a start that is joined to the zone and hidden from its opposite."""
    terrain = Terrain(sketch.rows())
    zone = terrain.region(plan.zone.squares()) & terrain.where(STANDABLE)
    walkable = terrain.where(WALKABLE)
    joined = terrain.flood(zone & -zone, walkable)
    if zone & ~joined or walkable & ~joined & terrain.where(frozenset({Tile.FLOOR})):
        return None
    for pocket in terrain.squares(walkable & ~joined):
        sketch.paint([pocket], Tile.WALL)
    terrain = Terrain(sketch.rows())
    footing = joined & terrain.where(CLEAR)
    free = (camp for camp in plan.camps if not terrain.region(camp.squares()) & ~footing)
    return next((camp for camp in free if _hidden(sketch, terrain, camp)), None)


def _hidden(sketch: MapBuilder, terrain: Terrain, camp: Box) -> bool:
    """Whether a start area is out of sight of its opposite, with a margin for units that lean or overflow it."""
    near = [square for square in camp.inset(-1).squares() if square in terrain and terrain[square] not in OPAQUE]
    return not any(terrain.clear_line(ours, sketch.opposite(theirs)) for ours in near for theirs in near)


def _map_text(site: Site, tables: Table) -> str:
    layout, rows = site.layout, enumerate(site.terrain.rows)
    marked = ["".join(site.marks.get((x, y), tile) for x, tile in enumerate(row)) for y, row in rows]
    turns = tables.pop("turn_limit", stock_catalogue().numbers.turn_limit + site.extra_turns)
    # Parsed from a literal, since tomlkit.string cannot put the first row on a line of its own.
    grid = tomlkit.value("\n".join(["'''", *marked, "'''"]))
    document = tomlkit.document()
    document.update(name=layout.title, briefing=tables.pop("briefing"), theme=layout.theme, turn_limit=turns)
    if site.visibility:
        document.update(weather="night", visibility=site.visibility)
    document.add(tomlkit.nl()).update(grid=grid)
    for name, entries in tables.items():
        array = tomlkit.aot()
        for entry in entries:
            table = tomlkit.table()
            table.update({key: _inline(value) for key, value in entry.items()})
            array.append(table)
        document[name] = array
    return tomlkit.dumps(document)


def _inline(value: object) -> object:
    """Tables inside an entry are written in braces, and a list of several takes a line for each."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list) and isinstance(value[0], dict):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1)
    return value
