"""Triggers as a map file writes them. Sides are counted from 1."""

from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool

from game.content.errors import did_you_mean
from game.content.io.names import canonical, quoted
from game.content.maps.schema import (
    AreaField,
    DirectionField,
    NameField,
    NameList,
    SideNumber,
    SquareField,
    TitleField,
    TomlTable,
    as_list,
)
from game.content.schema.triggers import MAX_MESSAGE_LENGTH, MAX_TRIGGER_ACTIONS, TriggerAction, TriggerCondition
from game.content.vocabulary import MAX_SIDES, Count, Definition, Positive, SmallCount
from game.grid.tiles import Tile

_TILES = {tile.id: tile for tile in Tile} | {tile.value: tile for tile in Tile}


def _tile(value: object) -> Tile:
    if isinstance(value, str) and (tile := _TILES.get(value) or _TILES.get(canonical(value[:80]))):
        return tile
    hint = did_you_mean(str(value)[:80], (tile.id.replace("-", " ") for tile in Tile))
    raise ValueError(f'must be a terrain such as "rubble", or its character in the grid, not {quoted(value)}{hint}')


def _true_for_any(value: object) -> object:
    return None if value is True else value


def _by_key(union: Any) -> dict[str, type[Definition]]:
    return {key: shape for shape in get_args(union) for key in get_args(shape.model_fields["kind"].annotation)}


CONDITIONS, ACTIONS = _by_key(TriggerCondition), _by_key(TriggerAction)
"""The stored shape of each condition and action, by the key that opens it."""

_Message = Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE_LENGTH), AfterValidator(str.strip)]
_Name = Annotated[TitleField, Field(min_length=1)]
_Area = Annotated[AreaField, Field(min_length=1)]


class TriggerEntry(TomlTable):
    when: dict[str, Any]
    do: Annotated[list[Any], Field(min_length=1, max_length=MAX_TRIGGER_ACTIONS), BeforeValidator(as_list)]
    only_if: NameList = Field((), alias="if")
    unless: NameList = ()
    repeat: StrictBool = False
    delay: Count = 0


class WhenEntry(TomlTable):
    turn: Positive | None = None
    enters: _Area | None = None
    task: _Name | None = None
    door: SquareField | None = None
    falls: Annotated[_Name | None, BeforeValidator(_true_for_any)] = None
    alarm: Annotated[SideNumber | None, BeforeValidator(_true_for_any)] = None
    met: _Name | None = None
    failed: _Name | None = None
    flag: _Name | None = None

    every: Positive | None = None
    side: SideNumber | None = None
    unit: _Name | None = None


class DoEntry(TomlTable):
    say: _Message | None = None
    arrive: Any = None
    vehicle: NameField | None = None
    terrain: Annotated[Tile | None, BeforeValidator(_tile)] = None
    lock: SquareField | None = None
    unlock: SquareField | None = None
    open: SquareField | None = None
    explode: NameField | None = None
    alert: SideNumber | None = None
    reveal: _Name | None = None
    add_goal: dict[str, Any] | None = None
    end: _Message | None = None
    set: _Name | None = None
    clear: _Name | None = None

    to: Annotated[tuple[SideNumber, ...], Field(max_length=MAX_SIDES), BeforeValidator(as_list)] = ()
    side: SideNumber | None = None
    winner: SideNumber | None = None
    area: _Area | None = None
    at: SquareField | None = None
    facing: DirectionField | None = None
    announce: StrictBool = False
    count: SmallCount = 1
