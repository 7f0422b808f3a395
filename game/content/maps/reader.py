"""Map reader: builds a scenario from a map's tables, going on past each fault so as to report them all."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, NamedTuple

from game.content.errors import ContentError, Fault, did_you_mean
from game.content.io.coercion import normalise_keys
from game.content.io.names import canonical, quoted
from game.content.io.validation import MAX_FAULTS, KeyPath, Model, format_path, validate
from game.content.maps import checks
from game.content.maps.grid import farthest_from, front_first, opposite_ends, read_grid, spread_out
from game.content.maps.missions.area_limit import area_limit_problems
from game.content.maps.missions.reader import MissionReader
from game.content.maps.own_gear import OWN_GEAR, with_own_gear
from game.content.maps.schema import MapHeader, MineEntry, SideEntry, TaskEntry, VehicleEntry, area_squares
from game.content.maps.units import read_map_squad, read_map_units
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.scenario import Battlefield, LaidMine, MapUnit, ParkedVehicle, Scenario, Side, Task
from game.content.vocabulary import Skill
from game.grid.geometry import Square
from game.grid.terrain import Terrain, terrain_of
from game.grid.tiles import CLEAR, Tile
from game.language import mark
from game.language.names import title_of

DEFAULT_SQUADS = ("rangers", "raiders")
_NAMES_FROM: dict[str | int, tuple[str, ...]] = {
    **dict.fromkeys(("unit", "falls"), ("units", "sides", "triggers")),
    **dict.fromkeys(("flag", "if", "unless", "hidden"), ("triggers",)),
    **dict.fromkeys(("met", "failed", "reveal", "after"), ("goals", "tasks")),
    **dict.fromkeys(("count", "task"), ("tasks",)),
    "item": ("items",),
}
"""For each key that refers to something, the lists that define it."""
TASK_DEFAULTS: dict[str, tuple[str, Skill]] = {
    "console": (mark("Hack the console"), "technician"),
    "safe": (mark("Crack the safe"), "technician"),
    "bomb": (mark("Defuse the bomb"), "demolitions"),
}


class MapReadResult(NamedTuple):
    scenario: Scenario | None
    """Sound only if there are no `faults`."""
    faults: list[Fault]
    crowding: list[Fault]
    """Faults that stop a battle from starting, but not the map from being looked at."""
    warnings: list[Fault]


def read_map(data: dict[str, Any], file: str, name: str, catalogue: Catalogue) -> MapReadResult:
    """`name` is what commands call the map; if it is empty, the map's title gives it."""
    data = normalise_keys(data, "kind", "grid", *OWN_GEAR)
    try:
        catalogue = with_own_gear(catalogue, data, file)
    except ContentError as error:
        reading = read_map({key: value for key, value in data.items() if key not in OWN_GEAR}, file, name, catalogue)
        # Whoever carries the faulty gear would only echo its faults.
        return reading._replace(faults=list(error.faults))
    return _Reader(file, catalogue).read({key: value for key, value in data.items() if key not in OWN_GEAR}, name)


def _index(side: int | None) -> int | None:
    return None if side is None else side - 1


