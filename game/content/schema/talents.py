"""Talents, which are special moves, and the kinds of specialist that have them."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.gear import CatalogueEntry, StatusEffect
from game.content.vocabulary import CloudKind, Metres, Percent, SmallCount

Timing = Literal["now", "wind-up", "lane", "each-turn", "on-fall", "second-phase"]
Few = Annotated[int, Field(strict=True, ge=0, le=20)]
MAX_TALENTS = 8
Names = Annotated[tuple[str, ...], Field(max_length=MAX_TALENTS)]


class TalentEffects(CatalogueEntry):
    """Each key is one effect, with its file in `tactics/talents/effects`. They take place in this order."""

    breach: Annotated[int, Field(strict=True, ge=0, le=10_000)] = 0
    """Structure points off each wall, door and piece of cover."""
    harm: str = ""
    """A hazard, which strikes with no roll to hit."""
    shots: Few = 0
    """Of its own gun, at each one caught."""
    volley: Metres = 0
    """It and each friend this near fire a shot at the target."""
    hypnotise: bool = False
    inflict: StatusEffect | None = None
    pin: bool = False
    expose: bool = False
    push: Metres = 0
    pull: bool = False
    leap: bool = False
    revive: Percent = 0
    heal: Percent = 0
    shield: Percent = 0
    cloud: CloudKind | None = None
    scan: bool = False
    seize: bool = False
    send: Metres = 0
    """The nearest friend walks up to this far, to the square."""
    escape: bool = False


EFFECT_KEYS = tuple(key for key in TalentEffects.model_fields if key not in CatalogueEntry.model_fields)


class Talent(TalentEffects):
    icon: str = "talent"
    roles: Names = ()
    """The kinds of specialist that may choose it in the squad builder and the campaign."""
    faction: str = ""
    timing: Timing = "now"
    charges: Few = 0
    """Uses in a battle; 0 for no limit."""
    cooldown: Few = 0
    """Turns that it sits out after the turn of its use."""
    phase: Literal[0, 1, 2] = 0
    """The one phase in which a boss has it; 0 for both."""

    aim: Literal["self", "square", "enemy", "friend", "fallen"] = "self"
    range: Metres = 0
    blind: bool = False
    """It needs no line to its aim."""
    shape: Literal["circle", "line", "cone"] = "circle"
    radius: Metres = 0
    through_walls: bool = False
    catches: Literal["all", "enemies", "friends"] = "all"
    species: Names = ()
    """If any are named, it works only on these."""

    fragile: bool = False
    """A wound breaks the wind-up."""
    lone: Metres = 0
    """The wind-up fails if the target has a friend this near."""
    waves: SmallCount = 1
    creep: Metres = 0
    """How much further on each wave is marked."""
    turns: SmallCount = 1
    """How many more turns its cloud, shield or exposure lasts."""
    careful: bool = False
    """Its shots have careful aim, and ignore the target's movement."""
    raises_dead: bool = False
    escort: Metres = 0
    """Its shield covers itself alone, from all sides, while a friend is this near."""

    @property
    def effects(self) -> tuple[str, ...]:
        return tuple(key for key in EFFECT_KEYS if getattr(self, key))

    @property
    def ordered(self) -> bool:
        """If not, it sets itself off."""
        return self.timing in ("now", "wind-up", "lane")

    @property
    def marks(self) -> bool:
        return self.timing in ("wind-up", "lane")

    @property
    def shows_area(self) -> bool:
        """If not, nothing happens on the ground round its user, and the area's edge would only give the user away."""
        return self.aim != "self" or self.marks or bool(self.harm or self.cloud or self.breach or self.push)

    @property
    def follows(self) -> bool:
        """Its mark is on a unit, and not on the ground."""
        return self.aim == "enemy"


class Specialist(CatalogueEntry):
    """A player's role, or one of a faction's specialists. Its description explains it when it is first met."""

    icon: str = "talent"
    faction: str = ""
    talents: Names = ()
    """Those that every unit of this kind has."""
    stamina_factor: SmallCount = 1
    second_phase: Percent = 0
    """Makes it a boss, whose second phase begins at this share of its health."""
