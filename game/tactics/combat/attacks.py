"""One attack on one target, and its exact odds. Systems roll what previews add up."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from game.grid.geometry import Square
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.dice import Stage
from game.rules.registry import rulebook_of
from game.rules.rulebook import Harm, Rulebook
from game.rules.terms import Blow, Faces, Trial
from game.tactics.combat.armour import doses_short, immune_to_effect, layers_against, softened
from game.tactics.status import ability_check


@dataclass(slots=True)
class Attack:
    field: BattleState
    attacker: Unit
    target: Figure
    trial: Trial
    """The roll: `trial.faces.needs`, `trial.faces.grades` and the itemised `trial.modifiers`."""
    blow: Blow
    origin: Square
    crowd: tuple[int, ...] = ()
    """Whom a miss may hit."""
    uncovered: Faces | None = None
    """The roll without the crew's cover: a face that hits only here strikes the vehicle."""

    @property
    def chance(self) -> Fraction:
        return self.trial.faces.chance

    @property
    def heavy(self) -> bool:
        weapon = self.field.catalogue.weapons.get(self.blow.source)
        return weapon is not None and weapon.harms_hulls

    @property
    def deadly(self) -> bool:
        """An anti-vehicle gun against a person: any hit takes it out."""
        weapon = self.field.catalogue.weapons.get(self.blow.source)
        return weapon is not None and weapon.anti_vehicle and isinstance(self.target, Unit)

    @property
    def structural(self) -> int:
        """What a hit takes off a hull."""
        return self.field.catalogue.harmful[self.blow.source].structure * self.blow.power if self.heavy else 0

    @property
    def harm(self) -> Harm:
        """The spread of points that the target takes after armour, misses included."""
        book = rulebook_of(self.field)
        if isinstance(self.target, Vehicle):
            return flat_harm(book, self.chance, self.structural)
        if self.deadly:
            return flat_harm(book, self.chance, self.target.health.points)
        return harm_to(self.field, self.target, self.trial.faces, self.blow)

    @property
    def drop_chance(self) -> Fraction:
        """That this one attack downs the unit, or wrecks the vehicle."""
        if isinstance(self.target, Vehicle):
            return self.chance if self.structural >= self.target.hull.points else Fraction()
        return self.harm.drops(self.target.health)

    @property
    def effect_chance(self) -> Fraction:
        """That it leaves the weapon's state on the target."""
        if isinstance(self.target, Vehicle) or self.field.catalogue.harmful[self.blow.source].effect is None:
            return Fraction()
        return self.chance * takes_effect(self.field, self.target, self.blow.source)

    @property
    def fitting_chance(self) -> Fraction:
        """That a shot at a vehicle damages one of its components."""
        return min(self.chance, fine_chance(self.trial.faces) * (2 if self.heavy else 1))


def harm_to(field: BattleState, target: Unit, faces: Faces, blow: Blow) -> Harm:
    layers = layers_against(field, target, field.catalogue.harmful[blow.source])
    return rulebook_of(field).harm(faces, softened(field, target, blow), layers)


@lru_cache(maxsize=512)
def flat_harm(book: Rulebook, chance: Fraction, points: int) -> Harm:
    return Harm(book, {(0, False): 1 - chance, (points, False): chance} if points else {(0, False): Fraction(1)})


def takes_effect(field: BattleState, target: Unit, source: str) -> Fraction:
    """The chance that a hit leaves its state."""
    harmful = field.catalogue.harmful[source]
    if harmful.effect is None or immune_to_effect(field, target, harmful) or doses_short(field, target, harmful):
        return Fraction()
    return 1 - ability_check(field, target, harmful.effect.resist).chance if harmful.effect.resist else Fraction(1)


@lru_cache(maxsize=512)
def fine_chance(faces: Faces) -> Fraction:
    return faces.stage.chance(lambda verdict: verdict.fine)


def heavy_second_chance(faces: Faces) -> Stage[bool]:
    """Rolled after a heavy weapon's plain hit, this doubles its chance of damaging a component."""
    fine, plain = fine_chance(faces), faces.chance - fine_chance(faces)
    share = min(Fraction(1), fine / plain)
    return Stage([(True, share.numerator), (False, share.denominator - share.numerator)])
