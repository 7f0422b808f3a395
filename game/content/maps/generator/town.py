"""Town generator: streets round a market square, with houses, gardens and yards between them."""

from game.content.maps.generator.builder import Box, MapBuilder, MapLayout, start_areas
from game.content.maps.generator.buildings import draw_house, draw_ruin
from game.grid.tiles import Tile

_FIRST_NAMES = ("Ash", "Bell", "Copper", "Fen", "Kiln", "Marl", "Salt", "Tallow", "Wick", "Yarrow")
_LAST_NAMES = ("bridge", "bury", "gate", "ham", "market", "stead", "ton", "worth")
_OUTSKIRTS = 4
_LEAST_HOUSE = 5


def draw_town(sketch: MapBuilder) -> MapLayout:
    chance = sketch.chance
    square = sketch.central(min(chance.between(4, 6), sketch.width // 7), min(4, sketch.height // 5))
    avenue = sketch.central(chance.between(1, 2), sketch.height // 2)
    top = chance.between(square.top, square.bottom - 2)
    high_street = Box(0, top, square.left, top + 2)
    for road in (square, avenue, high_street):
        sketch.paint(road.squares(), Tile.ROAD)
    for quarter in (
        Box(_OUTSKIRTS - 1, 0, avenue.left - 1, high_street.top - 1),
        Box(_OUTSKIRTS - 1, high_street.bottom + 1, avenue.left - 1, sketch.height - 1),
    ):
        _quarter(sketch, quarter, square)
    _market(sketch, square)
    for left in range(_OUTSKIRTS + 2, square.left - 3, 9):
        kerb = chance.pick((high_street.top, high_street.bottom))
        sketch.paint(sketch.somewhere(Box(left, kerb, left + 4, kerb), 2, 1).squares(), Tile.LOW_COVER)
    for top in range(0, sketch.height, 7):
        sketch.paint(sketch.blob(sketch.somewhere(Box(-1, top, 2, top + 5), 3, 3)), Tile.BRUSH, over=[Tile.GROUND])
    return MapLayout(
        title=chance.pick(_FIRST_NAMES) + chance.pick(_LAST_NAMES),
        briefing="Two patrols enter the town from opposite ends. The streets are quick and the houses are safe; "
        "the side with more troopers in the market square scores each turn.",
        goal="Hold the market square",
        place="market square",
        theme="town",
        zone=square,
        camps=chance.shuffled(start_areas(Box(1, sketch.height // 6, 2, sketch.height * 5 // 6))),
    )


def _quarter(sketch: MapBuilder, quarter: Box, square: Box) -> None:
    blocks = quarter.divided(sketch.chance, least=9, most=22, gap=2)
    sketch.paint(quarter.squares(), Tile.ROAD)
    for block in blocks:
        sketch.paint(block.squares(), Tile.GROUND)
    sketch.paint(square.squares(), Tile.ROAD)
    for block in blocks:
        for lot in block.inset(1).divided(sketch.chance, least=_LEAST_HOUSE, most=11, gap=2):
            _build_on(sketch, _clear_of(lot, square.inset(-1)))


def _clear_of(lot: Box, taken: Box) -> Box:
    """The largest part of a lot that is left."""
    if not lot.overlaps(taken):
        return lot
    parts = lot._replace(right=taken.left - 1), lot._replace(bottom=taken.top - 1), lot._replace(top=taken.bottom + 1)
    return max(parts, key=lambda part: min(part.width, part.height))


def _build_on(sketch: MapBuilder, lot: Box) -> None:
    narrowest = min(lot.width, lot.height)
    if narrowest >= _LEAST_HOUSE - 1 and max(lot.width, lot.height) >= _LEAST_HOUSE:
        sketch.chance.pick((draw_house,) * 7 + (draw_ruin, _garden, _yard))(sketch, lot)
    elif narrowest > 0:
        sketch.chance.pick((_garden, _yard))(sketch, lot)


def _garden(sketch: MapBuilder, lot: Box) -> None:
    for _ in range(1 + lot.width * lot.height // 20):
        sketch.paint(sketch.blob(sketch.somewhere(lot, 4, 3)), Tile.BRUSH)
    if min(lot.width, lot.height) > _LEAST_HOUSE:
        sketch.paint(sketch.blob(sketch.somewhere(lot.inset(1), 4, 3)), Tile.WATER)


def _yard(sketch: MapBuilder, lot: Box) -> None:
    for plot in lot.divided(sketch.chance, least=2, most=4, gap=1):
        sketch.barricade(plot, over=[Tile.GROUND])


def _market(sketch: MapBuilder, square: Box) -> None:
    sketch.paint(sketch.central(1, 1).squares(), sketch.chance.pick((Tile.WALL, Tile.WALL, Tile.WATER)))
    stalls = square.inset(1)
    left, top, right, bottom = stalls
    sketch.paint([(left, top), (left + 1, top), (left, top + 1)][: 1 + stalls.width // 3], Tile.LOW_COVER)
    if right - left > 4:
        sketch.paint([(left + sketch.chance.between(0, 1) + step, bottom) for step in (0, 1)], Tile.LOW_COVER)
