"""The schema of the campaign's tables. `assets/campaign` has a comment on each figure."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from game.content.campaign.events import CastingNumbers, Effects, Epilogue, Event
from game.content.campaign.fields import (
    Entry,
    Key,
    Keys,
    Prose,
    Rank,
    Scale,
    Site,
    Some,
    SomeKeys,
    TeamSize,
    Title,
    Titles,
)
from game.content.rulebooks import RulebookName
from game.content.vocabulary import (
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

MapLength = Annotated[int, Field(strict=True, ge=24, le=96)]
Numbers = Annotated[tuple[SmallCount, ...], Field(max_length=20)]


class UnitTemplate(Entry):
    """A kind of soldier. Its abilities are added to the typical score."""

    species: Key = "human"
    kind: Key = ""
    """Its kind of specialist in the catalogue. A role chooses from that kind's talents."""
    abilities: dict[Ability, Signed] = Field(default_factory=dict)
    skills: dict[Skill, Level] = Field(default_factory=dict)
    gear: Keys = ()


class Role(UnitTemplate):
    growth: SomeKeys
    """The skills and abilities that its levels raise, in turn."""
    perks: Keys = ()
    """Those that it is offered, with any that no role lists."""
    wishes: Keys = ()
    """The gear that the steward looks for. It takes whatever adds most to the fighting value."""


class Modifier(Entry):
    """A trait, a perk, a scar or a bond."""

    abilities: dict[Ability, Signed] = Field(default_factory=dict)
    skills: dict[Skill, Level] = Field(default_factory=dict)
    gear: Keys = ()
    """Issued free for each battle."""
    talents: Keys = ()
    walk: Signed = 0
    run: Signed = 0
    spring: Metres = 0
    rage: Percent = 0
    size: Size | None = None
    ambidextrous: StrictBool = False
    gas_proof: StrictBool = False
    healing: Signed = 0
    learning: Signed = 0


class Founder(Definition):
    role: Key
    level: Rank = 0
    scar: Key = ""
    gear: Keys = ()
    """In place of the role's."""


class Founding(Entry):
    """A company to begin with. What it does not give is as in `[company]`."""

    company: Title | None = None
    """Its name, unless the player gives one. By default, the story's."""
    story: Prose = ""
    founders: Annotated[tuple[Founder, ...], Field(max_length=12)] = ()
    credits: Count | None = None
    hope: Signed = 0
    bonded: StrictBool = False
    """Its first two founders are."""
    vehicles: Keys = ()
    upgrades: Keys = ()
    parts: dict[Key, Count] = Field(default_factory=dict)
    moves: dict[Key, Rank] = Field(default_factory=dict)
    """By faction, how many it has made already."""


class EnemyTemplate(UnitTemplate):
    first_act: SmallCount = 1
    last_act: SmallCount = 20


class Move(Entry):
    """A step of a scheme. Its title and description are of what the faction gains by it."""

    plan: Prose
    """What the faction is about to do, for the contract that would stop it."""
    done: Prose
    contracts: SomeKeys
    unit: Key = ""
    """One of the faction's units, which serves only from then on, and in every force."""
    gear: Keys = ()
    carriers: TeamSize = 12
    """How many plain units of a force get the gear."""
    vehicles: Keys = ()
    ranks: Rank = 0
    leader_ranks: Rank = 0
    extra: Rank = 0
    """More units in each force."""
    weather: Key = ""
    """Of every generated battle against it out of doors."""


class Faction(Entry):
    units: Annotated[dict[Key, EnemyTemplate], Some]
    leader: UnitTemplate
    deputy: UnitTemplate
    """Commands in a showdown once the leader is finished."""
    vehicles: Keys = ()
    edge: Scale = 100
    """How well it fights for its fighting value. It works as a contract's edge does."""
    at: Site = (50, 50)
    parts: Title = "Parts"
    loot: Keys = ()
    """Rare gear, for rewards and side goals."""
    scheme: Prose = ""
    moves: Annotated[dict[Key, Move], Field(max_length=12)] = Field(default_factory=dict)
    """Without any it has no scheme, and is met only in paying jobs."""
    finale: Key = ""
    looming: Prose = ""
    """Told as an act opens, if its scheme is furthest on."""
    hunt: Prose = ""
    broken: Prose = ""
    """The offer of a showdown in the open, and the story of its victory."""
    downfall: Prose = ""
    triumph: Prose = ""
    """The endings, if the last battle is against it."""
    unchecked: Prose = ""
    """Told at the end if its scheme was never broken, and the last battle was against another."""


class Mission(Entry):
    """A written battle. Its key is the name of its map."""

    faction: Key
    won: Prose = ""
    lost: Prose = ""
    at: Site | None = None
    issue: Keys = ()
    skills: dict[Skill, Level] = Field(default_factory=dict)
    first_act: SmallCount = 1
    edge: Scale = 100
    extra: Rank = 0
    """More enemies than usual who may be added, where ranks alone cannot make it hard enough."""
    size: TeamSize | None = None
    """By default, that of the map's own squad."""
    dealt: StrictBool = False
    """The map's enemies only mark posts, over which a force of the faction's units is dealt."""


class Setback(Entry):
    """What a faction suffers for the rest of the campaign."""

    strength: Signed = 0
    loses: Literal["explosives", "vehicles"] | None = None


class Ground(Entry):
    kind: Key
    theme: Theme | None = None
    width: MapLength | None = None
    height: MapLength | None = None
    """By default the size follows the goal and the team."""
    places: Titles
    at: Annotated[tuple[Site, ...], Field(max_length=500)] = ()
    """Where each place is. Any more are put near the middle."""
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
    side_goals: Keys = ()
    holds_field: StrictBool = False
    vehicles: StrictBool = False
    leader: StrictBool = False
    setback: Key = ""
    first_act: SmallCount = 1


