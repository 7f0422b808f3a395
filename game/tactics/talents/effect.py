"""What every effect's definition says. Play and previews both plan it, one unit at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from game.content.vocabulary import Condition
from game.grid.geometry import Square
from game.model.snapshots import Unit, with_component
from game.model.state import BattleState
from game.rules.rulebook import DamageOdds
from game.tactics.combat.attacks import Attack
from game.tactics.talents.casts import Cast


class EffectPreview(NamedTuple):
    """What one effect does to one unit, if that unit is still up when its turn comes."""

    effect: str
    unit: Unit
    """For an effect on the ground or on a whole side, the talent's user."""
    chance: Fraction = Fraction(1)
    harm: DamageOdds | None = None
    """Misses included."""
    attack: Attack | None = None
    condition: Condition | None = None
    condition_chance: Fraction = Fraction()
    points: int = 0
    """Of health restored."""
    squares: tuple[Square, ...] = ()
    """The way that the unit goes, or the ground that changes."""


EFFECTS: dict[str, type["Effect"]] = {}
"""By key. It is complete once `game.tactics.talents.effects` is imported."""


@dataclass(frozen=True)
class Effect:
    """The component that asks the effect's processor to do it, for one unit."""

    cast: Cast
    unit: int
    key: ClassVar[str]
    """Its key in a talent's table."""
    on_user: ClassVar[bool] = False
    """It is done once, for the user, and not for each one caught."""
    by_sight: ClassVar[bool] = False
    """It is planned on what the user's side knows, as an order is."""

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            EFFECTS[cls.key] = cls

    @classmethod
    def subjects(cls, field: BattleState, cast: Cast) -> Sequence[int]:
        if cls.on_user:
            return () if cast.user is None else (cast.user,)
        return cast.caught

    @classmethod
    def plan(cls, field: BattleState, cast: Cast, unit: Unit) -> Self | None:
        """None if it would do nothing to this unit."""
        return cls(cast, unit.id) if unit.up else None

    def preview(self, field: BattleState) -> EffectPreview:
        return EffectPreview(self.key, field.units[self.unit])

    def foresee(self, field: BattleState) -> None:
        """Makes on a forecast the changes that need no roll and bear on the effects after it."""

    def foresee_parts(self, field: BattleState, *parts: object) -> None:
        for part in parts:
            field.place(with_component(field.units[self.unit], type(part), part))
