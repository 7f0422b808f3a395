"""Catalogue: all gear, species, vehicles, squads and rule tables, by name."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from game.content.rulebooks.registry import NumbersByRulebook
from game.content.schema.gear import (
    Armour,
    DamageSource,
    Explosive,
    Gear,
    MusicPiece,
    Species,
    ToolItem,
    VehicleType,
    Weapon,
)
from game.content.schema.numbers import Numbers
from game.content.vocabulary import (
    MAX_UNITS,
    OMIT_EMPTY,
    OMIT_NONE,
    Definition,
    Level,
    MapSquare,
    Percent,
    Score,
    Skill,
    SmallCount,
)
from game.grid.geometry import Direction

Wounds = Annotated[int, Field(strict=True, ge=0, le=99)]
MAP_ONLY_KEYS = ("at", "facing", "prone", "wounds", "captive", "unaware", "patrol")
"""What only a map can say of a unit, since a squad file is for any map."""


class Trooper(Definition):
    """A unit definition: its abilities, skills and gear, as a squad lists them."""

    name: str
    species: str = "human"
    strength: Score = 45
    stamina: Score = 45
    dexterity: Score = 45
    reaction: Score = 45
    intuition: Score = 45
    willpower: Score = 45
    luck: Score = 45
    limbs: SmallCount | None = None
    rage: Percent | None = None
    skills: dict[Skill, Level] = Field(default_factory=dict)
    gear: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    """A name for each item, so three grenades stand three times. The first weapon starts in hand."""
    holstered: bool = False
    vip: bool = False
    """The one whom an escort must bring through."""
    at: Annotated[MapSquare | None, OMIT_NONE] = None
    """Its square. Without one it takes one of its side's starts."""
    facing: Annotated[Direction | None, OMIT_NONE] = None
    prone: Annotated[bool, OMIT_EMPTY] = False
    wounds: Annotated[Wounds, OMIT_EMPTY] = 0
    """The percentage of its health that it has lost, which means the same under every rulebook."""
    captive: Annotated[bool, OMIT_EMPTY] = False
    unaware: Annotated[bool, OMIT_EMPTY] = False
    patrol: Annotated[tuple[MapSquare, ...], Field(max_length=MAX_UNITS), OMIT_EMPTY] = ()


class Squad(Definition):
    name: str
    title: str
    description: str = ""
    units: Annotated[tuple[Trooper, ...], Field(min_length=1, max_length=MAX_UNITS)]
    vehicles: Annotated[tuple[str, ...], Field(max_length=20)] = ()
    """Each starts near the squad, with the best pilot left at its controls."""


class Catalogue(NumbersByRulebook):
    numbers: Numbers
    weapons: dict[str, Weapon]
    explosives: dict[str, Explosive]
    armour: dict[str, Armour]
    tools: dict[str, ToolItem]
    pieces: dict[str, MusicPiece]
    hazards: dict[str, DamageSource]
    """Damage that nobody carries: bare hands, rams, fire, vacuum."""
    species: dict[str, Species]
    vehicles: dict[str, VehicleType]
    squads: dict[str, Squad] = Field(default_factory=dict)

    @cached_property
    def gear(self) -> dict[str, Gear]:
        """All that a unit can carry."""
        return {**self.weapons, **self.explosives, **self.armour, **self.tools, **self.pieces}

    @cached_property
    def harmful(self) -> dict[str, DamageSource]:
        return {**self.weapons, **self.explosives, **self.pieces, **self.hazards}

    def title(self, name: str) -> str:
        """What the screen calls an entry; the name itself if there is no such entry."""
        entry = self.gear.get(name) or self.hazards.get(name) or self.vehicles.get(name) or self.species.get(name)
        return entry.title if entry else name

    def unit_points(self, trooper: Trooper) -> int:
        prices = self.numbers.prices
        scores = (trooper.strength, trooper.stamina, trooper.dexterity, trooper.reaction)
        scores_of_mind = (trooper.intuition, trooper.willpower, trooper.luck)
        typical = self.numbers.typical_ability
        # The mind's three scores are rarely rolled, so together they weigh as one.
        above = sum(score - typical for score in scores) + sum(scores_of_mind) // len(scores_of_mind) - typical
        training = sum(trooper.skills.values()) * prices.skill_level
        gear = sum(self.gear[name].points for name in trooper.gear)
        return max(1, self.species[trooper.species].points + above // prices.ability_step + training) + gear

    def squad_points(self, squad: Squad) -> int:
        return sum(map(self.unit_points, squad.units)) + sum(self.vehicles[name].points for name in squad.vehicles)