class Grade(Definition):
    strength: Scale
    pay: Scale


class Reward(Definition):
    """What a victory brings besides the fee, which it lessens."""

    pay: Scale = 100
    parts: Rank = 0
    hope: Rank = 0
    loot: StrictBool = False
    recruit: StrictBool = False


class Act(Entry):
    contracts: Annotated[int, Field(strict=True, ge=0, le=20)]
    stakes: SmallCount = 3
    """How many of a round's offers are about a scheme."""
    written: Numbers = ()
    """Which of its contracts, from 1, are written missions."""
    showdown: Literal["finale", "hunt"] = "finale"
    showdown_grade: Grade = Grade(strength=100, pay=100)
    showdown_size: TeamSize = 6
    sizes: Annotated[tuple[TeamSize, ...], Some]
    pay: Count
    rank: Rank
    recruit_level: Rank
    shop: Keys = ()
    interludes: Annotated[tuple[Prose, ...], Field(max_length=20)] = ()
    """One is told after each of its contracts."""


class Story(Entry):
    company: Title
    start: Site
    won: Prose
    lost: Prose
    abandoned: Prose


class Difficulty(Entry):
    strength: Scale
    pay: Scale
    deaths: Scale
    hope: SmallCount
    clock: Signed = 0
    """More turns for the fallen to live."""
    bot: BotLevel = "veteran"


class Upgrade(Modifier):
    """A project for the ship. Each level adds these figures once more, and acts on everyone as a perk does."""

    prices: Annotated[tuple[Count, ...], Field(min_length=1, max_length=5)]
    faction: Key = ""
    parts: Rank = 0
    """Of that faction, for each level."""
    gives: Effects = Effects()
    beds: Count = 0
    bunks: Count = 0
    days: Count = 0
    salvage: Count = 0
    training: Count = 0
    clock: Rank = 0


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
    staples: Keys
    shop_size: SmallCount
    shop_wanted: Rank
    wanted_gain: Percent


class WoundNumbers(Definition):
    rest: Annotated[int, Field(strict=True, ge=1, le=100)]
    medtank: Percent
    beds: Count
    unfit: Annotated[int, Field(strict=True, ge=1, le=99)]
    fallen: Annotated[int, Field(strict=True, ge=0, le=99)]
    rest_days: SmallCount
    dies_left: Percent
    captured_left: Percent
    captured_conceding: Percent
    conceding: Percent
    captive_days: Positive
    scarred: Percent
    most_scars: Rank


class ExperienceNumbers(Definition):
    battle: Count
    victory: Count
    goal: Count
    felled: Count
    deed: Count
    levels: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=20)]
    perk_levels: Numbers
    choices: Annotated[int, Field(strict=True, ge=1, le=4)]
    ability_step: SmallCount


class Bond(Modifier):
    battles: SmallCount
    grief: Key


class EnemyNumbers(Definition):
    strength: Scale
    growth: Percent
    most: Scale
    by_act: dict[RulebookName, Annotated[tuple[Scale, ...], Some]] = Field(default_factory=dict)
    """Further acts go by the last figure."""
    rulebook_edge: dict[RulebookName, Scale] = Field(default_factory=dict)
    """How much a rulebook favours the enemy. It changes the threat, and not the force."""
    most_extra: Rank
    rank_ability: Rank
    rank_spread: Rank
    escape_ranks: Rank
    escape_strength: Percent
    most_escapes: Rank
    leaderless: Signed
    talent_value: Scale
    hope_moves: Numbers
    threats: Annotated[tuple[Scale, ...], Field(min_length=4, max_length=4)]
    chances: Annotated[tuple[Percent, ...], Field(min_length=5, max_length=5)]


class OfferNumbers(Definition):
    grades: Annotated[dict[Key, Grade], Some]
    rewards: Annotated[dict[Key, Reward], Some]
    most: Annotated[int, Field(strict=True, ge=1, le=3)]
    fewest_days: SmallCount
    day_length: SmallCount
    salvage: Annotated[tuple[Count, ...], Some]
    parts: Rank
    job_pay: Scale
    advance: Percent
    hunt: Key
    showdown_parts: Rank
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
    house: Annotated[tuple[HouseRule, ...], Field(max_length=10)]
    """The house rules of every battle. A campaign keeps those that it began with."""
    story: Story
    acts: Annotated[dict[Key, Act], Field(min_length=1, max_length=20)]
    difficulties: Annotated[dict[Key, Difficulty], Some]
    company: CompanyNumbers
    companies: Annotated[dict[Key, Founding], Some]
    wounds: WoundNumbers
    experience: ExperienceNumbers
    enemy: EnemyNumbers
    offers: OfferNumbers
    upgrades: Annotated[dict[Key, Upgrade], Field(max_length=60)]
    names: Annotated[dict[Key, Titles], Some]
    """By species. These are the species that join."""
    roles: Annotated[dict[Key, Role], Some]
    traits: Annotated[dict[Key, Modifier], Some]
    perks: Annotated[dict[Key, Modifier], Some]
    scars: Annotated[dict[Key, Modifier], Some]
    bond: Bond
    factions: Annotated[dict[Key, Faction], Some]
    missions: dict[Key, Mission]
    casting: CastingNumbers
    events: dict[Key, Event]
    epilogues: dict[Key, Epilogue]
    setbacks: dict[Key, Setback]
    contracts: Annotated[dict[Key, ContractType], Some]
    grounds: Annotated[dict[Key, Ground], Some]
    weather: Annotated[dict[Key, Weather], Some]
