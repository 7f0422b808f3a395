"""Catalogue: all gear, species, vehicles, squads and rule tables, by name."""

from functools import cached_property
from typing import Annotated, get_args

from pydantic import Field

from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.rulebooks.registry import NumbersByRulebook
from game.content.schema.gear import (
    Armour,
    CatalogueEntry,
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
from game.content.schema.pricing import Appraiser, Fighter
from game.content.schema.talents import Names, Specialist, Talent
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
    kind: Annotated[str, OMIT_EMPTY] = ""
    """Its kind of specialist, if it is one."""
    talents: Annotated[Names, OMIT_EMPTY] = ()
    """Besides those of its kind."""
    portrait: Annotated[str, Field(max_length=200), OMIT_EMPTY] = ""
    """What its face is drawn from, if not its name."""
    holstered: bool = False
    vip: bool = False
    """The one whom an escort must bring through."""
    at: Annotated[MapSquare | None, OMIT_NONE] = None
    """Its square. Without one it takes one of its side's starts."""
    facing: Annotated[Direction | None, OMIT_NONE] = None
    prone: Annotated[bool, OMIT_EMPTY] = False
    wounds: Annotated[Percent, OMIT_EMPTY] = 0
    """The percentage of its health that it has lost, under any rulebook. At 100 it lies unconscious."""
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
    talents: Annotated[dict[str, Talent], OMIT_EMPTY] = Field(default_factory=dict)
    specialists: Annotated[dict[str, Specialist], OMIT_EMPTY] = Field(default_factory=dict)
    squads: dict[str, Squad] = Field(default_factory=dict)

    @cached_property
    def gear(self) -> dict[str, Gear]:
        """All that a unit can carry."""
        explosives = {name: each for name, each in self.explosives.items() if each.use != "fuel"}
        return {**self.weapons, **explosives, **self.armour, **self.tools, **self.pieces}

    @cached_property
    def harmful(self) -> dict[str, DamageSource]:
        return {**self.weapons, **self.explosives, **self.pieces, **self.hazards}

    def title(self, name: str) -> str:
        """What the screen calls an entry; the name itself if there is no such entry."""
        entry: CatalogueEntry | None
        entry = self.gear.get(name) or self.harmful.get(name) or self.vehicles.get(name) or self.species.get(name)
        entry = entry or self.talents.get(name) or self.specialists.get(name)
        return entry.title if entry else name

    def talents_of(self, trooper: Trooper) -> tuple[str, ...]:
        """Those of its kind, and then its own."""
        innate = self.specialists[trooper.kind].talents if trooper.kind else ()
        return tuple(dict.fromkeys((*innate, *trooper.talents)))

    def talents_open_to(self, kind: str) -> list[Talent]:
        """Those that a role may choose."""
        return [talent for talent in self.talents.values() if kind in talent.roles]

    def stamina_of(self, trooper: Trooper) -> int:
        """Its score, with what its kind multiplies it by."""
        return trooper.stamina * (self.specialists[trooper.kind].stamina_factor if trooper.kind else 1)

    def talent_points(self, trooper: Trooper) -> int:
        kind = self.specialists[trooper.kind].points if trooper.kind else 0
        return kind + sum(self.talents[name].points for name in self.talents_of(trooper))

    def unit_points(self, trooper: Trooper) -> int:
        """Its fighting value or the list price of its species and gear, whichever is more; its training and talents."""
        prices, typical = self.numbers.prices, self.numbers.typical_ability
        listed = self.species[trooper.species].points + sum(self.gear[name].points for name in trooper.gear)
        fighting = round(max(self.fighting_points(trooper).values(), default=0))
        # The mind's three scores are rarely rolled, so together they weigh as one.
        mind = sum(max(0, score - typical) for score in (trooper.intuition, trooper.willpower, trooper.luck)) // 3
        training = sum(sorted(trooper.skills.values())[:-1]) * prices.skill_level
        return max(1, listed, fighting) + training + mind // prices.ability_step + self.talent_points(trooper)

    def fighting_points(self, trooper: Trooper) -> dict[RulebookName, float]:
        """What a unit and its gear are worth in a fight, under each rulebook."""
        return {rules: self.fighting_value(trooper, rules) for rules in self.appraisers}

    def fighting_value(self, trooper: Trooper, rules: RulebookName) -> float:
        """Under one rulebook, which must have an appraiser."""
        scores = trooper.strength, self.stamina_of(trooper), trooper.dexterity, trooper.reaction
        key = rules, trooper.species, *scores, *trooper.skills.items(), trooper.gear
        if key not in self._fighting_values and (weights := self.numbers.prices.fighting):
            fighter = self.fighter(trooper)
            # The value covers its armour and its dearest weapon. It can seldom use a spare, which costs half.
            weapons = sorted(item.points for item in fighter.gear if isinstance(item, Weapon))
            others = sum(item.points for item in fighter.gear if not isinstance(item, Weapon | Armour))
            base = weights.body + sum(weapons[:-1]) // 2 + others
            self._fighting_values[key] = base + (weights.typical - weights.body) * self.appraisers[rules].value(fighter)
        return self._fighting_values[key]

    @cached_property
    def _fighting_values(self) -> dict[object, float]:
        return {}

    def fighter(self, trooper: Trooper) -> Fighter:
        scores = trooper.strength, self.stamina_of(trooper), trooper.dexterity, trooper.reaction
        return Fighter(self.species[trooper.species], *scores, trooper.skills, [self.gear[n] for n in trooper.gear])

    @cached_property
    def appraisers(self) -> dict[RulebookName, Appraiser]:
        weights, score = self.numbers.prices.fighting, self.numbers.typical_ability
        if weights is None or weights.species not in self.species:
            return {}
        skills = dict.fromkeys(get_args(Skill), weights.level)
        gear, guns = ([self.gear[n] for n in names if n in self.gear] for names in (weights.gear, weights.threats))
        typical = Fighter(self.species[weights.species], score, score, score, score, skills, gear)
        threats = [typical._replace(gear=[gun]) for gun in guns]
        return {
            rules: Appraiser(rules, self.under(rules), self.numbers, weights, typical, threats)
            for rules in RULEBOOK_NAMES
        }

    def squad_points(self, squad: Squad) -> int:
        return sum(map(self.unit_points, squad.units)) + sum(self.vehicles[name].points for name in squad.vehicles)
