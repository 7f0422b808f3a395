"""Reads a Tiled map's layers, tilesets and templates into its painted tiles and placed objects."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pytiled_parser import Properties, Tileset
from pytiled_parser.tiled_object import Tile as TileObject
from pytiled_parser.tiled_object import TiledObject

from game.content.errors import ContentError, Fault
from game.content.io.files import MAX_FILE_BYTES
from game.content.io.names import canonical, printable, quoted
from game.content.maps.tiled.compression import TiledError
from game.content.maps.tiled.nodes import TiledNode, open_node
from game.content.maps.tiled.shapes import Point, outline
from game.content.vocabulary import MAX_MAP_SIZE
from game.grid.geometry import Square

MAX_TILES = 32 * MAX_MAP_SIZE**2
MAX_PARTS = 20_000
"""Layers, chunks, tilesets and objects, all together."""
_MAX_GROUP_DEPTH = 32
_FURTHEST_PIXEL = 1 << 31
_ID_BITS = 0x0FFFFFFF
"""The four bits above these say how a tile is flipped or turned."""


class TileInfo(NamedTuple):
    """A tile's data from its tileset."""

    word: str
    """Its `terrain` property, or else its class."""
    properties: Properties
    alignment: str
    offset: Point = (0, 0)
    """How far its tileset has it drawn from its place, in pixels."""
    size: Point = (1, 1)


class MapObject(NamedTuple):
    place: str
    kind: str
    name: str
    properties: dict[str, object]
    outline: list[Point]
    """In squares."""
    is_line: bool = False


@dataclass
class TiledDocument:
    size: Square | None
    """None for an infinite map."""
    properties: Properties
    layers: list[dict[Square, str]] = field(default_factory=list)
    """The word for each painted square, from the lowest layer up."""
    things: list[MapObject] = field(default_factory=list)


def read_document(path: Path) -> TiledDocument:
    """Raises ContentError."""
    return _DocumentReader(path).document


def _size(node: TiledNode) -> Square:
    width, height = int(node.get("width", 0)), int(node.get("height", 0))
    if min(width, height) < 1:
        raise TiledError("its width and height must be at least 1")
    if max(width, height) > MAX_MAP_SIZE:
        limit = f"{MAX_MAP_SIZE} × {MAX_MAP_SIZE}"
        raise TiledError(f"it is {quoted(width)} × {quoted(height)} tiles; the limit is {limit}")
    return width, height


class _Tilesets:
    """Finds a tile among the tilesets of one map or template."""

    def __init__(self, tilesets: dict[int, Tileset]) -> None:
        self._tilesets, self._firsts = tilesets, sorted(tilesets)

    def tile_info(self, gid: int) -> TileInfo:
        number = gid & _ID_BITS
        index = bisect_right(self._firsts, number)
        if index and 0 <= gid < 1 << 32:
            tileset, local = self._tilesets[self._firsts[index - 1]], number - self._firsts[index - 1]
            offset, size = tileset.tile_offset or (0, 0), (tileset.tile_width, tileset.tile_height)
            if tile := (tileset.tiles or {}).get(local):
                size = tile.width or size[0], tile.height or size[1]
                properties = {canonical(str(key)[:80]): value for key, value in (tile.properties or {}).items()}
                word = str(properties.pop("terrain", "") or tile.class_ or "")[:80]
                return TileInfo(word, properties, tileset.alignment or "", offset, size)
            # Older files do not say how many tiles a set has.
            if local < tileset.tile_count or not tileset.tile_count:
                return TileInfo("", {}, tileset.alignment or "", offset, size)
        raise TiledError(f"tile {quoted(gid)} is in none of the map's tilesets")


