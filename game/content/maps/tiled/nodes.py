"""One interface to Tiled's XML and JSON formats.

pytiled-parser's whole-file reader opens whatever a map names, needs attributes that older files omit, and stops at
parts that a battle does not use. So each part is cut down and completed here, and only then given to its parser.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol, cast
from xml.etree.ElementTree import Element, ParseError, fromstring

from pytiled_parser import OrderedPair, Properties, TileLayer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import properties as tmx_properties
from pytiled_parser.parsers.tmx import tiled_object as tmx_object
from pytiled_parser.parsers.tmx import tileset as tmx_tileset
from pytiled_parser.tiled_object import TiledObject

from game.content.errors import ContentError, Fault
from game.content.io.files import read_text
from game.content.io.names import printable
from game.content.maps.tiled.compression import BYTES_PER_TILE, TiledError, decompress

_UNUSED_TYPES = ("color", "file", "object", "class", "list")
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline")
_TILESET_SIZES = {"name": "", "tilecount": 0, "tilewidth": 1, "tileheight": 1, "columns": 0, "spacing": 0, "margin": 0}
_OBJECT_DEFAULTS = {"id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "name": ""}


class TiledNode(Protocol):
    """A Tiled map, layer, chunk, tileset, template or object, in XML or JSON."""

    @property
    def kind(self) -> str: ...
    def get(self, key: str, default: Any = None) -> Any: ...
    def children(self, kind: str) -> Iterator["TiledNode"]:
        """Those of one kind: `layer` (of any sort, in order), `tileset`, `object` or `chunk`."""

    def packed(self, part: "TiledNode") -> tuple[str, str] | None:
        """The base64 text and compression of this layer's own data or one chunk's; None if it is not packed."""

    def shape(self) -> str:
        """An object's `ellipse`, `capsule`, `point`, `polygon` or `polyline`; empty if it names none."""

    def properties(self) -> Properties: ...
    def as_tiles(self, part: "TiledNode") -> TileLayer: ...
    def as_tileset(self) -> Tileset: ...
    def as_object(self) -> TiledObject: ...


def open_node(path: Path) -> TiledNode:
    """The root of a Tiled file in either format, whatever its suffix. Raises ContentError."""
    text, place = read_text(path).lstrip(), ""
    try:
        if not text.startswith("<"):
            return _Json(json.loads(text))
        # Entities can blow a small file up to any size, and Tiled writes none.
        if "<!ENTITY" in text or "<!ATTLIST" in text:
            raise TiledError("it declares XML entities, which Tiled never writes")
        return _Xml(fromstring(text))
    except json.JSONDecodeError as error:
        place, cause = f"line {error.lineno}, column {error.colno}", f"not valid JSON: {error.msg}"
    except ParseError as error:
        place = f"line {error.position[0]}, column {error.position[1] + 1}"
        cause = f"not valid XML: {str(error).partition(':')[0]}"
    except TiledError as error:
        cause = str(error)
    except (RecursionError, ValueError):
        cause = "it is nested too deep, or has a number with too many digits"
    raise ContentError(Fault(printable(str(path)), place, printable(cause)))


def _unpacked(packed: tuple[str, str], part: TiledNode) -> list[int]:
    data = decompress(*packed, int(part.get("width")) * int(part.get("height")))
    return [
        int.from_bytes(data[end - BYTES_PER_TILE : end], "little")
        for end in range(BYTES_PER_TILE, len(data) + 1, BYTES_PER_TILE)
    ]


class _Xml:
    def __init__(self, element: Element) -> None:
        self._element = element

    @property
    def kind(self) -> str:
        return "tilelayer" if self._element.tag == "layer" else self._element.tag

    def get(self, key: str, default: Any = None) -> Any:
        return self._element.get(key, default)

    def children(self, kind: str) -> Iterator[TiledNode]:
        if kind == "layer":
            return (_Xml(child) for child in self._element if child.tag in ("layer", "objectgroup", "group"))
        return map(_Xml, self._element.iterfind("data/chunk" if kind == "chunk" else kind))

    def _data(self, part: TiledNode) -> tuple[Element, Element]:
        """The element that says how the tiles are written, and the one that holds them."""
        data = self._element.find("data")
        if data is None:
            raise TiledError("it has no tile data")
        return data, data if part is self else cast("_Xml", part)._element

    def packed(self, part: TiledNode) -> tuple[str, str] | None:
        data, holder = self._data(part)
        return None if data.get("encoding", "csv") == "csv" else (holder.text or "", data.get("compression", ""))

    def shape(self) -> str:
        return next((child.tag for child in self._element if child.tag in _SHAPES), "")

    def properties(self) -> Properties:
        lists = self._element.iterfind("properties/property[@type='list']")
        listed: dict[str, Any] = {item.attrib["name"]: _xml_value(item) for item in lists}
        return tmx_properties.parse(_plain_properties(self._element)) | listed

    def as_tiles(self, part: TiledNode) -> TileLayer:
        holder = self._data(part)[1]
        layer, copy = Element("layer", width=part.get("width"), height=part.get("height")), Element("data")
        layer.append(copy)
        # The oldest encoding, an element for each tile, is one that the parser does not read.
        listed = ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))
        if not listed and (packed := self.packed(part)):
            listed = ",".join(map(str, _unpacked(packed, part)))
        copy.text = listed or (holder.text or "").strip().rstrip(",")
        return cast("TileLayer", tmx_layer.parse(layer, "utf-8"))

    def as_tileset(self) -> Tileset:
        tileset = Element("tileset", {key: str(self.get(key, usual)) for key, usual in _TILESET_SIZES.items()})
        tileset.set("objectalignment", self.get("objectalignment", ""))
        tileset.extend(Element("tile", tile.attrib) for tile in self._element.iterfind("tile"))
        parsed = tmx_tileset.parse(tileset, 1, "utf-8")
        for offset in self._element.iterfind("tileoffset"):
            parsed.tile_offset = OrderedPair(float(offset.get("x", 0)), float(offset.get("y", 0)))
        for tile in self._element.iterfind("tile"):
            own = (parsed.tiles or {})[int(tile.attrib["id"])]
            size = next((image.attrib for image in tile.iterfind("image")), {}) | tile.attrib
            own.properties = _Xml(tile).properties()
            own.width, own.height = int(size.get("width", 0)), int(size.get("height", 0))
        return parsed

    def as_object(self) -> TiledObject:
        thing = Element("object", {key: str(usual) for key, usual in _OBJECT_DEFAULTS.items()} | self._element.attrib)
        thing.attrib.pop("template", None)
        thing.extend(child for child in self._element if child.tag not in ("properties", "text"))
        parsed = tmx_object.parse(thing, "utf-8")
        parsed.properties = self.properties()
        return parsed


