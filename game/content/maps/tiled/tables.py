"""Turns a Tiled map into the tables that a TOML map has, so that one reader checks both."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby, islice
from math import floor
from pathlib import Path
from typing import Any

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.names import canonical, printable, quoted
from game.content.maps.grid import START_DIGITS, front_first, read_grid
from game.content.maps.schema import (
    MAX_MAP_ENTRIES,
    GoalEntry,
    MapHeader,
    MineEntry,
    SideEntry,
    TaskEntry,
    VehicleEntry,
)
from game.content.maps.tiled.compression import TiledError
from game.content.maps.tiled.document import MapObject, TiledDocument, read_document
from game.content.maps.tiled.missions import MISSION_LISTS, NEEDED_PROPERTY, join_points, mission_entry, mission_values
from game.content.maps.tiled.shapes import covered_squares, line_squares
from game.content.maps.tiled.units import UNIT_KEYS, unit_table
from game.content.vocabulary import MAX_MAP_SIZE, MAX_SIDES, MAX_UNITS
from game.grid.geometry import Region, Square
from game.grid.terrain import terrain_of
from game.grid.tiles import STANDABLE, Tile

TERRAINS = {tile.id: tile.value for tile in Tile} | {f"start-{digit}": digit for digit in START_DIGITS}
_MARK_OF = TERRAINS | {"shut-door": Tile.DOOR.value, "deep-water": Tile.WATER.value, "cover": Tile.LOW_COVER.value}
_MARK_OF |= {canonical(tile.value) or tile.value: tile.value for tile in Tile}
_LIST_OF = {
    "start": "sides",
    "vehicle": "vehicles",
    "mine": "mines",
    **dict.fromkeys(("console", "safe", "bomb"), "tasks"),
    **dict.fromkeys(("zone", "break-out", "escort", "tasks", "survive"), "goals"),
    **MISSION_LISTS,
}
_ENTRY_KEYS: dict[str, Collection[str]] = {
    "sides": SideEntry.model_fields,
    "vehicles": VehicleEntry.model_fields,
    "mines": MineEntry.model_fields,
    "tasks": TaskEntry.model_fields,
    "goals": GoalEntry.model_fields,
    **dict.fromkeys(("triggers", "items", "labels", "exits"), ("do", "if", "unless")),
}
_MAP_KEYS = [
    key for key in MapHeader.model_fields if key not in (*MAX_MAP_ENTRIES, "grid", "kind", "phrases", "structure")
]
_NUMBERS = frozenset({"side", "otherwise", "count", "crew", "speed", "successes", "shifts", "deadline"})
_NUMBERS |= {"visibility", "turns", "turn_limit", "team"}
_FORCES = {"side": 1, "deploy": 1, "unit": 1, "patrol": 2}
"""Classes that are read after all others, in this order."""
_MAX_PROPERTIES = 1000
_MAX_WARNINGS = 5
_NUMBERED = re.compile(r"(?:start|side)?-?(\d)")


@dataclass
class ConvertedMap:
    data: dict[str, Any] = field(default_factory=dict)
    objects: dict[str, str] = field(default_factory=dict)
    """The Tiled object behind each entry, such as `object 7` for `vehicles[1]`."""
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)

    def locate(self, fault: Fault) -> Fault:
        entry = fault.place
        while entry and entry not in self.objects:
            entry = entry[: max(0, entry.rfind("."), entry.rfind("["))]
        key = fault.place.removeprefix(entry).removeprefix(".")
        return fault._replace(place=", ".join(filter(None, (self.objects[entry], key)))) if entry else fault


def read_tiled(path: Path) -> ConvertedMap:
    """Raises ContentError if the file cannot be read at all."""
    return _Converter(read_document(path), printable(str(path))).tables


def _typed(key: str, value: object) -> object:
    """Converts text to a number or boolean, since a new property in Tiled is text unless its author picks a type."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and key in _NUMBERS and re.fullmatch(r"-?\d{1,9}", value.strip()):
        return int(value)
    if isinstance(value, str) and key == "gravity" and re.fullmatch(r"\d{0,3}[.,]?\d{1,17}", value.strip()):
        return float(value.replace(",", "."))
    if isinstance(value, str) and key in ("ship", "withdrawal", "door_bars", "ambushed"):
        return {"true": True, "false": False}.get(value.strip().lower(), value)
    return value


