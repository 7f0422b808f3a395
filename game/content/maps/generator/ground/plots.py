"""Paints a plot: its hull, water, roads and hedges, stretched to the map or repeated over a large one."""

from dataclasses import dataclass
from itertools import pairwise, product

from game.content.maps.box import Box
from game.content.maps.generator.config import PLOTS, Brush, Plot, Point
from game.content.maps.generator.ground.canvas import Canvas
from game.content.maps.generator.seeded_random import SeededRandom
from game.grid.geometry import Region, Square, steps_apart
from game.grid.tiles import WALKABLE, Tile

_REPEAT = (44, 30)
"""A plot is repeated as often as this length and breadth fit into the map."""
_BEND = 7
"""The longest straight stretch of a path that wobbles."""
_WARP = 7
_NARROWEST = 12
"""A hull narrows no further, or a small ship would have no room for its goal."""


@dataclass(frozen=True)
class Frame:
    """Turns a plot's percentages into the squares of a box. The plot's length lies along the map's."""

    box: Box
    tall: bool
    flips: tuple[bool, bool]
    middle: Point = (50, 50)
    """Where the plot's own middle goes. What lies either side is stretched to suit, so straight roads stay straight."""

    def square(self, point: Point) -> Square:
        along, across = (
            100 - share if flip else share
            for value, middle, flip in zip(point, self.middle, self.flips, strict=True)
            for share in [value * middle // 50 if value < 50 else 100 - (100 - value) * (100 - middle) // 50]
        )
        x, y = (across, along) if self.tall else (along, across)
        return self.box.left + x * (self.box.width - 1) // 100, self.box.top + y * (self.box.height - 1) // 100


def random_frame(canvas: Canvas, chance: SeededRandom) -> Frame:
    warp = 0 if canvas.mirrored else _WARP
    middle = chance.between(50 - warp, 50 + warp), chance.between(50 - warp, 50 + warp)
    flips = not canvas.mirrored and chance.percent(50), chance.percent(50)
    return Frame(Box(0, 0, canvas.width - 1, canvas.height - 1), canvas.height > canvas.width, flips, middle)


def paint_plot(canvas: Canvas, plot: Plot, frame: Frame, chance: SeededRandom) -> None:
    if plot.hull:
        _paint_hull(canvas, plot, frame)
    deck, repeats = canvas.free, _repeats(canvas, frame)
    for name, points in plot.paths:
        brush = PLOTS.brushes[name]
        # An even plot gives one of each pair of paths. A mirrored canvas paints the other by itself.
        halves = [points, [(100 - x, 100 - y) for x, y in points]][: 2 if plot.even and not canvas.mirrored else 1]
        lines = [_line([each.square(p) for p in half], brush.wobble, chance) for each in repeats for half in halves]
        _paint_path(canvas, brush, [at for line in lines for at in line], deck)


def _repeats(canvas: Canvas, frame: Frame) -> list[Frame]:
    """Neighbours are mirror images, so that their paths meet."""
    length, breadth = sorted((canvas.width, canvas.height), reverse=True)
    along, across = max(1, length // _REPEAT[0]), max(1, breadth // _REPEAT[1])
    if canvas.mirrored and (along - across) % 2:
        # Only then does half a turn bring each copy on to its like.
        along, across = (along - 1, across) if along > across else (along, across - 1)
    frames = []
    for i, j in product(range(along), range(across)):
        xs = i * (length - 1) // along, (i + 1) * (length - 1) // along
        ys = j * (breadth - 1) // across, (j + 1) * (breadth - 1) // across
        xs, ys = (ys, xs) if frame.tall else (xs, ys)
        flips = frame.flips[0] != bool(i % 2), frame.flips[1] != bool(j % 2)
        frames.append(Frame(Box(xs[0], ys[0], xs[1], ys[1]), frame.tall, flips, frame.middle))
    return frames


def _paint_hull(canvas: Canvas, plot: Plot, frame: Frame) -> None:
    inner, deck = Frame(frame.box.inset(2), frame.tall, frame.flips), 0
    least = min(100, 100 * _NARROWEST // min(inner.box.width, inner.box.height))
    for (start, share), (end, _) in pairwise((*plot.hull, (100, 0))):
        breadth = max(share, least)
        (x1, y1), (x2, y2) = inner.square((start, 50 - breadth // 2)), inner.square((end, 50 + breadth // 2))
        deck |= canvas.area(Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
    deck = canvas.both(deck)
    canvas.fill(canvas.squares(canvas.everywhere & ~deck), Tile.VOID)
    canvas.walls = canvas.grow(deck) & ~deck
    canvas.fill(canvas.squares(canvas.walls), Tile.HULL)
    canvas.free = canvas.land = deck


def _line(corners: list[Square], wobble: int, chance: SeededRandom) -> list[Square]:
    squares = []
    for a, b in pairwise(corners):
        pieces = max(1, steps_apart(a, b) // _BEND) if wobble else 1
        bends = [_between(a, b, piece, pieces) for piece in range(1, pieces)]
        bent = [(x + chance.between(-wobble, wobble), y + chance.between(-wobble, wobble)) for x, y in bends]
        for start, end in pairwise((a, *bent, b)):
            steps = max(1, steps_apart(start, end))
            squares += [_between(start, end, step, steps) for step in range(steps + 1)]
    return squares


def _between(a: Square, b: Square, step: int, steps: int) -> Square:
    x, y = (start + ((end - start) * 2 * step + steps) // (2 * steps) for start, end in zip(a, b, strict=True))
    return x, y


def _paint_path(canvas: Canvas, brush: Brush, line: list[Square], deck: Region) -> None:
    spread = range(-((brush.width - 1) // 2), brush.width // 2 + 1)
    region = canvas.region({(x + dx, y + dy) for x, y in line for dx in spread for dy in spread}) & deck
    squares = [at for at in canvas.squares(region) if not brush.over or canvas[at] in brush.over]
    crossing = brush.through_walls or brush.tile
    canvas.paint({at: crossing if canvas[at] in (Tile.WALL, Tile.DOOR) else brush.tile for at in squares})
    region = canvas.both(region)
    open_ground = brush.tile in WALKABLE
    canvas.free &= ~(region if open_ground or canvas.ship else canvas.grow(region))
    canvas.walls = canvas.walls & ~region if open_ground else canvas.walls | region
    if brush.road:
        canvas.roads |= region
