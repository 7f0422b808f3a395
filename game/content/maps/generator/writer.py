"""Map generation: draws a map, checks that it is playable, and writes it as TOML."""

from collections.abc import Callable

import tomlkit

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.names import canonical, quoted
from game.content.library import stock_catalogue
from game.content.maps.generator.builder import Box, MapBuilder, MapLayout, SeededRandom
from game.content.maps.generator.ship import draw_ship
from game.content.maps.generator.town import draw_town
from game.content.maps.generator.wilderness import draw_wilderness
from game.content.vocabulary import MAX_MAP_SIZE
from game.grid.terrain import Terrain
from game.grid.tiles import CLEAR, OPAQUE, STANDABLE, WALKABLE, Tile

_DRAW: dict[str, Callable[[MapBuilder], MapLayout]] = {
    "town": draw_town,
    "wilderness": draw_wilderness,
    "ship": draw_ship,
}
KINDS = tuple(_DRAW)
MIN_SIZE = (24, 16)
"""Either way round."""
_MAX_ATTEMPTS = 100
_DEFAULT_LENGTH = 48
_SQUARES_A_TURN = 10
"""How fast squads close on a longer map, which gets as many more turns."""


def generate(kind: str, seed: int, width: int, height: int) -> str:
    """A map file's text, the same for the same arguments. Raises ContentError for an unknown kind or unfit size."""
    kind = _check_request(kind, width, height)
    chance = SeededRandom(f"{kind} {seed:x}")
    # A tall map is a wide one on its side. Now and then chance walls a start in, and it is drawn afresh.
    for _ in range(_MAX_ATTEMPTS):
        sketch = MapBuilder(max(width, height), min(width, height), chance)
        plan = _DRAW[kind](sketch)
        if camp := _choose_start(sketch, plan):
            return _map_text(sketch, plan, camp, tall=height > width)
    raise ContentError(Fault("", "seed", f"this seed gives no {kind} map of this size; try another"))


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


def _map_text(sketch: MapBuilder, plan: MapLayout, camp: Box, tall: bool) -> str:
    marks = [list(row) for row in sketch.rows()]
    for x, y in camp.squares():
        marks[y][x], marks[-1 - y][-1 - x] = "1", "2"
    left, top, right, bottom = plan.zone
    if tall:
        marks = [list(column) for column in zip(*marks, strict=True)]
        left, top, right, bottom = top, left, bottom, right
    turns = stock_catalogue().numbers.turn_limit + max(0, sketch.width - _DEFAULT_LENGTH) // _SQUARES_A_TURN
    # Parsed from a literal, since tomlkit.string cannot put the first row on a line of its own.
    grid = tomlkit.value("\n".join(["'''", *map("".join, marks), "'''"]))
    area = tomlkit.inline_table().add("from", [left, top]).add("to", [right, bottom])
    document = tomlkit.document()
    document.update(name=plan.title, briefing=plan.briefing, theme=plan.theme, turn_limit=turns)
    document.add(tomlkit.nl()).update(grid=grid, goals=[{"kind": "zone", "title": plan.goal, "area": area}])
    return tomlkit.dumps(document)
