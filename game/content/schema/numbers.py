"""The schema of `assets/rules/battlefield.toml`, where each figure is explained."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from game.content.rulebooks import RulebookName
from game.content.vocabulary import (
    Condition,
    Count,
    Definition,
    Factor,
    Level,
    Metres,
    Percent,
    Positive,
    RangeGroup,
    Score,
    Signed,
    Size,
    SmallCount,
)
from game.grid.paths import StepCosts


class MovementNumbers(Definition):
    straight: SmallCount
    diagonal: SmallCount
    rough_factor: SmallCount
    climb: Metres
    stand_up: Metres
    dodge_percent: Percent
    sprint_percent: Annotated[int, Field(strict=True, ge=100, le=400)]

    @cached_property
    def costs(self) -> StepCosts:
        return StepCosts(self.straight, self.diagonal, self.rough_factor, self.climb)


class SightNumbers(Definition):
    smoke_squares: SmallCount
    optics_factor: SmallCount
    darkness: Metres
    shout: Metres
    high_ground_percent: Annotated[int, Field(strict=True, ge=100, le=1000)] = 200
    surprise_shifts: Annotated[tuple[tuple[Positive, Signed], ...], Field(max_length=10)] = (
        (10, -3), (30, -2), (100, -1),
    )  # fmt: skip


class ShootingNumbers(Definition):
    point_blank: Metres
    prone_beyond: Metres
    ranges: Annotated[dict[RangeGroup, tuple[Positive, Positive, Positive]], Field(min_length=6)]
    best_sighted_group: RangeGroup
    in_melee: dict[RangeGroup, Signed]
    usual_power: SmallCount
    burst_rounds: Positive
    burst_targets: SmallCount
    burst_spread: Metres
    crowd: SmallCount
    surrounded: SmallCount
    load_percent: Percent
    holstered: Signed


class ThrowingNumbers(Definition):
    reach_divisor: SmallCount
    contact_stray: Annotated[tuple[tuple[Metres, Metres], ...], Field(min_length=5, max_length=5)]
    stray_limit_percent: Percent
    bounce_eighths: Annotated[tuple[Level, ...], Field(min_length=5, max_length=5)]
    directions: Annotated[tuple[Level, ...], Field(min_length=1, max_length=20)]
    longest_fuse: Level
    placed_factor: SmallCount
    huge_target: Signed
    missile_miss_percent: tuple[Percent, Percent]
    missile_never_quick: Positive
    secondary_percent: Annotated[int, Field(strict=True, ge=100, le=400)]
    secondary_level: Level
    secondary_quarters: tuple[Level, Level, Level, Level, Level]
    secondary_states: Annotated[tuple[Literal["", "stunned", "prone"], ...], Field(min_length=5, max_length=5)]
    stamina_per_dose: Positive
    most_blocks: SmallCount


class MeleeNumbers(Definition):
    attackers: Annotated[dict[Size, SmallCount], Field(min_length=3)]
    defenceless_shifts: Signed
    defenceless_result_shifts: Signed
    disarm_shifts: Signed
    rage_shifts: Signed
    knockout_die: Score
    bare_hands: str


class StuntNumbers(Definition):
    standing_jump: Metres = 4
    running_jump: Metres = 6
    dive: Metres = 4
    jump_shifts: Signed = 2
    run_up_shifts: Signed = 1
    long_shifts: Signed = -2
    dive_shifts: Signed = 2
    shove_shifts: Signed = 1
    topple_shifts: Signed = 0
    snatch_shifts: Signed = 2
    handicap_shifts: Signed = -1
    falling_cover: str = ""
    improvised_weapon: str = ""
    """These two name catalogue entries, which older records lack."""


class SpeedBand(Definition):
    up_to: Positive
    title: str
    squares_per_turn: SmallCount
    shifts: Signed = 0
    ram: str = ""


class DrivingNumbers(Definition):
    bands: Annotated[tuple[SpeedBand, ...], Field(min_length=1)]
    collision_die: SmallCount
    collision_metres: SmallCount
    occupant_metres: Positive
    jolt_eighths: Level
    screen_shifts: Signed
    heavy_screen_shifts: Signed
    damaged_engine_percent: Percent
    damaged_steering_factor: SmallCount
    nearly_still: Metres = 4


class ShipNumbers(Definition):
    die: SmallCount
    heavy_misses: SmallCount
    damage_radius: Metres
    damage_turns: Positive
    failure_rolls: Annotated[tuple[tuple[Positive, Count], ...], Field(max_length=10)] = (
        (150, 5), (400, 3), (1000, 2), (10_000, 1),
    )  # fmt: skip
    failure_turns: Positive = 2


class InjuryNumbers(Definition):
    first_aid: Count
    bleed_out: Positive = 4
    groggy_turns: Count
    shield_percent: Percent
    burning: str
    poisoned: str
    vacuum: str
    cable: str


class FightingValueNumbers(Definition):
    body: Count
    typical: Count
    species: str
    level: Level
    gear: Annotated[tuple[str, ...], Field(max_length=20)]
    threats: Annotated[tuple[str, ...], Field(min_length=1, max_length=20)]
    circumstances: Annotated[tuple[tuple[Factor, ...], ...], Field(min_length=1, max_length=20)]
    turns: SmallCount
    moving_percent: Percent
    overkill_percent: Percent
    unarmed_percent: Percent
    off_hand_percent: Percent
    most_toughness: SmallCount
    fast_per_mille: Percent
    slow_per_mille: Percent
    reaction_per_mille: Percent
    dexterity_per_mille: Percent = 0
    level_per_mille: Percent = 0
    stamina_power_percent: Percent = 0
    range_percent: dict[RangeGroup, Count]
    use_percent: dict[str, Count]
    effect_percent: dict[Condition, Percent]


class PointCosts(Definition):
    skill_level: Count
    ability_step: Positive
    budget: Positive
    fighting: FightingValueNumbers | None = None
    """Older records have none, and price a unit by its species, gear and training alone."""


class NoticeShifts(Definition):
    behind: Signed = 0
    soft_cover: Signed = 0
    hard_cover: Signed = 0
    prone: Signed = 0
    running: Signed = 0
    vehicle: Signed = 0
    suspicious: Signed = 0


class NoiseNumbers(Definition):
    running: Metres = 0
    engine: Metres = 0
    melee: Metres = 0
    shot: Metres = 0
    blast: Metres = 0
    crash: Metres = 0


class AwarenessNumbers(Definition):
    """All are 0 in a record from before there were guards."""

    ranges: tuple[tuple[Metres, Signed], ...] = ()
    base: dict[RulebookName, Signed] = Field(default_factory=dict)
    close: Metres = 0
    muffled_percent: Percent = 0
    startling_percent: Percent = 0
    search_turns: Count = 0
    alarm_turns: Count = 0
    shifts: NoticeShifts = NoticeShifts()
    noise: NoiseNumbers = NoiseNumbers()


class FireAndMoveNumbers(Definition):
    pin_rounds: SmallCount = 5
    pin_spread: Level = 1
    pinned_shifts: Signed = -7
    pinned_target_shifts: Signed = 3
    crossfire_degrees: Literal[30, 45, 60, 90] = 90
    pinned_crossfire_degrees: Literal[30, 45, 60, 90] = 30
    crossfire_range: Metres = 40
    crossfire_shifts: Signed = 3
    crossfire_result_shifts: Level = 1
    point_blank_shifts: Signed = 2
    point_blank_result_shifts: Level = 1
    shot_limit_percent: Score = 70


class GroundNumbers(Definition):
    """Unset in a record from before there were drums, straw, lamps and bars."""

    fuel: str = ""
    spread: Level = 0
    burn_turns: Count = 0
    lamp_radius: Metres = 0
    force_shifts: Signed = 0


class Numbers(Definition):
    """The battlefield's figures, which hold under every rulebook."""

    typical_ability: Score
    movement: MovementNumbers
    sighting: SightNumbers
    shooting: ShootingNumbers
    throwing: ThrowingNumbers
    melee: MeleeNumbers
    stunts: StuntNumbers = Field(default_factory=StuntNumbers)
    driving: DrivingNumbers
    ship: ShipNumbers
    care: InjuryNumbers
    prices: PointCosts
    structure: dict[str, Positive]
    turn_limit: Positive
    zone_points: Positive
    momentum: SmallCount = 3
    fire_and_move: FireAndMoveNumbers = FireAndMoveNumbers()
    awareness: AwarenessNumbers = AwarenessNumbers()
    ground: GroundNumbers = GroundNumbers()
