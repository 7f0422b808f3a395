"""Attacks: one attack on one target, with its exact odds. Play rolls what previews add up."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from game.grid.geometry import Square
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution
from game.rules.registry import rulebook_of
from game.rules.rolls import RollResult, RollTable, SkillRoll
from game.rules.rulebook import DamageOdds, Rulebook
from game.tactics.combat.armour import below_gas_threshold, immune_to_effect, layers_against, reduce_damage, resist_roll
from game.tactics.status import ability_check


@dataclass(slots=True)
class Attack:
    field: BattleState
    attacker: Unit
    target: Figure
    trial: SkillRoll
    """The roll: `trial.faces.terms`, `trial.faces.grades` and the itemised `trial.modifiers`."""
    blow: DamageSpec
    origin: Square
    crowd: tuple[int, ...] = ()
    """Whom a miss may hit."""
    uncovered: RollTable | None = None
    """The roll without the crew's cover: a face that hits only here strikes the vehicle."""
    off_hand: bool = False

    @property
    def chance(self) -> Fraction:
        return self.trial.faces.chance

    def glancing(self, miss: RollResult) -> RollResult | None:
        """The hit on the vehicle, if only the crew's cover made this a miss."""
        if self.uncovered is None or self.trial.faces.hit_on(miss.face):
            return None
        return self.uncovered.hit_on(miss.face)

    @property
    def heavy(self) -> bool:
        weapon = self.field.catalogue.weapons.get(self.blow.source)
        return weapon is not None and weapon.harms_hulls

    @property
    def instant_kill(self) -> bool:
        """An anti-vehicle gun against a person: any hit takes it out."""
        weapon = self.field.catalogue.weapons.get(self.blow.source)
        return weapon is not None and weapon.anti_vehicle and isinstance(self.target, Unit)

    @property
    def hull_damage(self) -> int:
        """What a hit takes off a hull."""
        return self.field.catalogue.harmful[self.blow.source].structure * self.blow.power if self.heavy else 0

    @property
    def harm(self) -> DamageOdds:
        """The spread of points that the target takes after armour, misses included."""
        book = rulebook_of(self.field)
        if isinstance(self.target, Vehicle):
            return flat_damage_odds(book, self.chance, self.hull_damage)
        if self.instant_kill:
            return flat_damage_odds(book, self.chance, max(0, self.target.health.points))
        return damage_odds(self.field, self.target, self.trial.faces, self.blow)

    @property
    def stray_harm(self) -> int:
        """What a miss into the crowd is expected to take off the attacker's friends, in hundredths of a point."""
        field, odds = self.field, rulebook_of(self.field).worst_odds
        friends = [field.units[id] for id in self.crowd if not field.hostile(self.attacker.side, field.units[id].side)]
        harm = sum(replace(self, target=f, trial=self.trial._replace(faces=odds)).harm.hundredths for f in friends)
        return int(harm * (1 - self.chance) / len(self.crowd)) if harm else 0

    @property
    def drop_chance(self) -> Fraction:
        """That this one attack downs the unit, kills it if it is unconscious, or wrecks the vehicle."""
        if isinstance(self.target, Vehicle):
            return self.chance if self.hull_damage >= self.target.hull.points else Fraction()
        if self.instant_kill and self.target.unconscious:
            return self.chance * (1 - ability_check(self.field, self.target, "luck").chance)
        return self.harm.drops(self.target.health)

    @property
    def effect_chance(self) -> Fraction:
        """That it leaves the weapon's state on the target."""
        if isinstance(self.target, Vehicle) or self.field.catalogue.harmful[self.blow.source].effect is None:
            return Fraction()
        return self.chance * status_effect_chance(self.field, self.target, self.blow.source)

    @property
    def component_chance(self) -> Fraction:
        """That a shot at a vehicle damages one of its components."""
        return min(self.chance, critical_chance(self.trial.faces) * (2 if self.heavy else 1))


def damage_odds(field: BattleState, target: Unit, faces: RollTable, blow: DamageSpec) -> DamageOdds:
    layers = layers_against(field, target, field.catalogue.harmful[blow.source])
    return rulebook_of(field).harm(faces, reduce_damage(field, target, blow), layers)


@lru_cache(maxsize=512)
def flat_damage_odds(book: Rulebook, chance: Fraction, points: int) -> DamageOdds:
    return DamageOdds(book, {(0, False): 1 - chance, (points, False): chance} if points else {(0, False): Fraction(1)})


def status_effect_chance(field: BattleState, target: Unit, source: str) -> Fraction:
    """The chance that a hit leaves its state."""
    harmful = field.catalogue.harmful[source]
    effect = harmful.effect
    if effect is None or not target.up:
        return Fraction()
    if immune_to_effect(field, target, harmful) or below_gas_threshold(field, target, harmful):
        return Fraction()
    return 1 - resist_roll(field, target, harmful, effect.resist).chance if effect.resist else Fraction(1)


@lru_cache(maxsize=512)
def critical_chance(faces: RollTable) -> Fraction:
    return faces.stage.chance(lambda verdict: verdict.fine)


def heavy_critical_roll(faces: RollTable) -> Distribution[bool]:
    """Rolled after a heavy weapon's plain hit, this doubles its chance of damaging a component."""
    fine, plain = critical_chance(faces), faces.chance - critical_chance(faces)
    share = min(Fraction(1), fine / plain)
    return Distribution([(True, share.numerator), (False, share.denominator - share.numerator)])
