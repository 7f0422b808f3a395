"""The schema of the campaign's tables. `assets/campaign` has a comment on each figure."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, StrictBool

from game.content.io.names import canonical, printable
from game.content.rulebooks import RulebookName
from game.content.vocabulary import (
    OMIT_EMPTY,
    Ability,
    BotLevel,
    Count,
    Definition,
    HouseRule,
    Level,
    Metres,
    Percent,
    Positive,
    Signed,
    Size,
    Skill,
    SmallCount,
    Theme,
)

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SKILLS: tuple[Skill, ...] = get_args(Skill)
MAX_TITLE_LENGTH = 40


def _one_line(text: str) -> str:
    if not text.strip() or printable(text) != text:
        raise ValueError("must be one line of plain text")
    return text.strip()


Key = Annotated[str, Field(max_length=60), AfterValidator(canonical)]
Keys = Annotated[tuple[Key, ...], Field(max_length=100)]
SomeKeys = Annotated[Keys, Field(min_length=1)]
Title = Annotated[str, Field(max_length=MAX_TITLE_LENGTH), AfterValidator(_one_line)]
Titles = Annotated[tuple[Title, ...], Field(min_length=1, max_length=500)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(str.strip)]
Scale = Annotated[int, Field(strict=True, ge=10, le=400)]
"""A percentage of the usual."""
TeamSize = Annotated[int, Field(strict=True, ge=1, le=12)]
Rank = Annotated[int, Field(strict=True, ge=0, le=12)]
MapLength = Annotated[int, Field(strict=True, ge=24, le=96)]
Some = Field(min_length=1, max_length=100)


class Entry(Definition):
    title: Title
    description: Prose = ""


class UnitTemplate(Entry):
    """A kind of soldier. Its abilities are added to the typical score."""

    species: Key = "human"
    abilities: dict[Ability, Signed] = Field(default_factory=dict)
    skills: dict[Skill, Level] = Field(default_factory=dict)
    gear: Keys = ()


class Role(UnitTemplate):
    growth: SomeKeys
    """The skills and abilities that the steward raises, in turn."""
    perks: Keys = ()
    wishes: Keys = ()
    """The gear that the steward looks for. It takes whatever adds most to the fighting value."""


class Modifier(Entry):
    """A trait or a perk."""

    abilities: dict[Ability, Signed] = Field(default_factory=dict)
    skills: dict[Skill, Level] = Field(default_factory=dict)
    gear: Keys = ()
    """Issued free for each battle."""
    walk: Metres = 0
    run: Metres = 0
    spring: Metres = 0
    rage: Percent = 0
    size: Size | None = None
    ambidextrous: StrictBool = False
    gas_proof: StrictBool = False
    healing: Signed = 0
    learning: Signed = 0


class EnemyTemplate(UnitTemplate):
    first_act: SmallCount = 1
    last_act: SmallCount = 20


class Faction(Entry):
    units: Annotated[dict[Key, EnemyTemplate], Some]
    leader: UnitTemplate
    deputy: UnitTemplate
    """Commands the faction's written mission once the leader is finished."""
    vehicles: Keys = ()
    edge: Scale = 100
    """How well it fights for its fighting value. It works as a contract's edge does."""


class Setback(Entry):
    """What a faction suffers for the rest of the campaign."""

    strength: Signed = 0
    loses: Literal["explosives", "vehicles"] | None = None


class Ground(Entry):
    kind: Key
    theme: Theme | None = None
    width: MapLength | None = None
    height: MapLength | None = None
    """Without both, the size follows the team and the goal."""
    places: Titles
    outdoors: StrictBool = True


class Weather(Entry):
    look: Literal["clear", "night", "fog", "dust"] = "clear"
    visibility: Positive | None = None
    weight: SmallCount = 1


class ContractType(Entry):
    goal: Key
    grounds: SomeKeys
    edge: Scale = 100
    """How much the goal favours the enemy. It gets that much less strength, and the threat counts it that much more."""
    pay: Scale = 100
    holds_field: StrictBool = False
    vehicles: StrictBool = False
    leader: StrictBool = False
    setback: Key = ""
    first_act: SmallCount = 1


class Grade(Definition):
    strength: Scale
    pay: Scale


class Finale(Entry):
    map: Key
    faction: Key
    size: TeamSize
    strength: Scale
    edge: Scale = 100
    pay: Count
    days: Count
    won: Prose
    lost: Prose


