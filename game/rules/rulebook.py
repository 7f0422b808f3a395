"""Rulebook: the base class for all that differs between rule sets. Play and previews ask nothing else of one."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import product, starmap
from math import lcm, prod
from typing import ClassVar, Literal, NamedTuple

from game.content.rulebooks.blocks import NumbersBlock
from game.content.schema.catalogue import Catalogue
from game.model.components import Attributes, Health
from game.model.orders import Allowance, Gait, IllegalOrder
from game.model.refusals import Refusal
from game.model.rolls import RollTerms
from game.rules.damage import ArmourLayer, DamageRoll, DamageSpec, Wound, limited
from game.rules.dice import Distribution, tally
from game.rules.rolls import BEST, FULL_DAMAGE, WORST, Attempt, Impact, RollResult, RollTable, SkillRoll, d100_table

_Wounds = Distribution[tuple[int, bool]]
"""Points taken, and whether they strike Body."""
_FULL_BLAST = RollTable(Distribution([(RollResult(0, WORST, Impact(), "cannot-duck"), 1)]), RollTerms())


class ActionCost(NamedTuple):
    """The cost of an order in movement and actions, for a rulebook to take from the allowance."""

    gait: Gait | Literal["stance", "drive"] | None = None
    action: Literal["micro", "standard", "last", "whole"] | None = None
    """After a `last` action the go is over; a `whole` one allows nothing before it either."""


class DamageOdds:
    """The exact distribution of one attack's damage to one target."""

    def __init__(self, rulebook: "Rulebook", wounds: dict[tuple[int, bool], Fraction]) -> None:
        self._rulebook = rulebook
        self.wounds = wounds
        """The chance of each number of points taken, and of whether they are vital."""
        self._drops: dict[tuple[int, int], Fraction] = {}
        # Over one denominator, since each sum of two fractions costs a greatest common divisor.
        whole = lcm(*(chance.denominator for chance in wounds.values()))
        shares = (taken * chance.numerator * (whole // chance.denominator) for (taken, _), chance in wounds.items())
        self.exact_mean = Fraction(sum(shares), whole)
        self.mean = float(self.exact_mean)
        self.hundredths = round(self.exact_mean * 100)

    @cached_property
    def damage(self) -> dict[int, Fraction]:
        """Points taken after armour, 0 included, with their chances."""
        spread = {0: Fraction()}
        for (taken, _), chance in sorted(self.wounds.items()):
            spread[taken] = spread[taken] + chance if taken in spread else chance
        return spread

    def drops(self, health: Health) -> Fraction:
        """The chance that it takes a unit with this health out of the fight, or kills one that is unconscious."""
        key = health.points, health.body
        if key not in self._drops:
            self._drops[key] = sum(
                (
                    chance
                    for (taken, vital), chance in self.wounds.items()
                    if self._rulebook.suffer(health, Wound(taken, vital=vital)).fate != health.fate
                ),
                Fraction(),
            )
        return self._drops[key]


class Rulebook(ABC):
    sequence: ClassVar[Literal["by-side", "by-unit"]]
    initiative_by: ClassVar[Literal["side", "unit"]]
    numbers: NumbersBlock
    saves_against_all: ClassVar[bool] = False
    """Whether armour works against every weapon, and not only against the harm that it `stops`."""
    strike_per_action: ClassVar[bool] = False
    """Whether each action may be one strike. If not, a unit has one melee attack a turn, of one or more blows."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.declares_orders = self.sequence == "by-side"
        """Whether each side declares all its orders, to be played later. If not, each order is played at once."""
        remember = lru_cache(maxsize=4096)
        self.attempt = remember(self._attempt)
        """The roll for a use of a skill."""
        self.check = remember(self._check)
        """An ability check, moved by some shifts. A `reflex` is the leap from a vehicle's path."""
        self.blast = remember(self._blast)
        """The roll that sets what one unit in a blast takes. Every face has an impact. A Reaction of 0 cannot duck."""
        self.ruling = remember(self._damage_roll)
        """The damage roll of a hit, through armour."""
        self.harm = remember(self._harm)
        """The exact damage odds of a roll, over all its hits."""
        self.actions_after = remember(self._actions_after)
        """How many actions a move leaves time for; None if the move cannot be afforded."""
        self.wounds = remember(self._all_wounds)
        """Each wound that a hit can leave, with what each layer of armour absorbs."""
        self._wounds = remember(self._enumerate)

    def _actions_after(self, left: Allowance, gait: Gait | Literal["stance"]) -> int | None:
        try:
            actions = self.spend(left, ActionCost(gait)).actions
        except IllegalOrder:
            return None
        return int(gait != "sprint") if self.declares_orders else actions

    @abstractmethod
    def initiative(self, reaction: int) -> tuple[Distribution[int], int]:
        """The initiative roll, and what breaks its ties."""

    @abstractmethod
    def allowance(self, sheet: Attributes) -> Allowance: ...

    @abstractmethod
    def spend(self, left: Allowance, effort: ActionCost) -> Allowance:
        """What is left afterwards. Raises IllegalOrder if it cannot be afforded."""

    @abstractmethod
    def _attempt(self, attempt: Attempt) -> SkillRoll: ...

    @abstractmethod
    def _check(self, score: int, shifts: int = 0, reflex: bool = False) -> RollTable: ...

    @property
    @abstractmethod
    def worst_odds(self) -> RollTable:
        """The roll of a stray shot."""

    @property
    @abstractmethod
    def best_odds(self) -> RollTable:
        """The roll that keeps a hold."""

    def _blast(self, attempt: Attempt, reaction: int) -> RollTable:
        return _halved_by(self.check(reaction)) if reaction else _FULL_BLAST

    def _damage_roll(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> DamageRoll:
        if blow.outright:
            return DamageRoll((), lambda: Wound(blow.outright, (0,) * len(layers)), tuple)
        roll = self._ruling(blow, impact, layers)
        return limited(roll, blow.limit) if blow.limit else roll

    @abstractmethod
    def _ruling(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> DamageRoll: ...

    @abstractmethod
    def full_health(self, sheet: Attributes) -> Health: ...

    @abstractmethod
    def suffer(self, health: Health, wound: Wound) -> Health: ...

    def linger(self, health: Health) -> Health:
        """Bleeding: a wounded unit's health after the end of a turn."""
        return health

    def mend(self, health: Health, points: int) -> Health:
        restored = min(health.full, health.points + points)
        return replace(health, points=restored, bleeding=0, fate="up" if restored > 0 else health.fate)

    def _enumerate(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> _Wounds:
        wounds = self.wounds(blow, impact, layers).weighted
        return tally(((wound.taken, wound.vital), ways) for wound, ways in wounds)

    def _all_wounds(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> Distribution[Wound]:
        ruling = self.ruling(blow, impact, layers)
        faces = product(*([face for face, _ in stage.weighted] for stage in ruling.stages))
        ways = product(*([weight for _, weight in stage.weighted] for stage in ruling.stages))
        return tally(zip(starmap(ruling.wound, faces), map(prod, ways), strict=True))

    def _harm(self, faces: RollTable, blow: DamageSpec, layers: tuple[ArmourLayer, ...]) -> DamageOdds:
        nothing = Distribution([((0, False), 1)])
        branches = [
            (self._wounds(blow, impact, layers) if impact else nothing, weight)
            for impact, weight in faces.impacts.weighted
        ]
        scale = prod({stage.total for stage, _ in branches})
        weights: Counter[tuple[int, bool]] = Counter()
        for stage, weight in branches:
            for wound, ways in stage.weighted:
                weights[wound] += weight * ways * (scale // stage.total)
        return DamageOdds(self, {wound: Fraction(ways, scale * faces.stage.total) for wound, ways in weights.items()})


def require_fresh_for_sprint(left: Allowance, effort: ActionCost) -> None:
    if effort.gait == "sprint" and not left.fresh:
        raise IllegalOrder(Refusal("sprint-alone"))


@cache
def roll_under(target: int) -> RollTable:
    """A plain ability check: d100 at or under the score."""
    passed, failed = RollResult(0, BEST, Impact(), "passed"), RollResult(0, WORST, None, "failed")
    terms = RollTerms("under", target)
    return d100_table(lambda face: (passed if face <= target else failed)._replace(face=face), terms)


@lru_cache(maxsize=256)
def _halved_by(check: RollTable) -> RollTable:
    return check.with_impacts(lambda verdict: Impact(FULL_DAMAGE // 2 if verdict.hit else FULL_DAMAGE))
