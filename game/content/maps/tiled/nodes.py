"""The parts of a Tiled file. XML is read as the JSON that Tiled would write for it.

pytiled-parser's whole-file reader opens whatever a map names, needs attributes that older files omit, and stops at
parts that a battle does not use. So each part is cut down and completed here, and only then given to its parser.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from pytiled_parser import OrderedPair, Properties, Tileset
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.tiled_object import TiledObject

from game.content.errors import ContentError, Fault
from game.content.io.files import read_text
from game.content.io.names import printable
from game.content.maps.tiled.compression import TiledError, decompress

_UNUSED_TYPES = ("color", "file", "object", "class", "list")
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline")
_TILESET_SIZES: dict[str, str | int] = {
    "name": "",
    "tilecount": 0,
    "tilewidth": 1,
    "tileheight": 1,
    "columns": 0,
    "spacing": 0,
    "margin": 0,
}
_OBJECT_DEFAULTS = {"id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "name": ""}
_XML_KINDS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_XML_TYPES: dict[str, Callable[[str], object]] = {"int": float, "float": float, "bool": "true".__eq__}


class TiledNode:
    """A Tiled map, layer, chunk, tileset, template or object."""

    def __init__(self, table: Any) -> None:
        if isinstance(table, Element):
            table = _xml_table(table)
        if not isinstance(table, dict):
            raise TiledError("this is not what Tiled writes: a table is missing")
        self._table: dict[str, Any] = table

    @property
    def kind(self) -> str:
        return str(self.get("type", "map" if "layers" in self._table else "tileset"))

    def get(self, key: str, default: Any = None) -> Any:
        return self._table.get(key, default)

    def children(self, kind: str) -> Iterator["TiledNode"]:
        """Those of one kind: `layer` (of any sort, in order), `tileset`, `object` or `chunk`."""
        # A template has one object and one tileset, where a map has lists.
        return map(TiledNode, [self._table[kind]] if kind in self._table else self.get(f"{kind}s", ()))

    def _plain_properties(self) -> Any:
        found = self.get("properties", [])
        if isinstance(found, dict):
            return found
        found = [_xml_property(item) if isinstance(item, Element) else item for item in found]
        lists = [item | {"value": _listed(item)} for item in found if item.get("type") == "list"]
        return [{"type": "string"} | item for item in found if item.get("type") not in _UNUSED_TYPES] + lists

    def shape(self) -> str:
        """An object's `ellipse`, `capsule`, `point`, `polygon` or `polyline`; empty if it names none."""
        return next((shape for shape in _SHAPES if self.get(shape)), "")

    def properties(self) -> Properties:
        return json_properties.parse(self._plain_properties())

    def tiles(self, part: "TiledNode", count: int) -> list[int]:
        """This layer's own tiles or one chunk's, row after row. No more than `count` are unpacked."""
        data = part.get("data")
        if data is None:
            raise TiledError("it has no tile data")
        if not isinstance(data, str):
            return [int(str(gid)) for gid in data]
        if self.get("encoding") == "csv":
            return list(map(int, data.strip().rstrip(",").split(",")))
        return decompress(data, self.get("compression", ""), count)

    def as_tileset(self) -> Tileset:
        tiles = self.get("tiles", [])
        if isinstance(tiles, dict) or "tileproperties" in self._table:
            # Before version 1.2, tiles and their properties were two tables, keyed by id.
            old = self.get("tileproperties", {})
            tiles = [{"id": key, "properties": old.get(key, {}), **dict(tiles).get(key, {})} for key in {*tiles, *old}]
        tileset: Any = {key: type(usual)(self.get(key, usual)) for key, usual in _TILESET_SIZES.items()}
        tileset["objectalignment"] = self.get("objectalignment", "")
        tileset["tiles"] = [
            {"id": int(tile.get("id")), "type": tile.get("class") or tile.get("type")}
            | {"properties": tile._plain_properties()}
            for tile in map(TiledNode, tiles)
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
        thing |= {key: float(thing[key]) for key in ("x", "y", "width", "height", "rotation")}
        thing |= {"gid": int(self.get("gid") or 0)}
        if isinstance(written := self.get(shape := self.shape()), str):
            points = (point.split(",") for point in written.split())
            thing[shape] = [{"x": float(x), "y": float(y)} for x, y in points]
        thing |= {"template": None, "text": None, "properties": self._plain_properties()}
        return json_object.parse(thing, "utf-8")


def open_node(path: Path) -> TiledNode:
    """The root of a Tiled file in either format, whatever its suffix. Raises ContentError."""
    text, place = read_text(path).lstrip(), ""
    try:
        if not text.startswith("<"):
            return TiledNode(json.loads(text))
        # Entities can blow a small file up to any size, and Tiled writes none.
        if "<!ENTITY" in text or "<!ATTLIST" in text:
            raise TiledError("it declares XML entities, which Tiled never writes")
        return TiledNode(fromstring(text))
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


def _xml_table(element: Element) -> dict[str, Any]:
    """Its parts and numbers stay as they are written until they are read, so that a fault names its own part."""
    table: dict[str, Any] = dict(element.attrib)
    table["properties"] = [
        item
        for item in element.iterfind("properties/property")
        if item.get("value", item.text) is not None or item.get("type") == "list"
    ]
    if element.tag not in ("object", "tile"):
        table["type"] = _XML_KINDS.get(element.tag, element.tag)
    table["layers"] = [child for child in element if child.tag in _XML_KINDS]
    table["tilesets"], table["objects"] = element.findall("tileset"), element.findall("object")
    if element.tag == "tileset":
        table["tiles"] = list(map(_xml_table, element.iterfind("tile")))
    if element.tag == "chunk":
        table["data"] = _xml_data(element)
    for child in element:
        if child.tag == "data":
            table |= {"encoding": "csv", **child.attrib, "data": _xml_data(child), "chunks": child.findall("chunk")}
        elif child.tag == "tileoffset":
            table["tileoffset"] = child.attrib
        elif child.tag == "image":
            table |= {f"image{key}": value for key, value in child.items()}
        elif child.tag in _SHAPES:
            table[child.tag] = child.get("points", True)
    return table


def _xml_data(holder: Element) -> list[str] | str:
    """The oldest encoding has an element for each tile."""
    return [tile.get("gid", "0") for tile in holder.iterfind("tile")] or holder.text or ""


def _xml_property(item: Element) -> dict[str, Any]:
    kind = item.get("type", "string")
    if kind == "list":
        return item.attrib | {"value": list(map(_xml_property, item.iterfind("item")))}
    return item.attrib | {"value": _XML_TYPES.get(kind, str)(item.get("value", item.text or ""))}


def _listed(item: dict[str, Any]) -> object:
    """The value of a list property, or of one of its items."""
    if item.get("type") == "list":
        return list(map(_listed, item.get("value", ())))
    return round(item["value"]) if item.get("type") == "int" else item["value"]
