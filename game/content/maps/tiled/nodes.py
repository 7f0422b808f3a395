"""One interface to Tiled's XML and JSON formats.

pytiled-parser's whole-file reader opens whatever a map names, needs attributes that older files omit, and stops at
parts that a battle does not use. So each part is cut down and completed here, and only then given to its parser.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol, cast
from xml.etree.ElementTree import Element, ParseError, fromstring

from pytiled_parser import Properties, TileLayer, Tileset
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
from game.content.maps.tiled.compression import TiledError

_UNUSED_TYPES = ("color", "file", "object", "class", "list")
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

    def properties(self) -> Properties:
        return tmx_properties.parse(_plain_properties(self._element))

    def as_tiles(self, part: TiledNode) -> TileLayer:
        data, holder = self._data(part)
        layer, copy = Element("layer", width=part.get("width"), height=part.get("height")), Element("data", data.attrib)
        layer.append(copy)
        # The oldest encoding, an element for each tile, is one that the parser does not read.
        listed = ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))
        copy.text = listed or (holder.text or "").strip().rstrip(",")
        return cast("TileLayer", tmx_layer.parse(layer, "utf-8"))

    def as_tileset(self) -> Tileset:
        tileset = Element("tileset", {key: str(self.get(key, usual)) for key, usual in _TILESET_SIZES.items()})
        tileset.set("objectalignment", self.get("objectalignment", ""))
        for tile in self._element.iterfind("tile"):
            tileset.append(Element("tile", tile.attrib))
            tileset[-1].append(_plain_properties(tile))
        return tmx_tileset.parse(tileset, 1, "utf-8")

    def as_object(self) -> TiledObject:
        thing = Element("object", {key: str(usual) for key, usual in _OBJECT_DEFAULTS.items()} | self._element.attrib)
        thing.attrib.pop("template", None)
        thing.extend(child for child in self._element if child.tag not in ("properties", "text"))
        thing.append(_plain_properties(self._element))
        return tmx_object.parse(thing, "utf-8")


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
        return [{"type": "string"} | item for item in found if item.get("type") not in _UNUSED_TYPES]

    def properties(self) -> Properties:
        return json_properties.parse(self._plain_properties())

    def as_tiles(self, part: TiledNode) -> TileLayer:
        if part.get("data") is None:
            raise TiledError("it has no tile data")
        layer: Any = {"type": "tilelayer", "name": "", "opacity": 1, "visible": True, "data": part.get("data")}
        layer |= {"width": int(part.get("width")), "height": int(part.get("height"))}
        if packed := self.packed(part):
            layer |= {"encoding": "base64", "compression": packed[1]}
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
        return json_tileset.parse(tileset, 1, "utf-8")

    def as_object(self) -> TiledObject:
        thing: Any = _OBJECT_DEFAULTS | {"visible": True} | self._table
        thing |= {"template": None, "text": None, "properties": self._plain_properties()}
        return json_object.parse(thing, "utf-8")
