"""The schema of a map file. Words may be in any letter case, and sides are counted from 1."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, model_validator

from game.content.checks.consistency import MAX_NAME_LENGTH
from game.content.errors import did_you_mean
from game.content.io.coercion import normalise_keys
from game.content.io.names import canonical, quoted
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.content.schema.goal_forms import GoalKind
from game.content.schema.phrases import MAX_BRIEFING_LENGTH, Phrases
from game.content.schema.scenario import MAX_GRAVITY, MIN_GRAVITY, STANDARD_GRAVITY
from game.content.vocabulary import (
    MAX_MAP_SIZE,
    MAX_SIDES,
    MAX_UNITS,
    BotLevel,
    Coordinate,
    Count,
    Definition,
    Metres,
    Positive,
    Signed,
    Skill,
    SmallCount,
    Theme,
)
from game.grid.bit_grid import BitGrid, row_span
from game.grid.geometry import DIRECTIONS, Direction, Region, Square

LARGEST_GRID = BitGrid(MAX_MAP_SIZE, MAX_MAP_SIZE)
MAX_MAP_ENTRIES = {"sides": MAX_SIDES, "vehicles": 100, "mines": 500, "goals": 24, "tasks": 20, "units": MAX_UNITS}
MAX_MAP_ENTRIES |= {"triggers": 100, "items": 100, "labels": 100, "exits": 20}

_DIRECTION_OF = {
    spelling: way
    for way in DIRECTIONS
    for spelling in (way.label, way.label.replace("-", ""), "".join(part[0] for part in way.label.split("-")))
}


def _word(value: object) -> object:
    return canonical(value[: 2 * MAX_NAME_LENGTH]) if isinstance(value, str) else value


def parse_direction(value: object) -> Direction:
    word = _word(value)
    if isinstance(word, str) and word in _DIRECTION_OF:
        return _DIRECTION_OF[word]
    hint = did_you_mean(str(word), (way.label for way in DIRECTIONS)) if isinstance(word, str) else ""
    raise ValueError(f'must be a compass point such as "north" or "south-west", not {quoted(value)}{hint}')


def _gravity(value: object) -> int:
    least, most = MIN_GRAVITY / STANDARD_GRAVITY, MAX_GRAVITY / STANDARD_GRAVITY
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"must be a number of g from {least:g} to {most:g}, such as 0.5, not {quoted(value)}")
    return round(value * STANDARD_GRAVITY)


def _pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"must be a square written as [x, y], not {quoted(value)}")
    return value


def _one_or_more(value: object) -> object:
    if isinstance(value, list) and not all(isinstance(item, dict) for item in value):
        raise ValueError("must be written as { from = [x, y], to = [x, y] }, or be a list of those")
    return [value] if isinstance(value, dict) else value


def as_list(value: object) -> object:
    """Where a list is wanted, one value may stand alone."""
    return value if isinstance(value, list | tuple) else [value]


def _squad(value: object) -> object:
    if not isinstance(value, str | dict):
        raise ValueError(f"must be a squad's name in quotes or a table of its units, not {quoted(value)}")
    return _word(value)


AnyCase = BeforeValidator(_word)
NameField = Annotated[str, AnyCase]
TitleField = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(str.strip)]
DirectionField = Annotated[Direction, BeforeValidator(parse_direction)]
SquareField = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
SquareList = Annotated[tuple[SquareField, ...], Field(max_length=MAX_UNITS)]
NameList = Annotated[tuple[TitleField, ...], Field(max_length=20), BeforeValidator(as_list)]
SideNumber = Annotated[int, Field(strict=True, ge=1, le=MAX_SIDES)]
BriefingField = Annotated[str, Field(max_length=MAX_BRIEFING_LENGTH), AfterValidator(str.strip)]


class TomlTable(Definition):
    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, data: object) -> object:
        keys = (field.alias or key for key, field in cls.model_fields.items())
        return normalise_keys(data, *keys) if isinstance(data, dict) else data


class MapHeader(TomlTable):
    """The keys at the top of the file. The lists are read entry by entry, so that one fault hides no other."""

    kind: Annotated[Literal["map"], AnyCase] = "map"
    name: TitleField = ""
    briefing: BriefingField = ""
    grid: str = ""
    rulebook: Annotated[RulebookName, AnyCase] = DEFAULT_RULEBOOK
    theme: Annotated[Theme | None, AnyCase] = None
    weather: Annotated[Literal["clear", "night", "fog", "dust"], AnyCase] = "clear"
    visibility: Positive | None = None
    gravity: Annotated[int, BeforeValidator(_gravity)] = STANDARD_GRAVITY
    """Written in g, and kept in hundredths."""
    ship: StrictBool | None = None
    initiative: Annotated[Literal["side", "unit"] | None, AnyCase] = None
    turn_limit: Positive | None = None
    structure: Annotated[dict[NameField, Positive], Field(max_length=20)] = Field(default_factory=dict)
    sides: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["sides"])] = Field(default_factory=list)
    vehicles: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["vehicles"])] = Field(default_factory=list)
    mines: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["mines"])] = Field(default_factory=list)
    goals: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["goals"])] = Field(default_factory=list)
    tasks: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["tasks"])] = Field(default_factory=list)
    units: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["units"])] = Field(default_factory=list)
    triggers: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["triggers"])] = Field(default_factory=list)
    items: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["items"])] = Field(default_factory=list)
    labels: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["labels"])] = Field(default_factory=list)
    exits: Annotated[list[Any], Field(max_length=MAX_MAP_ENTRIES["exits"])] = Field(default_factory=list)
    withdrawal: StrictBool = True
    door_bars: StrictBool = False
    phrases: Phrases = ()


_FIRST_COLUMN = sum(row_span(LARGEST_GRID.width, y, 0, 0) for y in range(LARGEST_GRID.height))


class Rectangle(TomlTable):
    """Two opposite corners, both included."""

    first: SquareField = Field(alias="from")
    last: SquareField = Field(alias="to")

    def region(self) -> Region:
        """Its squares on the largest map that there can be."""
        (left, right), (top, bottom) = (sorted(axis) for axis in zip(self.first, self.last, strict=True))
        column = _FIRST_COLUMN >> (LARGEST_GRID.height - 1 - bottom + top) * LARGEST_GRID.width
        return column * row_span(LARGEST_GRID.width, 0, left, right) << top * LARGEST_GRID.width


AreaField = Annotated[tuple[Rectangle, ...], Field(max_length=512), BeforeValidator(_one_or_more)]


def area_region(area: tuple[Rectangle, ...]) -> Region:
    return reduce(or_, (part.region() for part in area), 0)


def area_squares(area: tuple[Rectangle, ...]) -> tuple[Square, ...]:
    return tuple(LARGEST_GRID.squares(area_region(area)))


class SideEntry(TomlTable):
    name: TitleField = ""
    squad: Annotated[Any, AfterValidator(_squad)] = None
    starts: SquareList = ()
    facing: DirectionField | None = None
    ambushed: StrictBool = False
    team: SideNumber | None = None
    briefing: BriefingField = ""
    deploy: AreaField = ()
    bot: Annotated[BotLevel | None, AnyCase] = None


class VehicleEntry(TomlTable):
    type: NameField
    at: SquareField
    heading: DirectionField = Direction.EAST
    speed: Metres = 0
    side: SideNumber | None = None
    crew: Count = 0


class MineEntry(TomlTable):
    type: NameField
    at: SquareField
    side: SideNumber


class GoalEntry(TomlTable):
    kind: Annotated[GoalKind, AnyCase]
    title: TitleField = ""
    side: SideNumber | None = None
    area: AreaField = ()
    count: Positive | None = None
    otherwise: SideNumber | None = None
    name: TitleField = ""
    unit: NameList = ()
    task: NameList = ()
    item: NameList = ()
    vehicle: NameList = ()
    at: SquareField | None = None
    hold: SmallCount | None = None
    required: StrictBool | None = None
    optional: StrictBool = False
    hidden: StrictBool = False
    after: NameList = ()


class ItemEntry(TomlTable):
    at: SquareField
    gear: NameField = ""
    name: TitleField = ""
    count: SmallCount = 1
    hidden: StrictBool | None = None


class LabelEntry(TomlTable):
    at: SquareField
    text: Annotated[TitleField, Field(min_length=1)]


class ExitEntry(TomlTable):
    side: SideNumber
    area: Annotated[AreaField, Field(min_length=1)]


class TaskEntry(TomlTable):
    object: Annotated[Literal["console", "safe", "bomb"], AnyCase]
    at: SquareField
    title: TitleField = ""
    skill: Annotated[Skill | None, AnyCase] = None
    successes: SmallCount = 1
    turns: SmallCount = 1
    shifts: Signed = 0
    side: SideNumber | None = None
    opens: SquareList = ()
    explosive: NameField = ""
    deadline: Count = 0