class _DocumentReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._tiles = self._parts = self._bytes = 0
        self._external: dict[Path, Tileset] = {}
        self._templates: dict[Path, tuple[TiledObject, str, _Tilesets]] = {}
        root = open_node(path)
        with self._within("the map"):
            if root.kind != "map":
                raise TiledError(f"this is not a Tiled map, but of the kind {quoted(root.kind)}")
            if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
                named = "isometric (staggered)" if orientation == "staggered" else printable(str(orientation)[:40])
                raise TiledError(f"it is {named}; only orthogonal maps can be played")
            self._tile_size = float(root.get("tilewidth", 0)), float(root.get("tileheight", 0))
            if not min(self._tile_size) >= 1:
                raise TiledError("its tilewidth and tileheight must be at least 1")
            infinite = root.get("infinite") in (True, "1")
            self.document = TiledDocument(None if infinite else _size(root), root.properties())
            self._tilesets = self._read_tilesets(root, path.parent)
            self._group(root, (0, 0), 0)

    @contextmanager
    def _within(self, place: str) -> Iterator[None]:
        """Turns any error in one part of the file into a ContentError that names the part."""
        try:
            self._parts += 1
            if self._parts > MAX_PARTS:
                raise TiledError(f"the map is past the limit of {MAX_PARTS} layers, chunks and objects")
            yield
        except ContentError:
            raise
        except TiledError as error:
            raise ContentError(Fault(printable(str(self._path)), place, str(error))) from None
        # The parser checks nothing, so a damaged file can make it or its unpackers raise anything.
        except Exception as error:
            cause = f"{quoted(error.args[0])} is missing" if isinstance(error, KeyError) else "a value in it is damaged"
            raise ContentError(Fault(printable(str(self._path)), place, cause)) from None

    def _open(self, path: Path) -> TiledNode:
        if not path.is_file():
            raise TiledError(f"its file is missing: {printable(str(path)[:300])}")
        self._bytes += path.stat().st_size
        if self._bytes > MAX_FILE_BYTES:
            raise TiledError(f"the map's tilesets and templates are over the limit of {MAX_FILE_BYTES >> 20} MB")
        return open_node(path)

    def _read_tilesets(self, owner: TiledNode, folder: Path) -> _Tilesets:
        tilesets = {}
        for node in owner.children("tileset"):
            with self._within(f"tileset {quoted(node.get('source') or node.get('name', ''))}"):
                path = _linked(folder, node.get("source"))
                if path and path not in self._external:
                    self._external[path] = self._open(path).as_tileset()
                tilesets[int(node.get("firstgid", 1))] = self._external[path] if path else node.as_tileset()
        return _Tilesets(tilesets)

    def _group(self, group: TiledNode, offset: Point, depth: int) -> None:
        if depth > _MAX_GROUP_DEPTH:
            raise TiledError(f"groups are nested more than {_MAX_GROUP_DEPTH} deep")
        for layer in group.children("layer"):
            with self._within(f"layer {quoted(layer.get('name', ''))}"):
                moved = offset[0] + float(layer.get("offsetx", 0)), offset[1] + float(layer.get("offsety", 0))
                if layer.kind == "group":
                    self._group(layer, moved, depth + 1)
                elif layer.kind == "tilelayer":
                    self._tile_layer(layer, moved)
                elif layer.kind == "objectgroup":
                    self.document.things += [self._read_object(node, moved) for node in layer.children("object")]

    def _tile_layer(self, layer: TiledNode, offset: Point) -> None:
        painted: dict[Square, str] = {}
        if self.document.size:
            self._paint(painted, layer, layer, (0, 0), offset)
        for chunk in () if self.document.size else layer.children("chunk"):
            with self._within(f"layer {quoted(layer.get('name', ''))}"):
                self._paint(painted, layer, chunk, (int(chunk.get("x")), int(chunk.get("y"))), offset)
                if len(painted) > MAX_MAP_SIZE**2:
                    raise TiledError(f"it has more tiles than the limit of {MAX_MAP_SIZE} squares each way")
        self.document.layers.append(painted)

    def _paint(
        self, painted: dict[Square, str], layer: TiledNode, part: TiledNode, corner: Square, offset: Point
    ) -> None:
        width, height = _size(part)
        self._tiles += width * height
        if self._tiles > MAX_TILES:
            raise TiledError(f"the map's layers are past the limit of {MAX_TILES} tiles in all")
        gids = layer.tiles(part, width * height)
        if len(gids) != width * height:
            raise TiledError(f"it has {len(gids)} tiles, not {width} × {height}")
        tiles = {gid: self._tilesets.tile_info(gid) for gid in set(gids) if gid}
        shifts = {gid: self._shift(tile, offset) for gid, tile in tiles.items()}
        for index, gid in enumerate(gids):
            if gid:
                y, x = divmod(index, width)
                painted[corner[0] + x + shifts[gid][0], corner[1] + y + shifts[gid][1]] = tiles[gid].word

    def _shift(self, tile: TileInfo, layer_offset: Point) -> Square:
        """In whole squares: a tile nudged for its looks stays put. A large tile's offset only centres its picture."""
        across, down = self._tile_size
        x, y = tile.offset if tile.size[0] <= across and tile.size[1] <= down else (0, 0)
        return int((layer_offset[0] + x) / across), int((layer_offset[1] + y) / down)

    def _template(self, path: Path) -> tuple[TiledObject, str, _Tilesets]:
        if path not in self._templates:
            root = self._open(path)
            node = next(root.children("object"))
            self._templates[path] = node.as_object(), node.shape(), self._read_tilesets(root, path.parent)
        return self._templates[path]

    def _read_object(self, node: TiledNode, offset: Point) -> MapObject:
        place = f"object {printable(str(node.get('id', '?'))[:20])}"
        with self._within(place):
            own = node.as_object()
            path = _linked(self._path.parent, node.get("template"))
            model, shape, tilesets = self._template(path) if path else (own, "", self._tilesets)
            shape = node.shape() or shape
            if node.get("rotation") is not None:
                model = copy(model)
                model.rotation = own.rotation
            stamp = self._tilesets.tile_info(own.gid) if isinstance(own, TileObject) else None
            stamp = stamp or (tilesets.tile_info(model.gid) if isinstance(model, TileObject) else None)
            inherited = {**(stamp.properties if stamp else {}), **model.properties, **own.properties}
            name = str(own.name or model.name)
            if stamp:
                shift = stamp.offset[0] / (stamp.size[0] or 1), stamp.offset[1] / (stamp.size[1] or 1)
                points = outline(own, model, stamp.alignment, shift=shift)
            else:
                points = outline(own, model, None, shape)
            across, down = self._tile_size
            if not all(abs(x + offset[0]) + abs(y + offset[1]) < _FURTHEST_PIXEL for x, y in points):
                raise TiledError("it lies far outside the map")
            return MapObject(
                place=f"{place} {quoted(name)}" if name else place,
                kind=canonical(str(own.class_ or model.class_ or (stamp.word if stamp else ""))[:80]),
                name=name,
                properties={canonical(str(key)[:80]).replace("-", "_"): value for key, value in inherited.items()},
                outline=[((x + offset[0]) / across, (y + offset[1]) / down) for x, y in points],
                is_line=shape == "polyline",
            )


def _linked(folder: Path, source: object) -> Path | None:
    return folder / str(source).replace("\\", "/") if source else None