class _Reader:
    def __init__(self, file: str, catalogue: Catalogue) -> None:
        self._file, self._catalogue = file, catalogue
        self._faults: list[Fault] = []
        self._warnings: list[Fault] = []
        self._kept: dict[str | int, list[KeyPath]] = {}
        """For each list, where in the file its readable entries stand."""

    def read(self, data: dict[str, Any], name: str) -> MapReadResult:
        if isinstance(kind := data.get("kind"), str) and canonical(kind[:80]) != "map":
            self._fault(("kind",), f"this is a file of kind {quoted(kind)}, not a map")
            return MapReadResult(None, self._faults, [], [])
        heading = self._valid(MapHeader, data) or MapHeader()
        scenario = self._scenario(heading, "grid" in data, name)
        if scenario is None:
            return MapReadResult(None, self._faults, [], self._warnings)
        for place, cause in area_limit_problems(heading):
            self._fault(place, cause)
            return MapReadResult(None, self._faults, [], self._warnings)
        mission = MissionReader(self._file, scenario)
        scenario = mission.read(heading)
        self._faults += mission.faults
        self._kept |= mission.places
        found = list(islice(checks.scenario_problems(scenario), MAX_FAULTS + 1))
        sides_sound = not any(place[0] == "sides" for place, _ in found)
        crowding = self._placed(checks.deployment_problems(scenario)) if sides_sound else []
        return MapReadResult(scenario, self._faults + self._placed(found), crowding, self._warnings)

    def _fault(self, place: KeyPath, cause: str) -> None:
        self._faults.append(Fault(self._file, format_path(place), cause))

    def _is_faulty(self, place: KeyPath) -> bool:
        """Whether a fault has been found there, or anywhere inside."""
        text = format_path(place)
        return any(f"{fault.place}.".startswith((f"{text}.", f"{text}[")) for fault in self._faults)

    def _placed(self, problems: Iterable[tuple[KeyPath, str]]) -> list[Fault]:
        faults = []
        for place, cause in problems:
            if place[0] in self._kept and len(place) > 1:
                place = (*self._kept[place[0]][int(place[1])], *place[2:])
            # What was left out for a fault of its own is not reported again as missing.
            echoes = [place, *((key,) for key in _NAMES_FROM.get(place[-1], ()))]
            if place[0] == "sides" or not any(map(self._is_faulty, echoes)):
                faults.append(Fault(self._file, format_path(place), cause))
        return faults

    def _valid(self, model: type[Model], data: object, within: KeyPath = ()) -> Model | None:
        """Validates a table, dropping its faulty keys if need be; None if a required key is faulty."""
        if isinstance(data, dict):
            data = normalise_keys(dict(islice(data.items(), 2 * MAX_FAULTS)), *model.model_fields)
        try:
            return validate(model, data, self._file, within)
        except ContentError as error:
            self._faults += error.faults
        if not isinstance(data, dict):
            return None
        sound = {key: data[key] for key in model.model_fields if key in data and not self._is_faulty((*within, key))}
        try:
            return validate(model, sound, self._file, within)
        except ContentError:
            return None

    def _entries(self, model: type[Model], key: str, tables: list[Any]) -> list[Model]:
        entries = {
            index: self._valid(model, table, (key, index))
            for index, table in enumerate(tables)
            if len(self._faults) <= MAX_FAULTS
        }
        self._kept[key] = [(key, index) for index, entry in entries.items() if entry]
        return [entry for entry in entries.values() if entry]

    def _scenario(self, heading: MapHeader, has_grid: bool, name: str) -> Scenario | None:
        sides = [self._valid(SideEntry, table, ("sides", at)) or SideEntry() for at, table in enumerate(heading.sides)]
        vehicles = self._entries(VehicleEntry, "vehicles", heading.vehicles)
        mines = self._entries(MineEntry, "mines", heading.mines)
        tasks = [_task(entry) for entry in self._entries(TaskEntry, "tasks", heading.tasks)]
        grid = read_grid(heading.grid)
        if not has_grid:
            self._fault(("grid",), "this is missing: a map needs a grid of squares")
        elif not self._is_faulty(("grid",)):
            for line, cause in grid.faults:
                self._fault(("grid",) if line is None else ("grid", line), cause)
        sides += [SideEntry()] * (max([1, *grid.starts]) + 1 - len(sides))
        squads = [self._squad(index, side) for index, side in enumerate(sides)]
        units = self._units(heading.units)
        if not grid.rows:
            return None
        starts = self._starts(sides, squads, grid.starts, terrain_of(grid.rows))
        ship = heading.ship
        if ship is None:
            ship = all(any(tile in row for row in grid.rows) for tile in (Tile.HULL, Tile.VOID))
        field = Battlefield(
            name=name or canonical(heading.name) or "untitled",
            title=heading.name or title_of(name) or mark("Untitled"),
            briefing=heading.briefing,
            rows=grid.rows,
            theme=heading.theme or ("ship" if ship else "town"),
            rules=heading.rulebook,
            visibility=heading.visibility,
            weather=heading.weather,
            gravity=heading.gravity,
            ship=ship,
            initiative=heading.initiative,
            turn_limit=heading.turn_limit or self._catalogue.numbers.turn_limit,
            structure=heading.structure,
            door_bars=heading.door_bars,
            sides=tuple(
                _side(side, name, squares)
                for side, squares, name in zip(sides, starts, _side_names(sides, squads), strict=True)
            ),
            tasks=tuple(tasks),
        )
        parked = tuple(ParkedVehicle.model_validate(dict(entry) | {"side": _index(entry.side)}) for entry in vehicles)
        laid = tuple(LaidMine(type=entry.type, at=entry.at, side=entry.side - 1) for entry in mines)
        return Scenario(
            field=field,
            squads=tuple(squads),
            vehicles=parked,
            mines=laid,
            catalogue=self._catalogue,
            units=units,
            phrases=heading.phrases,
            briefings=tuple(side.briefing for side in sides) if any(side.briefing for side in sides) else (),
        )

    def _units(self, tables: list[Any]) -> tuple[MapUnit, ...]:
        try:
            return read_map_units(tables, self._catalogue, self._file)
        except ContentError as error:
            self._faults += error.faults
            return ()

    def _starts(
        self, sides: list[SideEntry], squads: list[Squad], digits: dict[int, list[Square]], terrain: Terrain
    ) -> list[tuple[Square, ...]]:
        starts = []
        for index, side in enumerate(sides):
            marked = front_first(digits[index], terrain) if index in digits else ()
            if not (marked or side.starts) and (area := [s for s in area_squares(side.deploy) if terrain[s] in CLEAR]):
                marked = spread_out(area, terrain)
            starts.append(tuple(dict.fromkeys(chain(side.starts, marked))))
        placed = [all(unit.at for unit in squad.units) for squad in squads]
        for index in range(len(sides)) if any(starts) or all(placed) else ():
            if not starts[index] and (placed[index] or self._is_faulty(("sides", index, "squad", "units"))):
                # Starts are public, so they must not be taken from where the hidden units stand.
                starts[index] = (farthest_from(list(chain(*starts)), terrain),)
        if all(starts):
            return starts
        ends = opposite_ends(terrain)
        if not any(starts) and len(sides) == len(ends):
            where = " and ".join(f"{x},{y}" for x, y in ends)
            self._warnings.append(Fault(self._file, "", f"the map has no starts; the sides begin at {where}"))
        else:
            for index in (index for index, squares in enumerate(starts) if not squares):
                self._fault(("grid",), f'side {index + 1} has no start; mark its squares with "{index + 1}"')
        return [squares or (ends[index % len(ends)],) for index, squares in enumerate(starts)]

    def _squad(self, index: int, side: SideEntry) -> Squad:
        stock, place = self._catalogue.squads, ("sides", index, "squad")
        if isinstance(side.squad, dict):
            try:
                table = {"name": side.name or f"Side {index + 1}"} | normalise_keys(side.squad, "name")
                return read_map_squad(table, self._catalogue, self._file, place)
            except ContentError as error:
                self._faults += error.faults
        elif side.squad in stock:
            return stock[side.squad]
        elif side.squad is not None:
            self._fault(place, f"unknown squad {quoted(side.squad)}{did_you_mean(side.squad, stock)}")
        return stock[DEFAULT_SQUADS[index % len(DEFAULT_SQUADS)]]


def _side(entry: SideEntry, name: str, starts: tuple[Square, ...]) -> Side:
    deploy = area_squares(entry.deploy)
    return Side(
        name=name,
        starts=starts,
        facing=entry.facing,
        ambushed=entry.ambushed,
        team=entry.team,
        deploy=deploy,
        bot=entry.bot,
    )


def _task(entry: TaskEntry) -> Task:
    title, skill = TASK_DEFAULTS[entry.object]
    filled = {"title": entry.title or title, "skill": entry.skill or skill, "side": _index(entry.side)}
    return Task.model_validate(dict(entry) | filled)


def _side_names(sides: list[SideEntry], squads: list[Squad]) -> list[str]:
    """A side is called after its squad unless it has a name, with its number where two would be called alike."""
    names = [side.name or squad.title for side, squad in zip(sides, squads, strict=True)]
    return [f"{name} {at + 1}" if names.count(name) > 1 else name for at, name in enumerate(names)]