def _xml_value(item: Element) -> object:
    """The value of a list property, or of one of its items."""
    if item.get("type") == "list":
        return [_xml_value(inner) for inner in item.iterfind("item")]
    holder = Element("properties")
    holder.append(Element("property", item.attrib | {"name": "", "value": item.get("value", item.text or "")}))
    return holder[0].attrib["value"] if item.get("type") in _UNUSED_TYPES else tmx_properties.parse(holder)[""]


def _json_value(item: dict[str, Any]) -> object:
    return [_json_value(inner) for inner in item.get("value", ())] if item.get("type") == "list" else item["value"]


def _plain_properties(owner: Element) -> Element:
    plain = Element("properties")
    plain.extend(item for item in owner.iterfind("properties/property") if item.get("type") not in _UNUSED_TYPES)
    return plain


class _Json:
    def __init__(self, table: Any) -> None:
        if not isinstance(table, dict):
            raise TiledError("this is not what Tiled writes: a table is missing")
        self._table: dict[str, Any] = table

    @property
    def kind(self) -> str:
        return str(self.get("type", "map" if "layers" in self._table else "tileset"))

    def get(self, key: str, default: Any = None) -> Any:
        return self._table.get(key, default)

    def children(self, kind: str) -> Iterator[TiledNode]:
        # A template has one object and one tileset, where a map has lists.
        return map(_Json, [self._table[kind]] if kind in self._table else self.get(f"{kind}s", ()))

    def packed(self, part: TiledNode) -> tuple[str, str] | None:
        data = part.get("data")
        return (data, self.get("compression", "")) if isinstance(data, str) else None

    def _plain_properties(self) -> Any:
        found = self.get("properties", [])
        if isinstance(found, dict):
            return found
        lists = [item | {"value": _json_value(item)} for item in found if item.get("type") == "list"]
        return [{"type": "string"} | item for item in found if item.get("type") not in _UNUSED_TYPES] + lists

    def shape(self) -> str:
        return next((shape for shape in _SHAPES if self.get(shape)), "")

    def properties(self) -> Properties:
        return json_properties.parse(self._plain_properties())

    def as_tiles(self, part: TiledNode) -> TileLayer:
        if part.get("data") is None:
            raise TiledError("it has no tile data")
        layer: Any = {"type": "tilelayer", "name": "", "opacity": 1, "visible": True, "data": part.get("data")}
        layer |= {"width": int(part.get("width")), "height": int(part.get("height"))}
        if packed := self.packed(part):
            layer["data"] = _unpacked(packed, part)
        return cast("TileLayer", json_layer.parse(layer, "utf-8"))

    def as_tileset(self) -> Tileset:
        tiles = self.get("tiles", [])
        if isinstance(tiles, dict) or "tileproperties" in self._table:
            # Before version 1.2, tiles and their properties were two tables, keyed by id.
            old = self.get("tileproperties", {})
            tiles = [{"id": key, "properties": old.get(key, {}), **dict(tiles).get(key, {})} for key in {*tiles, *old}]
        tileset: Any = {key: self.get(key, usual) for key, usual in _TILESET_SIZES.items()}
        tileset["objectalignment"] = self.get("objectalignment", "")
        tileset["tiles"] = [
            {"id": int(tile.get("id")), "type": tile.get("class") or tile.get("type")}
            | {"properties": tile._plain_properties()}
            for tile in map(_Json, tiles)
        ]
        parsed = json_tileset.parse(tileset, 1, "utf-8")
        if offset := self.get("tileoffset"):
            parsed.tile_offset = OrderedPair(float(offset.get("x", 0)), float(offset.get("y", 0)))
        for tile in tiles:
            own = (parsed.tiles or {})[int(tile["id"])]
            own.width, own.height = (int(tile.get(key, tile.get(f"image{key}", 0))) for key in ("width", "height"))
        return parsed

    def as_object(self) -> TiledObject:
        thing: Any = _OBJECT_DEFAULTS | {"visible": True} | self._table
        thing |= {"template": None, "text": None, "properties": self._plain_properties()}
        return json_object.parse(thing, "utf-8")
