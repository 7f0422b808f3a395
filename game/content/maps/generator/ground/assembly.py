"""Assembles ground: a plot, the blocks that the goal needs, and then as many others as fit."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from game.content.maps.blocks import Block
from game.content.maps.box import Box, box_round
from game.content.maps.generator.config import Plot, Setting
from game.content.maps.generator.ground.canvas import FRONTS, Canvas, NoRoomError, Part
from game.content.maps.generator.ground.mending import mend
from game.content.maps.generator.ground.plots import Frame, paint_plot, random_frame
from game.content.maps.generator.seeded_random import SeededRandom
from game.grid.geometry import Direction, Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import Tile

Layout = Literal["duel", "melee", "raid", "siege"]
"""A zone between two starts; a zone alone; a start, a goal and a way out; a goal in the middle."""

_ARENA = (80, 56)
"""On a larger map, a mission keeps to this much of the middle."""
_NEAR = 6
"""How far a block may move from its place in the plot, to keep off the paths."""
_SMALL = 24
"""Blocks of fewer squares only fill the gaps."""
_SQUARES_A_SMALL_BLOCK = 130


class Ground(NamedTuple):
    terrain: Terrain
    parts: list[Part]
    arena: Box
    heart: Part
    """The block with the goal, or the zone."""
    start: Box | None
    exit: Square | None

    @property
    def target(self) -> Box:
        """The place of the goal, or else the zone."""
        return box_round(self.heart.marked("goal") or self.heart.marked("zone"))


def assemble(
    setting: Setting, blocks: Sequence[Block], size: tuple[int, int], layout: Layout, chance: SeededRandom
) -> Ground:
    """Raises NoRoomError."""
    canvas = Canvas(*size, mirrored=layout in ("duel", "melee"), ship=setting.ship)
    plot = chance.pick([plot for plot in setting.plots if plot.even or not canvas.mirrored])
    frame = random_frame(canvas, chance)
    paint_plot(canvas, plot, frame, chance)
    if not canvas.mirrored:
        long, short = reversed(_ARENA) if frame.tall else _ARENA
        x, y = max(0, canvas.width - long) // 2, max(0, canvas.height - short) // 2
        frame = replace(frame, box=Box(x, y, *canvas.opposite((x, y))))
    start = _add_start(canvas, _having(blocks, "start", chance), plot, frame) if layout in ("duel", "raid") else None
    if canvas.mirrored:
        heart = _add_centre(canvas, _having(blocks, "zone", chance), chance)
    else:
        where = frame.square(plot.goal) if layout == "raid" else frame.box.middle
        heart = _add_goal(canvas, _having(blocks, "goal", chance), where, chance)
    way_out = _add_clearing(canvas, frame.square(plot.exit)) if layout == "raid" else None
    others = [b for b in blocks if b.name != heart.block.name and not b.marked("start") and not b.marked("zone")]
    _fill(canvas, others, chance)
    return Ground(mend(canvas, heart, chance), canvas.parts, frame.box, heart, start, way_out)


def _having(blocks: Sequence[Block], mark: str, chance: SeededRandom) -> Block:
    if not (found := [block for block in blocks if block.marked(mark)]):
        raise NoRoomError
    block = chance.pick(found)
    return block.mirrored() if chance.percent(50) else block


@lru_cache(maxsize=512)
def _poses(block: Block) -> list[tuple[Block, Direction]]:
    """All eight ways that it can lie, each with its front."""
    return [(each.turned(turns), front) for each in (block, block.mirrored()) for turns, front in enumerate(FRONTS)]


def _nearest(canvas: Canvas, corners: Region, block: Block, middle: Square, most: int) -> Part | None:
    x, y = middle[0] - block.width // 2, middle[1] - block.height // 2
    reach = canvas.bit((min(max(x, 0), canvas.width - 1), min(max(y, 0), canvas.height - 1)))
    for _ in range(most + 1):
        if found := reach & corners:
            return Part(block, next(canvas.squares(found)))
        reach = canvas.grow(reach)
    return None


def _on_land(canvas: Canvas, block: Block, middle: Square, ground: Region, margin: int) -> Part:
    """Near its place, over the paths if need be, and over water only if there is no other room."""
    dry = canvas.land & ~canvas.terrain().where(frozenset({Tile.WATER}))
    for room, most in ((ground & dry, _NEAR // 2), (dry, 2 * _NEAR), (canvas.land, max(canvas.width, canvas.height))):
        corners = canvas.corners_for(room, block.width + 2 * margin, block.height + 2 * margin)
        if part := _nearest(canvas, corners << margin * (canvas.width + 1), block, middle, most):
            return part
    raise NoRoomError


def _add_start(canvas: Canvas, block: Block, plot: Plot, frame: Frame) -> Box:
    """Its front screens it from the rest of the map."""
    onward = ((Direction.SOUTH, Direction.NORTH) if frame.tall else (Direction.EAST, Direction.WEST))[frame.flips[0]]
    part = _on_land(canvas, block.turned(FRONTS.index(onward)), frame.square(plot.start), canvas.free, 0)
    canvas.force(part)
    return box_round(part.marked("start"))


def _add_centre(canvas: Canvas, block: Block, chance: SeededRandom) -> Part:
    """The upper half of the block, and its mirror image."""
    block = block.turned(chance.between(0, 1))
    part = Part(block, ((canvas.width - block.width) // 2, (canvas.height - block.height) // 2))
    tiles = block.tiles_at(part.corner)
    if canvas.region(tiles) & ~canvas.land or not all(at in canvas for at in tiles):
        raise NoRoomError
    canvas.force(part)
    canvas.paint({at: tile for at, tile in tiles.items() if at[::-1] <= canvas.opposite(at)[::-1]})
    return part


def _add_goal(canvas: Canvas, block: Block, middle: Square, chance: SeededRandom) -> Part:
    """With its front on a road, if there is room by one."""
    poses = chance.shuffled(_poses(block))
    rooms = (canvas.corners_for(canvas.free & canvas.land, each.width, each.height) for each, _ in poses)
    margins = (canvas.corners_for(canvas.land, each.width + 2, each.height + 2) for each, _ in poses)
    found = (
        _nearest(canvas, room & margin << canvas.width + 1 & canvas.fronting_road(*pose), pose[0], middle, _NEAR)
        for pose, room, margin in zip(poses, rooms, margins, strict=True)
    )
    part = next(filter(None, found), None) or _on_land(canvas, poses[0][0], middle, canvas.free, 1)
    canvas.force(part)
    return part


def _add_clearing(canvas: Canvas, middle: Square) -> Square:
    tile = canvas.floor if canvas.ship else "-"
    part = _on_land(canvas, Block("", "", "", "", (tile * 3,) * 3, ()), middle, canvas.free | canvas.roads, 0)
    canvas.force(part)
    return part.box.middle


def _fill(canvas: Canvas, blocks: Sequence[Block], chance: SeededRandom) -> None:
    """Deals the large blocks round and round, along the roads first, so that none comes twice before it must."""
    large = [block for block in blocks if block.width * block.height >= _SMALL]
    small = [block for block in blocks if block not in large]
    while large:
        placed = (block for block in chance.shuffled(large) if _add_anywhere(canvas, block, chance, packed=True))
        # A block that can hold a goal is a landmark, and comes only once.
        large = [block for block in placed if not block.marked("goal")]
    wanted = canvas.width * canvas.height // _SQUARES_A_SMALL_BLOCK
    while small and wanted > 0:
        small = [block for block in chance.shuffled(small) if _add_anywhere(canvas, block, chance, canvas.ship)]
        wanted -= len(small)


def _add_anywhere(canvas: Canvas, block: Block, chance: SeededRandom, packed: bool) -> bool:
    """If `packed`, into a corner of the room that there is, so that little is wasted."""
    poses, rooms = chance.shuffled(_poses(block)), {}
    for each, _ in poses:
        if each.width not in rooms:
            room = canvas.room_for(each)
            snug = room & ~(room << 1 & room >> 1) & ~(room << canvas.width & room >> canvas.width)
            rooms[each.width] = snug if packed else room
    for by_road in (True, False)[not packed :]:
        for each, front in poses:
            if corners := rooms[each.width] & (canvas.fronting_road(each, front) if by_road else -1):
                skipped = chance.between(0, corners.bit_length() - 1)
                rest = corners >> skipped
                y, x = divmod(skipped + (rest & -rest).bit_length() - 1, canvas.width)
                canvas.add(Part(each, (x, y)))
                return True
    return False
