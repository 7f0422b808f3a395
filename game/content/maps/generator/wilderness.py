"""Wilderness generator: a central hill, crags, thickets, field walls, a track, and often a river with fords."""

from game.content.maps.generator.builder import Box, MapBuilder, MapLayout, start_areas
from game.content.maps.generator.buildings import draw_house, draw_ruin
from game.grid.tiles import Tile

_FIRST_NAMES = ("Adder", "Bracken", "Crow", "Flint", "Gorse", "Heron", "Lantern", "Thorn", "Wolf")
_LAST_NAMES = ("Barrow", "Fell", "Hill", "Knoll", "Rise", "Tor")
_OPEN = (Tile.GROUND,)
_CAMP_WIDTH = 4


def draw_wilderness(sketch: MapBuilder) -> MapLayout:
    chance = sketch.chance
    zone = sketch.central(min(4, sketch.width // 8), min(3, sketch.height // 6))
    if chance.percent(60):
        _river(sketch, zone)
    _track(sketch, zone)
    _summit(sketch, zone)
    camp = _sheltered_camp(sketch)
    country = Box(_CAMP_WIDTH, 0, sketch.width // 2 - 1, sketch.height - 1)
    features = (_crag, _thicket, _crag, _knoll, _field_wall, _thicket, _hut, _crag, _pond, _field_wall)
    patches = [patch for patch in country.divided(chance, least=4, most=8, gap=1) if not patch.overlaps(zone.inset(-1))]
    # Dealt in turn from a shuffled pack, so that even a small map gets some of everything.
    for number, patch in enumerate(chance.shuffled(patches)):
        features[number % len(features)](sketch, patch)
    for top in range(0, sketch.height, 8):
        _thicket(sketch, sketch.somewhere(Box(-2, top, 2, top + 7), 4, 4))
    return MapLayout(
        title=f"{chance.pick(_FIRST_NAMES)} {chance.pick(_LAST_NAMES)}",
        briefing="The hill in the middle overlooks the whole country, and is overlooked by it. Work up to it from "
        "crag to thicket; the side with more troopers on top scores each turn.",
        goal="Hold the hill",
        theme=chance.pick(("wilderness", "wilderness", "wilderness", "desert", "snow")),
        place="hill",
        zone=zone,
        camps=[camp],
    )


def _river(sketch: MapBuilder, zone: Box) -> None:
    """It runs from the foot of the hill to the edge, with a ford every so often."""
    chance, x, drift = sketch.chance, sketch.width // 2 - 1, 0
    ford = chance.between(4, 6)
    for distance, y in enumerate(range(zone.top - 2, -1, -1)):
        if distance % 3 == 0:
            drift = chance.pick((-1, -1, 0, 1))
        x = max(_CAMP_WIDTH + 3, min(x + drift if distance % 3 else x, sketch.width - _CAMP_WIDTH - 6))
        shallow = distance % 11 in (ford, ford + 1)
        sketch.paint(Box(x, y, x + 2, y).squares(), Tile.RUBBLE if shallow else Tile.WATER)
        if not shallow and chance.percent(45):
            sketch.paint([(chance.pick((x - 1, x + 3)), y)], Tile.BRUSH)


def _track(sketch: MapBuilder, zone: Box) -> None:
    y, drift = zone.middle[1], 0
    for distance, x in enumerate(range(zone.left, -1, -1)):
        if distance % 6 == 0:
            drift = sketch.chance.pick((-1, 1, 1, 0))
        before, y = y, max(1, min(y + drift * (distance % 2), sketch.height - 3))
        sketch.paint(Box(x, min(y, before), x, max(y, before) + 1).squares(), Tile.ROAD)


def _summit(sketch: MapBuilder, zone: Box) -> None:
    sketch.paint([*sketch.blob(zone.inset(-1)), *zone.squares()], Tile.HIGH_GROUND)
    sketch.paint(sketch.central(1, 1).squares()[:: sketch.chance.pick((1, 3))], Tile.WALL)
    sketch.paint([(zone.left, zone.top), (zone.left + 1, zone.top), (zone.left, zone.top + 1)], Tile.LOW_COVER)
    sketch.paint([(zone.left + 1, zone.bottom), (zone.left + 2, zone.bottom)], Tile.LOW_COVER)


def _sheltered_camp(sketch: MapBuilder) -> Box:
    """Open country may have no hidden place of its own, so the start gets a crag, off the track if it can be."""

    def crag(camp: Box) -> Box:
        return Box(_CAMP_WIDTH, camp.top - 2, _CAMP_WIDTH + 1, camp.bottom + 2)

    camps = sketch.chance.shuffled(start_areas(Box(1, sketch.height // 6, 2, sketch.height * 5 // 6)))
    camp = min(camps, key=lambda camp: sum(sketch[square] not in _OPEN for square in crag(camp).squares()))
    sketch.paint(crag(camp).squares(), Tile.WALL)
    shoulder = crag(camp)._replace(left=_CAMP_WIDTH + 2, right=_CAMP_WIDTH + 2)
    sketch.paint(sketch.somewhere(shoulder, 1, 4).squares(), Tile.WALL, _OPEN)
    return camp


def _untouched(sketch: MapBuilder, patch: Box) -> bool:
    return all(sketch[square] in _OPEN for square in patch.squares())


def _crag(sketch: MapBuilder, patch: Box) -> None:
    for width, height in ((sketch.chance.between(4, 6), 3), (3, sketch.chance.between(4, 6))):
        sketch.paint(sketch.blob(sketch.somewhere(patch, width, height)), Tile.WALL, _OPEN)
    sketch.paint(sketch.blob(sketch.somewhere(patch, 5, 4)), Tile.RUBBLE, _OPEN)


def _thicket(sketch: MapBuilder, patch: Box) -> None:
    for _ in range(2):
        sketch.paint(sketch.blob(sketch.somewhere(patch, 5, sketch.chance.between(3, 5))), Tile.BRUSH, _OPEN)


def _knoll(sketch: MapBuilder, patch: Box) -> None:
    if not _untouched(sketch, patch):
        _field_wall(sketch, patch)
        return
    sketch.paint(sketch.blob(patch), Tile.HIGH_GROUND)
    sketch.barricade(patch.inset(1), over=[Tile.HIGH_GROUND])


def _field_wall(sketch: MapBuilder, patch: Box) -> None:
    sides = patch.sides()
    corner = sketch.chance.pick(sides[:2]) + sketch.chance.pick(sides[2:])
    gate = sketch.chance.pick(corner)
    sketch.paint([square for square in corner if square != gate], Tile.LOW_COVER, _OPEN)


def _pond(sketch: MapBuilder, patch: Box) -> None:
    sketch.paint(sketch.blob(sketch.somewhere(patch, 6, 5)), Tile.WATER, _OPEN)
    sketch.paint([square for square in sketch.blob(patch) if sketch.chance.percent(50)], Tile.BRUSH, _OPEN)


def _hut(sketch: MapBuilder, patch: Box) -> None:
    walls = sketch.somewhere(patch, 6, 5)
    if _untouched(sketch, walls):
        sketch.chance.pick((draw_house, draw_ruin))(sketch, walls)
    else:
        _thicket(sketch, patch)
