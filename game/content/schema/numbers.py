"""The shape of `assets/rules/battlefield.toml`, where each figure is explained."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.vocabulary import (
    Count,
    Definition,
    Few,
    Level,
    Metres,
    Percent,
    Positive,
    RangeGroup,
    Score,
    Signed,
    Size,
)
from game.grid.paths import StepCosts


class Movement(Definition):
    straight: Few
    diagonal: Few
    rough_factor: Few
    climb: Metres
    stand_up: Metres
    dodge_percent: Percent
    sprint_percent: Annotated[int, Field(strict=True, ge=100, le=400)]

    @cached_property
    def costs(self) -> StepCosts:
        return StepCosts(self.straight, self.diagonal, self.rough_factor, self.climb)


class Sighting(Definition):
    smoke_squares: Few
    optics_factor: Few
    darkness: Metres
    shout: Metres


class Shooting(Definition):
    point_blank: Metres
    prone_beyond: Metres
    ranges: Annotated[dict[RangeGroup, tuple[Positive, Positive, Positive]], Field(min_length=6)]
    best_sighted_group: RangeGroup
    in_melee: dict[RangeGroup, Signed]
    usual_power: Few
    burst_rounds: Positive
    burst_targets: Few
    burst_spread: Metres
    crowd: Few
    surrounded: Few
    load_percent: Percent
    holstered: Signed


class Throwing(Definition):
    reach_divisor: Few
    contact_stray: Annotated[tuple[tuple[Metres, Metres], ...], Field(min_length=5, max_length=5)]
    stray_limit_percent: Percent
    bounce_eighths: Annotated[tuple[Level, ...], Field(min_length=5, max_length=5)]
    directions: Annotated[tuple[Level, ...], Field(min_length=1, max_length=20)]
    longest_fuse: Level
    placed_factor: Few
    huge_target: Signed
    missile_miss_percent: tuple[Percent, Percent]
    missile_never_quick: Positive
    secondary_percent: Annotated[int, Field(strict=True, ge=100, le=400)]
    secondary_level: Level
    secondary_quarters: tuple[Level, Level, Level, Level, Level]
    secondary_states: Annotated[tuple[Literal["", "stunned", "prone"], ...], Field(min_length=5, max_length=5)]
    stamina_per_dose: Positive
    most_blocks: Few


class Melee(Definition):
    attackers: Annotated[dict[Size, Few], Field(min_length=3)]
    defenceless_shifts: Signed
    defenceless_result_shifts: Signed
    disarm_shifts: Signed
    rage_shifts: Signed
    knockout_die: Score
    bare_hands: str


class SpeedBand(Definition):
    up_to: Positive
    title: str
    squares_per_turn: Few
    shifts: Signed = 0
    ram: str = ""


class Driving(Definition):
    bands: Annotated[tuple[SpeedBand, ...], Field(min_length=1)]
    collision_die: Few
    collision_metres: Few
    occupant_metres: Positive
    jolt_eighths: Level
    screen_shifts: Signed
    heavy_screen_shifts: Signed
    damaged_engine_percent: Percent
    damaged_steering_factor: Few


class Ship(Definition):
    die: Few
    heavy_misses: Few
    damage_radius: Metres
    damage_turns: Positive


class Care(Definition):
    first_aid: Count
    groggy_turns: Count
    shield_percent: Percent
    burning: str
    poisoned: str
    vacuum: str
    cable: str


class Prices(Definition):
    skill_level: Count
    ability_step: Positive
    budget: Positive


class Numbers(Definition):
    """The battlefield's figures, which hold under every rulebook."""

    typical_ability: Score
    movement: Movement
    sighting: Sighting
    shooting: Shooting
    throwing: Throwing
    melee: Melee
    driving: Driving
    ship: Ship
    care: Care
    prices: Prices
    structure: dict[str, Positive]
    turn_limit: Positive
    zone_points: Positive
