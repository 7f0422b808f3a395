"""Generator configuration, from `assets/generator.toml`."""

from typing import Any

from pydantic import Field

from game.content.io.paths import asset_tables
from game.content.vocabulary import Definition

Table = dict[str, Any]
"""Part of a map file."""


class MissionConfig(Definition):
    sides: tuple[str, ...]
    briefing: str
    title: str
    label: str
    enemies: int
    depth: int = 0
    spread: int = 0
    count: int = 1
    task: Table = Field(default_factory=dict)
    turns: int = 0
    waves: tuple[int, ...] = ()
    wave_size: int = 0
    person: Table = Field(default_factory=dict)


class GeneratorConfig(Definition):
    extra_units: int
    post_gap: int
    patrol_length: tuple[int, int]
    reserves: int
    reserve_delay: int
    points_to_hold: int
    night_visibility: int
    troopers: tuple[Table, ...]
    names: tuple[str, ...]
    contests: dict[str, str]
    missions: dict[str, MissionConfig]


CONFIG = GeneratorConfig(**asset_tables("generator.toml"))