class Act(Entry):
    contracts: Annotated[int, Field(strict=True, ge=0, le=20)]
    factions: SomeKeys
    sizes: Annotated[tuple[TeamSize, ...], Some]
    pay: Count
    rank: Rank
    recruit_level: Rank
    shop: Keys = ()
    interludes: Annotated[tuple[Prose, ...], Field(max_length=20)] = ()
    finale: Finale


class Story(Entry):
    company: Title
    won: Prose
    lost: Prose
    abandoned: Prose


class Difficulty(Entry):
    strength: Scale
    pay: Scale
    deaths: Scale
    hope: SmallCount
    bot: BotLevel = "veteran"


class Upgrade(Entry):
    """An improvement to the ship. Each level adds these figures once more."""

    prices: Annotated[tuple[Count, ...], Field(min_length=1, max_length=5)]
    beds: Count = 0
    bunks: Count = 0
    days: Count = 0
    salvage: Count = 0
    training: Count = 0


class CompanyNumbers(Definition):
    founders: SomeKeys
    credits: Count
    bunks: TeamSize
    fewest: TeamSize
    recruits: SmallCount
    most_items: SmallCount
    spread: Annotated[int, Field(strict=True, ge=0, le=30)]
    standard_role: Key
    standard_price: Positive
    hiring: Scale
    resale: Percent
    repair: Percent


class WoundNumbers(Definition):
    rest: Annotated[int, Field(strict=True, ge=1, le=100)]
    medtank: Percent
    beds: Count
    hospital: Count
    unfit: Annotated[int, Field(strict=True, ge=1, le=99)]
    fallen: Annotated[int, Field(strict=True, ge=0, le=99)]
    rest_days: SmallCount
    dies_recovered: Percent
    dies_left: Percent
    captured_left: Percent
    captive_days: Positive


class ExperienceNumbers(Definition):
    battle: Count
    victory: Count
    goal: Count
    felled: Count
    deed: Count
    levels: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=20)]
    perk_levels: Annotated[tuple[SmallCount, ...], Field(max_length=20)]
    ability_step: SmallCount


class EnemyNumbers(Definition):
    strength: Scale
    growth: Percent
    most: Scale
    by_act: dict[RulebookName, Annotated[tuple[Scale, ...], Some]] = Field(default_factory=dict)
    """Further acts go by the last figure."""
    most_extra: Rank
    rank_ability: Rank
    rank_spread: Rank
    escape_ranks: Rank
    escape_strength: Percent
    most_escapes: Rank
    leaderless: Signed
    threats: Annotated[tuple[Scale, ...], Field(min_length=4, max_length=4)]


class OfferNumbers(Definition):
    grades: Annotated[dict[Key, Grade], Some]
    most: Annotated[int, Field(strict=True, ge=1, le=3)]
    days: Annotated[tuple[SmallCount, ...], Some]
    salvage: Annotated[tuple[Count, ...], Some]
    salvage_cost: Count
    day_pay: Count
    advance: Percent
    small_job: Key
    small_size: TeamSize
    small_grade: Grade
    trouble: TeamSize
    rescue: Key
    rescue_grade: Grade
    hope_lost: Count
    hope_lost_finale: Count
    hope_won_finale: Count


class CampaignTables(Definition):
    house: Annotated[tuple[HouseRule, ...], OMIT_EMPTY] = ()
    """The house rules of every battle. A campaign keeps those that it began with."""
    story: Story
    acts: Annotated[dict[Key, Act], Field(min_length=1, max_length=20)]
    difficulties: Annotated[dict[Key, Difficulty], Some]
    company: CompanyNumbers
    wounds: WoundNumbers
    experience: ExperienceNumbers
    enemy: EnemyNumbers
    offers: OfferNumbers
    upgrades: Annotated[dict[Key, Upgrade], Field(max_length=8)]
    names: Annotated[dict[Key, Titles], Some]
    """By species. These are the species that join."""
    roles: Annotated[dict[Key, Role], Some]
    traits: Annotated[dict[Key, Modifier], Some]
    perks: Annotated[dict[Key, Modifier], Some]
    factions: Annotated[dict[Key, Faction], Some]
    setbacks: dict[Key, Setback]
    contracts: Annotated[dict[Key, ContractType], Some]
    grounds: Annotated[dict[Key, Ground], Some]
    weather: Annotated[dict[Key, Weather], Some]
