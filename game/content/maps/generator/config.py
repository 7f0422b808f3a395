"""Generator configuration, from `assets/generator.toml` and `assets/plots.toml`."""

from typing import Any

from pydantic import Field

from game.content.io.paths import asset_tables
from game.content.vocabulary import Definition, Theme
from game.grid.tiles import Tile

Table = dict[str, Any]
"""Part of a map file."""
Point = tuple[int, int]
"""In percent of a plot's length and breadth."""


class Brush(Definition):
    tile: Tile
    width: int
    wobble: int = 0
    road: bool = False
    over: tuple[Tile, ...] = ()
    through_walls: Tile | None = None


class Plot(Definition):
    paths: tuple[tuple[str, tuple[Point, ...]], ...]
    start: Point
    goal: Point
    exit: Point
    even: bool = False
    hull: tuple[Point, ...] = ()


class Setting(Definition):
    kind: str
    themes: tuple[Theme, ...]
    places: tuple[str, ...]
    plots: tuple[Plot, ...]
    storm: str = ""
    ship: bool = False


class Thing(Definition):
    name: str
    phrase: str


class GoalConfig(Definition):
    briefings: tuple[str, ...]
    title: str
    size: tuple[int, int]
    turns: int
    twists: tuple[str, ...]
    sides: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    things: tuple[Thing, ...] = ()
    count: int = 1
    enemies: int = 0
    reserves: int = 0
    waves: tuple[int, ...] = ()
    wave_size: int = 0
    task: Table = Field(default_factory=dict)
    person: Table = Field(default_factory=dict)


class Storm(Definition):
    weather: str
    visibility: int
    briefing: str


class TwistConfig(Definition):
    briefings: tuple[str, ...] = ()
    side_goal: bool = False
    turn: int = 0
    count: int = 0


class GeneratorConfig(Definition):
    usual_units: int
    growth: int
    extra_units: int
    least_approach: int
    least_cover: int
    spare_turns: int
    post_gap: int
    pickets: int
    patrol_length: tuple[int, int]
    ally_distance: int
    defenders_distance: int
    mast_distance: tuple[int, int]
    held_radius: int
    guard_rings: tuple[int, ...]
    picket_distance: tuple[int, int]
    patrols: int
    clear_of_starts: int
    detour: tuple[int, int]
    usual_length: int
    steps_a_turn: int
    reserve_delay: int
    flight_delay: int
    wave_distance: int
    smallest_wave: int
    last_call: int
    points_to_hold: int
    night_visibility: int
    column_vehicle: str
    troopers: tuple[Table, ...]
    partisan: Table
    loot: tuple[Table, ...]
    names: tuple[str, ...]
    surnames: tuple[str, ...]
    words: dict[str, str]
    goals: dict[str, GoalConfig]
    twists: dict[str, TwistConfig]
    storms: dict[str, Storm]


class PlotsConfig(Definition):
    brushes: dict[str, Brush]
    settings: dict[str, Setting]


CONFIG = GeneratorConfig(**asset_tables("generator.toml"))
PLOTS = PlotsConfig(**asset_tables("plots.toml"))
