"""Units in a map file: a squad's keys, and those that say where and how a unit starts."""

from typing import Any, Self

from pydantic import StrictBool, model_validator

from game.content.errors import ContentError, Fault
from game.content.io.coercion import normalise_keys
from game.content.io.validation import KeyPath, limit_faults, validate
from game.content.maps.schema import DirectionField, SideNumber, SquareField, SquareList, TomlTable
from game.content.schema.catalogue import MAP_ONLY_KEYS, Catalogue, Squad
from game.content.schema.scenario import MapUnit
from game.content.squads import read_squad
from game.content.vocabulary import MAX_UNITS, Percent


class UnitStart(TomlTable):
    """The `MAP_ONLY_KEYS` of a unit, as they are typed."""

    at: SquareField | None = None
    facing: DirectionField | None = None
    prone: StrictBool = False
    wounds: Percent = 0
    captive: StrictBool = False
    unaware: StrictBool = False
    patrol: SquareList = ()

    @model_validator(mode="after")
    def _fallen_only_lie(self) -> Self:
        if self.wounds == 100 and (self.at is None or self.captive or self.unaware or self.patrol):
            raise ValueError("a unit with 100 wounds needs an `at`, and cannot be a captive or a guard")
        return self


class _Owner(TomlTable):
    side: SideNumber


def read_map_squad(table: dict[str, Any], catalogue: Catalogue, file: str, within: KeyPath) -> Squad:
    """A squad that is written out in a map. Raises ContentError with all of its faults."""
    table = normalise_keys(table, "units")
    faults: list[Fault] = []
    starts: list[UnitStart] = []
    if isinstance(units := table.get("units"), list) and len(units) <= MAX_UNITS:
        parts = [_split(unit, MAP_ONLY_KEYS) for unit in units]
        table["units"] = [rest for _, rest in parts]
        for index, (start, _) in enumerate(parts):
            try:
                starts.append(validate(UnitStart, start, file, (*within, "units", index)))
            except ContentError as error:
                faults += error.faults
    try:
        squad = read_squad(table, catalogue, file, within)
    except ContentError as error:
        faults += error.faults
    if faults:
        raise ContentError(*limit_faults(faults))
    placed = (unit.model_copy(update=dict(start)) for unit, start in zip(squad.units, starts, strict=True))
    return squad.model_copy(update={"units": tuple(placed)})


def read_map_units(tables: list[Any], catalogue: Catalogue, file: str) -> tuple[MapUnit, ...]:
    """The map's own `[[units]]`. Raises ContentError with all of their faults."""
    parts = [_split(table, ("side",)) for table in tables]
    faults: list[Fault] = []
    sides = []
    for index, (owner, rest) in enumerate(parts):
        try:
            sides += [validate(_Owner, owner, file, ("units", index)).side - 1] if isinstance(rest, dict) else []
        except ContentError as error:
            faults += error.faults
    try:
        squad = {"name": "units", "units": [rest for _, rest in parts]}
        troopers = read_map_squad(squad, catalogue, file, ()).units if tables else ()
    except ContentError as error:
        faults += error.faults
    if faults:
        raise ContentError(*limit_faults(faults))
    return tuple(MapUnit(side=side, trooper=trooper) for side, trooper in zip(sides, troopers, strict=True))


def _split(unit: Any, keys: tuple[str, ...]) -> tuple[dict[str, Any], Any]:
    """These keys of a unit's table, and the rest of it."""
    if not isinstance(unit, dict):
        return {}, unit
    rest = normalise_keys(unit, *keys)
    return {key: rest.pop(key) for key in keys if key in rest}, rest
