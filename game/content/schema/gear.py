"""Gear, species and vehicle definitions. Behaviour comes from these traits: no system names an item."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.rulebooks.registry import ArmourByRulebook, DamageByRulebook
from game.content.vocabulary import (
    OMIT_NONE,
    Ability,
    CloudKind,
    Condition,
    Count,
    DamageType,
    Definition,
    Metres,
    Percent,
    Positive,
    RangeGroup,
    ShotLook,
    Signed,
    Size,
    Skill,
    SmallCount,
    SpeciesLook,
    VehicleLook,
    WeaponLook,
)


class CatalogueEntry(Definition):
    name: str
    """Kebab-case, and unique in the whole catalogue."""
    title: str
    description: str = ""
    points: Count = 0


class Gear(CatalogueEntry):
    grams: Annotated[int, Field(strict=True, ge=0, le=1_000_000)] = 0


class StatusEffect(Definition):
    """A status effect that a hit inflicts, unless the victim passes a check on `resist`."""

    condition: Condition
    turns: Positive
    resist: Ability | None = None


class DamageSource(DamageByRulebook, Gear):
    """Anything that does damage. For a weapon with settings, the figures are per SEU."""

    harm: DamageType
    structure: Count = 0
    """Taken off walls, doors and cover; by heavy weapons and blasts, off a vehicle's hull too."""
    effect: StatusEffect | None = None
    noise: Annotated[Metres | None, OMIT_NONE] = None
    """How far guards hear it. Without one it is as loud as any shot, blow or blast."""


class Weapon(DamageSource):
    use: Literal["ranged", "melee", "grenade-launcher", "missile-launcher"] = "ranged"
    skill: Skill
    look: WeaponLook = "rifle"
    shot: ShotLook = "tracer"
    group: RangeGroup = "D"
    rate: SmallCount = 1
    """Shots a turn; for a missile launcher, how many of the quickest missiles it fires at once."""
    hands: Literal[1, 2] = 2
    clip: Count = 0
    """Rounds or SEU when full. With 0 it needs none."""
    clips: Count = 1
    """Spare clips that come with it."""
    draw: Positive = 1
    """Rounds or SEU for one shot or blow, at setting 1."""
    feed: Literal["rounds", "power", "own-power"] = "rounds"
    """`power` can also draw on a power pack; `own-power` takes only its own clips."""
    settings: SmallCount = 1
    """The highest power setting."""
    bursts: bool = False
    heavy: bool = False
    anti_vehicle: bool = False
    primitive: bool = False
    """Never breaches a hull, and cannot fail to fire."""
    shift: Signed = 0
    """A melee weapon's own column shift."""
    adds_punch: bool = True
    """Not every rulebook makes this exception."""
    thrown: bool = False
    """Takes no careful aim."""

    @property
    def harms_hulls(self) -> bool:
        return self.heavy or self.anti_vehicle


class Explosive(DamageSource):
    use: Literal["grenade", "charge", "missile", "mine", "fuel"]
    """Nobody carries fuel: it stands on the map."""
    skill: Skill
    radius: Metres
    rate: SmallCount = 1
    """How many can be thrown in a turn."""
    launch_turns: SmallCount = 1
    secondary: bool = False
    cone: bool = False
    throw_limit: Count = 0
    """Grams of a charge that can be thrown; with 0 it can only be placed."""
    grams_per_metre: Count = 0
    """A charge's radius grows by a metre for each such weight."""
    extra_structure: Count = 0
    thrown_structure: Percent = 100
    thrown_living: Percent = 100
    crushes_screens: bool = False
    cloud: CloudKind | None = None
    cloud_turns: Count = 0


class Armour(ArmourByRulebook, Gear):
    use: Literal["suit", "screen"] = "suit"
    stops: tuple[DamageType, ...]
    wear: Count = 0
    """Points that it absorbs before it is ruined; 0 if it never wears out."""
    seu_per_hit: Count = 0
    points_per_seu: Count = 0
    proof: bool = False
    """Also keeps off the states that the kinds it stops would leave."""
    sealed: bool = False
    """Keeps out gas and vacuum."""


class ToolItem(Gear):
    power: Count = 0
    """SEU in a pack, shared by weapons and the screen."""
    optics: bool = False
    telescopic: bool = False
    first_aid: bool = False


class MusicPiece(DamageSource):
    """Music that takes whole turns to perform."""

    use: Literal["strike", "mend", "shield"]
    turns: SmallCount
    reach: Metres
    mends: Count = 0


class Species(CatalogueEntry):
    look: SpeciesLook = "human"
    walk: Metres
    run: Metres
    size: Size = "normal"
    limbs: SmallCount = 4
    """Bare hands give an attack for each pair."""
    shapes_limbs: bool = False
    """Each individual may have its own number of limbs."""
    ambidextrous: bool = False
    rage: Percent = 0
    spring: Metres = 0
    gas_proof: bool = False
    barred_groups: tuple[RangeGroup, ...] = ()
    stamina_factor: SmallCount = 1


class VehicleType(CatalogueEntry):
    look: VehicleLook = "car"
    size: Literal[1, 2]
    top_speed: Annotated[int, Field(strict=True, ge=6, le=200)]
    acceleration: Annotated[int, Field(strict=True, ge=6, le=200)]
    braking: Annotated[int, Field(strict=True, ge=6, le=200)]
    hull: Positive
    seats: Annotated[tuple[Literal["open", "enclosed"], ...], Field(min_length=1, max_length=12)]
    """The first is the driver's."""
    hover: bool = False
    screen: bool = False
    guns: tuple[str, ...] = ()
