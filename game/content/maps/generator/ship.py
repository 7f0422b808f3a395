"""Ship generator: an airlock at each end, a spine corridor between cabins, and a central hall."""

from game.content.maps.generator.builder import Box, MapBuilder, MapLayout, start_areas
from game.content.maps.generator.buildings import add_doors, draw_rooms, furnish
from game.grid.geometry import neighbours
from game.grid.tiles import Tile

_FIRST_NAMES = ("Distant", "Errant", "Idle", "Late", "Patient", "Quiet", "Second", "Stubborn")
_LAST_NAMES = ("Bargain", "Harvest", "Heron", "Lantern", "Meridian", "Promise", "Tern", "Venture")
_HALLS = ("cargo hall", "reactor hall", "hangar")


def draw_ship(sketch: MapBuilder) -> MapLayout:
    chance = sketch.chance
    everywhere = Box(0, 0, sketch.width - 1, sketch.height - 1)
    sketch.paint(everywhere.squares(), Tile.VOID)
    hall = sketch.central(min(chance.between(5, 7), sketch.width // 6), min(chance.between(5, 6), sketch.height // 4))
    airlock = sketch.central(0, 3)._replace(left=1, right=5)
    decks = _decks(sketch, airlock.right, hall.left)
    spine = [sketch.central(0, 2)._replace(left=deck.left, right=deck.right) for deck in decks]
    rooms = [airlock, hall, *spine]
    for deck, corridor in zip(decks, spine, strict=True):
        for flank in (deck._replace(bottom=corridor.top), deck._replace(top=corridor.bottom)):
            rooms += flank.divided(chance, least=4, most=chance.pick((7, 8, 11)), gap=-1)
    # The cabins along the hall's north wall become those along its south wall too.
    above = Box(hall.left, max(1, decks[-1].top + chance.pick((-1, 0, 2, 4))), hall.right, hall.top)
    rooms += above.divided(chance, least=4, most=8, gap=-1) if above.height >= 4 else []
    draw_rooms(sketch, rooms)
    add_doors(sketch, rooms, loops=60, open_doors=15, thoroughfare=2 + len(spine))
    for room in rooms[2 + len(spine) :]:
        furnish(sketch, room)
    _fit_hall(sketch, hall)
    walls = [square for square in everywhere.squares() if sketch[square] is Tile.WALL]
    sketch.paint([wall for wall in walls if any(sketch[near] is Tile.VOID for near in neighbours(wall))], Tile.HULL)
    hall_name = chance.pick(_HALLS)
    return MapLayout(
        title=f"The {chance.pick(_FIRST_NAMES)} {chance.pick(_LAST_NAMES)}",
        briefing=f"Two boarding parties, two airlocks, one prize. The side with more troopers in the {hall_name} "
        "scores each turn. Stray shots can hole the hull, and only shut doors hold the air.",
        goal=f"Hold the {hall_name}",
        place=hall_name,
        theme="ship",
        zone=hall.inset(1),
        camps=start_areas(airlock.inset(1)),
    )


def _decks(sketch: MapBuilder, left: int, right: int) -> list[Box]:
    """The sections between bulkheads, broadest in the middle of some ships and at the ends of others."""
    lengths = Box(left, 0, right, 0).divided(sketch.chance, least=5, most=10, gap=-1)
    broadest = sketch.height // 2 - 1
    decks = []
    ranks = range(1, len(lengths) + 1)
    for number, length in zip(ranks if sketch.chance.percent(60) else ranks[::-1], lengths, strict=True):
        half = broadest * (number + len(lengths)) // (2 * len(lengths)) - sketch.chance.between(0, 1 + broadest // 10)
        decks.append(sketch.central(0, max(half, 5))._replace(left=length.left, right=length.right))
    return decks


def _fit_hall(sketch: MapBuilder, hall: Box) -> None:
    floor = hall.inset(2)
    if floor.width > 4:
        sketch.paint(sketch.central(1, 1).squares(), Tile.WALL)
    for bay in floor._replace(right=floor.middle[0] - 1).divided(sketch.chance, least=2, most=4, gap=1):
        sketch.barricade(bay, over=[Tile.FLOOR])
