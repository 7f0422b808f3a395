"""Building generation: rooms, doors and houses."""

from collections.abc import Sequence

from game.content.maps.generator.builder import Box, MapBuilder
from game.grid.geometry import Square, neighbours
from game.grid.tiles import Tile

_OPENINGS = (Tile.DOOR, Tile.OPEN_DOOR, Tile.WINDOW)


def draw_rooms(sketch: MapBuilder, rooms: Sequence[Box]) -> None:
    """Draws walls and floors. A room's box includes its walls, which it shares with its neighbours."""
    for room in rooms:
        sketch.paint(room.squares(), Tile.WALL)
    for room in rooms:
        sketch.paint(room.inset(1).squares(), Tile.FLOOR)


def add_doors(sketch: MapBuilder, rooms: Sequence[Box], loops: int, open_doors: int, thoroughfare: int = 0) -> None:
    """Doors enough to reach every room, and in `loops` percent of the other walls, to give ways round.

    So many of the first rooms make a `thoroughfare`: these always have a door to each other.
    """
    owners: dict[Square, int] = {}
    walls: dict[tuple[int, int], list[Square]] = {}
    for index, room in enumerate(rooms):
        for square in (square for side in room.sides() for square in side):
            if owners.setdefault(square, index) != index:
                walls.setdefault((owners[square], index), []).append(square)
    suite = list(range(len(rooms)))
    for (first, second), wall in sketch.chance.shuffled(walls.items()):
        if second < thoroughfare or suite[first] != suite[second] or sketch.chance.percent(loops):
            door = Tile.OPEN_DOOR if sketch.chance.percent(open_doors) else Tile.DOOR
            sketch.paint([sketch.chance.pick(wall[1:-1] or wall)], door)
            suite = [suite[first] if member == suite[second] else member for member in suite]


def furnish(sketch: MapBuilder, room: Box) -> None:
    """Places tables and crates, clear of the walls and so of the doors."""
    middle = room.inset(2)
    if min(middle.width, middle.height) >= 1 and max(middle.width, middle.height) >= 2:
        for _ in range(1 + middle.width * middle.height // 16):
            if sketch.chance.percent(75):
                sketch.barricade(middle, over=[Tile.FLOOR])


def draw_house(sketch: MapBuilder, box: Box) -> None:
    chance = sketch.chance
    rooms = box.divided(chance, least=4, most=8, gap=-1)
    draw_rooms(sketch, rooms)
    add_doors(sketch, rooms, loops=40, open_doors=60)
    for number, side in enumerate(chance.shuffled(box.sides())):
        gaps = chance.shuffled(square for square in side if _opens_on_floor(sketch, square))
        doors = [Tile.DOOR] if number < 2 or chance.percent(25) else []
        wanted = doors + [Tile.WINDOW] * (1 + len(side) // 6)
        for square in gaps:
            if wanted and not any(sketch[near] in _OPENINGS for near in neighbours(square) if near in side):
                sketch.paint([square], wanted.pop(0))
    for room in rooms:
        furnish(sketch, room)


def draw_ruin(sketch: MapBuilder, box: Box) -> None:
    """Draws a house with one corner blown in."""
    draw_house(sketch, box)
    x, y = sketch.chance.pick((box.left, box.right)), sketch.chance.pick((box.top, box.bottom))
    reach_x, reach_y = box.width // 2, box.height // 2
    crater = set(sketch.blob(Box(x - reach_x, y - reach_y, x + reach_x, y + reach_y)))
    for square in box.squares():
        if square in crater:
            fallen = sketch[square] is not Tile.FLOOR or sketch.chance.percent(40)
            sketch.paint([square], Tile.RUBBLE if fallen else Tile.FLOOR)
    sketch.paint(box.squares(), Tile.BROKEN_WINDOW, over=[Tile.WINDOW])


def _opens_on_floor(sketch: MapBuilder, square: Square) -> bool:
    x, y = square
    return Tile.FLOOR in (sketch[x - 1, y], sketch[x + 1, y], sketch[x, y - 1], sketch[x, y + 1])