def _typo_hint(word: str, known: Iterable[str]) -> str:
    """Only a very near miss is worth a warning, since maps carry the words of other games and tools."""
    return did_you_mean(word, get_close_matches(word, known, cutoff=0.8))


def _without_lone_start(things: list[MapObject]) -> list[MapObject]:
    """Drops a single start that names no side, which is probably another game's player spawn."""
    starts = [thing for thing in things if thing.kind == "start" or _NUMBERED.fullmatch(thing.kind)]
    if len(starts) == 1 and starts[0].kind == "start" and "side" not in starts[0].properties:
        return [thing for thing in things if thing is not starts[0]]
    return things


class _Converter:
    def __init__(self, document: TiledDocument, file: str) -> None:
        self._file = file
        self.tables = ConvertedMap()
        self._corner, size = self._extent(document)
        rows = self._rows(document, size)
        self._terrain = terrain_of(read_grid("\n".join(rows)).rows)
        self.tables.data = {"grid": "\n".join(rows), **{key: [] for key in MAX_MAP_ENTRIES}}
        for key, value in islice(document.properties.items(), _MAX_PROPERTIES):
            self._property(canonical(str(key)[:80]).replace("-", "_"), value)
        self._counts: Counter[str] = Counter()
        self._units: dict[str, dict[str, Any]] = {}
        # Starts that name no side are counted off in order, so nothing else may add a side before them.
        for thing in sorted(_without_lone_start(document.things), key=lambda thing: _FORCES.get(thing.kind, 0)):
            try:
                (self._read_forces if thing.kind in _FORCES else self._read_object)(thing)
            except TiledError as error:
                self.tables.faults.append(Fault(file, thing.place, str(error)))
        for side in self.tables.data["sides"]:
            if side.get("starts"):
                side["starts"] = front_first(list(dict.fromkeys(side["starts"])), self._terrain)[:MAX_UNITS]

    def _warn(self, place: str, cause: str) -> None:
        self.tables.warnings.append(Fault(self._file, place, cause))

    def _extent(self, document: TiledDocument) -> tuple[Square, Square]:
        """The top left square and the size. An infinite map is as large as what is painted on it."""
        if document.size:
            return (0, 0), document.size
        xs, ys = ({square[axis] for layer in document.layers for square in layer} for axis in (0, 1))
        if not xs:
            raise ContentError(Fault(self._file, "the map", "it is infinite and has no tiles, so it has no size"))
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        if max(width, height) > MAX_MAP_SIZE:
            cause = f"its tiles span {quoted(width)} × {quoted(height)}; the limit is {MAX_MAP_SIZE} each way"
            raise ContentError(Fault(self._file, "the map", cause))
        return (min(xs), min(ys)), (width, height)

    def _rows(self, document: TiledDocument, size: Square) -> list[str]:
        """The topmost tile that has a terrain decides, so that decoration over a wall leaves it a wall."""
        words = {word for layer in document.layers for word in layer.values()}
        mark_of = {word: mark for word in words if (mark := _MARK_OF.get(canonical(word) or word))}
        marks = {
            square: mark_of[word] for layer in document.layers for square, word in layer.items() if word in mark_of
        }
        if bare := {square for layer in document.layers for square in layer}.difference(marks):
            odd = sorted(words - {"", *mark_of})[:3]
            notes = "".join(f" ({quoted(word)} is no terrain{did_you_mean(word, TERRAINS)})" for word in odd)
            self._warn("", f"tiles without a terrain count as ground, on {len(bare)} squares{notes}")
        left, top = self._corner
        return [
            "".join(marks.get((left + x, top + y), Tile.GROUND.value) for x in range(size[0])) for y in range(size[1])
        ]

    def _property(self, key: str, value: object) -> None:
        """Properties that other tools have put on the map are passed over."""
        if key in _MAP_KEYS:
            self.tables.data[key] = _typed(key, value)
        elif hint := _typo_hint(key, _MAP_KEYS):
            self._warn("the map", f"the property {quoted(key)} is not used{hint}")

    def _read_object(self, thing: MapObject) -> None:
        kind = "start" if _NUMBERED.fullmatch(thing.kind) else thing.kind
        if kind not in _LIST_OF:
            if len(self.tables.warnings) < _MAX_WARNINGS and (hint := _typo_hint(kind, [*_LIST_OF, *_FORCES])):
                self._warn(thing.place, f"the class {quoted(kind)} is not used{hint}")
            return
        if (needed := NEEDED_PROPERTY.get(kind)) and needed not in thing.properties:
            if len(self.tables.warnings) < _MAX_WARNINGS:
                self._warn(thing.place, f"the {kind} is not used, since it has no property {quoted(needed)}")
            return
        if kind == "label" and not thing.name.strip() and "text" not in thing.properties:
            return
        key = _LIST_OF[kind]
        self._counts[key] += 1
        if self._counts[key] > (most := MAX_UNITS if key == "sides" else MAX_MAP_ENTRIES[key]):
            raise ContentError(Fault(self._file, thing.place, f"the map is past the limit of {most} such objects"))
        given = {name: _typed(name, value) for name, value in thing.properties.items() if value not in ("", [])}
        self._drop_unknown_lists(thing, given, _ENTRY_KEYS[key])
        if kind == "start":
            self._start(thing, given)
            return
        entries = self.tables.data[key]
        entry = self._entry(thing, kind, mission_values(given) if key == "goals" or kind in MISSION_LISTS else given)
        if join_points(entries, entry):
            return
        entries.append(entry)
        self.tables.objects[f"{key}[{len(entries)}]"] = thing.place

    def _drop_unknown_lists(self, thing: MapObject, given: dict[str, object], known: Collection[str]) -> None:
        """A warning and no fault, so that a map with another tool's lists still opens."""
        for name in [name for name, value in given.items() if isinstance(value, list) and name not in known]:
            del given[name]
            if len(self.tables.warnings) < _MAX_WARNINGS:
                self._warn(thing.place, f"the list {quoted(name)} is not used{did_you_mean(name, known)}")

    def _region(self, thing: MapObject) -> Region:
        points = [(x - self._corner[0], y - self._corner[1]) for x, y in thing.outline]
        if region := (line_squares if thing.is_line else covered_squares)(points, self._terrain):
            return region
        raise TiledError("it lies outside the map")

    def _entry(self, thing: MapObject, kind: str, given: dict[str, object]) -> dict[str, object]:
        if kind in ("tasks", "survive"):
            return {"kind": kind, "title": thing.name} | given
        squares = self._terrain.squares(self._region(thing))
        if kind in MISSION_LISTS:
            return mission_entry(kind, thing.name, _rectangles(squares), given)
        if _LIST_OF[kind] == "goals":
            return {"kind": kind, "title": thing.name, "area": _rectangles(squares)} | given
        if _LIST_OF[kind] != "tasks":
            return {"type": thing.name or kind, "at": next(squares)} | given
        if "opens" in given:
            given["opens"] = self._squares(given["opens"])
        return {"object": kind, "title": thing.name, "at": next(squares)} | given

    def _squares(self, value: object) -> list[object]:
        """From text such as `8,2 9,2`, or a list of such texts or of pairs. Anything else is left for validation."""
        left, top = self._corner
        squares: list[object] = []
        for item in value if isinstance(value, list) else [value]:
            text = ",".join(map(str, item)) if isinstance(item, list) and len(item) == 2 else item
            pairs = re.findall(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})", text) if isinstance(text, str) else []
            squares += [(int(x) - left, int(y) - top) for x, y in pairs] or [item]
        return squares

    def _start(self, thing: MapObject, given: dict[str, object]) -> None:
        sides = self.tables.data["sides"]
        numbered = _NUMBERED.fullmatch(thing.kind) or _NUMBERED.fullmatch(canonical(thing.name[:80]))
        side = given.pop("side", int(numbered[1]) if numbered else len(sides) + 1)
        region, entry = self._region(thing), self._side(thing, side)
        free = islice(self._terrain.squares(region & self._terrain.where(STANDABLE) or region), 2 * MAX_UNITS)
        entry |= given | {"starts": [*entry.get("starts", ()), *free]}

    def _side(self, thing: MapObject, side: object) -> dict[str, Any]:
        """The table of the side with this number."""
        if type(side) is not int or not 1 <= side <= MAX_SIDES:
            raise TiledError(f"its side must be a whole number from 1 to {MAX_SIDES}, not {quoted(side)}")
        sides: list[dict[str, Any]] = self.tables.data["sides"]
        sides += [{} for _ in range(side - len(sides))]
        self.tables.objects.setdefault(f"sides[{side}]", thing.place)
        return sides[side - 1]

    def _read_forces(self, thing: MapObject) -> None:
        """Other games use these classes too, so an object that names no side or unit of ours gives only a warning."""
        given = {name: _typed(name, value) for name, value in thing.properties.items() if value not in ("", [])}
        unit = self._units.get(canonical(thing.name[:80])) if thing.kind == "patrol" else None
        if unit is None and (thing.kind == "patrol" or "side" not in given):
            lack = "the name of a unit" if thing.kind == "patrol" else 'the property "side"'
            if len(self.tables.warnings) < _MAX_WARNINGS:
                self._warn(thing.place, f"an object of the class {quoted(thing.kind)} is not used without {lack}")
            return
        self._counts[thing.kind] += 1
        if self._counts[thing.kind] > MAX_UNITS:
            raise ContentError(Fault(self._file, thing.place, f"the map is past the limit of {MAX_UNITS} such objects"))
        self._drop_unknown_lists(thing, given, UNIT_KEYS if thing.kind == "unit" else SideEntry.model_fields)
        if unit is not None:
            unit["patrol"] = [(floor(x) - self._corner[0], floor(y) - self._corner[1]) for x, y in thing.outline]
            return
        side = given.pop("side")
        entry = self._side(thing, side)
        if thing.kind == "unit":
            self._unit(thing, side, entry, given)
            return
        entry |= ({"name": thing.name} if thing.kind == "side" and thing.name else {}) | given
        self.tables.objects |= {f"sides[{side}].{key}": f"{thing.place}, {key}" for key in given}
        if thing.kind == "deploy":
            earlier = entry["deploy"] if isinstance(entry.get("deploy"), list) else []
            entry["deploy"] = [*earlier, *_rectangles(self._terrain.squares(self._region(thing)))]
            self.tables.objects[f"sides[{side}].deploy"] = thing.place

    def _unit(self, thing: MapObject, side: object, entry: dict[str, Any], given: dict[str, object]) -> None:
        """One of the map's own, or with `squad = true`, one of its side's squad."""
        unit = {"at": next(self._terrain.squares(self._region(thing)))} | unit_table(thing.name, given)
        if "patrol" in unit:
            unit["patrol"] = self._squares(unit["patrol"])
        if type(in_squad := unit.pop("squad")) is not bool:
            raise TiledError(f"its squad must be true or false, not {quoted(in_squad)}")
        if not in_squad:
            units, place, unit["side"] = self.tables.data["units"], "units", side
        elif isinstance(entry.setdefault("squad", {"units": []}), dict):
            units, place = entry["squad"].setdefault("units", []), f"sides[{side}].squad.units"
        else:
            raise TiledError(f"it cannot join the squad of side {side}, which is {quoted(entry['squad'])}")
        units.append(unit)
        self.tables.objects[f"{place}[{len(units)}]"] = thing.place
        self._units |= {canonical(thing.name[:80]): unit} if thing.name else {}


def _rectangles(squares: Iterable[Square]) -> list[dict[str, Square]]:
    """One for each unbroken run of a row; the squares are in reading order."""
    runs = (
        [square for _, square in run] for _, run in groupby(enumerate(squares), lambda s: (s[1][1], s[1][0] - s[0]))
    )
    return [{"from": run[0], "to": run[-1]} for run in runs]
