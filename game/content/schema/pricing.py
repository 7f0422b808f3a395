"""Unit pricing: a fighting value from what a unit can deal and take together, under one rulebook.

A squad's strength goes by (number of units)² × damage dealt × damage taken, so a unit is worth the square root of the
last two. The figures are quick estimates from each rulebook's table: no roll or preview uses them.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum, sqrt
from typing import NamedTuple

from game.content.rulebooks import RulebookName
from game.content.rulebooks.blocks import Blow, NumbersBlock
from game.content.schema.gear import Armour, DamageSource, Explosive, Gear, Species, ToolItem, Weapon
from game.content.schema.numbers import FightingValueNumbers, Numbers
from game.content.vocabulary import Factor, Skill

Shifts = tuple[tuple[Factor, int], ...]


class Fighter(NamedTuple):
    """What the fighting value depends on."""

    species: Species
    strength: int
    stamina: int
    dexterity: int
    reaction: int
    skills: Mapping[Skill, int]
    gear: Sequence[Gear]

    @property
    def power(self) -> int:
        return sum(item.power for item in self.gear if isinstance(item, ToolItem))

    @property
    def armour(self) -> list[Armour]:
        """A screen counts only with a power pack."""
        worn = (item for item in self.gear if isinstance(item, Armour))
        return [item for item in worn if self.power or not (item.seu_per_hit or item.points_per_seu)]


class _FireMode(NamedTuple):
    shots: int
    power: int
    burst: bool
    cost: int
    """Rounds or SEU for one action."""


class Appraiser:
    """`typical` is the unit whose value is 1, and `threats` are the enemies that every unit is measured against."""

    def __init__(
        self,
        rules: RulebookName,
        book: NumbersBlock,
        numbers: Numbers,
        weights: FightingValueNumbers,
        typical: Fighter,
        threats: Sequence[Fighter],
    ) -> None:
        self._rules, self._book, self._numbers, self._weights = rules, book, numbers, weights
        self._typical, self._threats = typical, threats
        self._typical_deals, self._typical_suffers = self.kill_rate(typical, typical), self._suffers(typical)

    def deals(self, fighter: Fighter) -> float:
        """Against the typical unit, as a multiple of what that deals."""
        # Anyone can pick up a gun, or work a vehicle's, with its best skill.
        skills = dict.fromkeys(self._typical.skills, max(fighter.skills.values(), default=0))
        borrowed = self.kill_rate(fighter._replace(skills=skills, gear=self._typical.gear), self._typical)
        best = max(self.kill_rate(fighter, self._typical), borrowed * self._weights.unarmed_percent / 100)
        return best / self._typical_deals if self._typical_deals else 1

    def takes(self, fighter: Fighter) -> float:
        """How long it lasts under the threats' fire, as a multiple of how long the typical unit does."""
        suffers = max(self._suffers(fighter), self._typical_suffers / self._weights.most_toughness)
        return self._typical_suffers / suffers if suffers else 1

    def value(self, fighter: Fighter) -> float:
        weights, typical = self._weights, self._typical
        faster = fighter.species.run - typical.species.run
        edge = faster * (weights.fast_per_mille if faster > 0 else weights.slow_per_mille)
        edge += weights.reaction_per_mille * max(0, fighter.reaction - typical.reaction)
        # A good shot also hits at odds where others cannot, which the usual circumstances leave out.
        edge += weights.dexterity_per_mille * max(0, fighter.dexterity - typical.dexterity)
        levels = (fighter.skills.get(item.skill, 0) for item in fighter.gear if isinstance(item, Weapon))
        edge += weights.level_per_mille * max(0, max(levels, default=0) - weights.level)
        # A wounded unit still shoots, so health is worth more in one body than shared among several.
        health = fighter.stamina * fighter.species.stamina_factor / (typical.stamina * typical.species.stamina_factor)
        bulk: float = health ** (weights.stamina_power_percent / 100)
        return sqrt(self.deals(fighter) * self.takes(fighter)) * bulk * (1 + edge / 1000)

    def _suffers(self, fighter: Fighter) -> float:
        return fsum(self.kill_rate(threat, fighter) for threat in self._threats)

    def kill_rate(self, attacker: Fighter, target: Fighter) -> float:
        """Such targets put down in a turn, with the attacker's best weapon or pair of pistols."""
        carried = [item for item in attacker.gear if isinstance(item, Weapon | Explosive)]
        kinds = {item.name: item for item in carried}.values()
        rates = [self._rate(attacker, item, target, ()) for item in kinds]
        pistols = [item for item in carried if isinstance(item, Weapon) and item.use == "ranged" and item.hands == 1]
        if len(pistols) > 1:
            both: Shifts = (("two-weapons", 1), ("wrong-hand", int(not attacker.species.ambidextrous)))
            pair = sorted(self._rate(attacker, pistol, target, both) for pistol in pistols)[-2:]
            rates.append(pair[1] + pair[0] * self._weights.off_hand_percent / 100)
        return max(rates, default=0)

    def _rate(self, attacker: Fighter, item: Weapon | Explosive, target: Fighter, shifts: Shifts) -> float:
        weights, gun = self._weights, item if isinstance(item, Weapon) and item.use == "ranged" else None
        if gun and gun.group in attacker.species.barred_groups:
            return 0
        actions = max(1, self._book.actions_for(attacker.reaction) - weights.moving_percent / 100)
        wanted = actions * weights.turns
        accuracy = self._accuracy(attacker, item, target, shifts)
        rates = []
        for mode in self._modes(item):
            kills = accuracy * mode.shots * self._kills_per_hit(attacker, item, mode, target)
            used = self._actions_supplied(attacker, item, mode, wanted)
            rates.append(kills / (1 + kills * weights.overkill_percent / 100) * used / weights.turns)
        reach = weights.range_percent.get(gun.group, 0) if gun else weights.use_percent.get(item.use, 0)
        return max(rates) * reach / 100

    def _modes(self, item: Weapon | Explosive) -> Iterator[_FireMode]:
        shooting = self._numbers.shooting
        if not isinstance(item, Weapon):
            yield _FireMode(1, 1, False, 1)
            return
        for power in range(1, item.settings + 1):
            shots = item.rate if power <= shooting.usual_power else 1
            yield _FireMode(shots, power, False, shots * power * item.draw)
        if item.bursts:
            yield _FireMode(1, 1, True, shooting.burst_rounds)

    def _actions_supplied(self, attacker: Fighter, item: Weapon | Explosive, mode: _FireMode, wanted: float) -> float:
        """How many of the wanted actions are attacks, given ammunition and reloading."""
        if isinstance(item, Explosive):
            return min(self._weights.turns, sum(other is item for other in attacker.gear))
        if not item.clip:
            return wanted
        each, pack = item.clip / mode.cost, attacker.power / mode.cost if item.feed == "power" else 0
        reloads = max(0, wanted - each - pack) / (each + 1)
        return min(wanted - reloads, each * (1 + item.clips) + pack)

    def _accuracy(self, attacker: Fighter, item: Weapon | Explosive, target: Fighter, shifts: Shifts) -> float:
        shifts += (("advantage", self._encumbered(target) - self._encumbered(attacker)),)
        shifts += (("large", int(target.species.size == "huge")),)
        if isinstance(item, Weapon):
            shifts += (("heavy", int(item.heavy)), ("shift", item.shift))
        strength = attacker.strength if item.use == "melee" else 0
        chances = []
        for factors in self._weights.circumstances:
            hidden = target.species.size == "small" and not {"soft-cover", "hard-cover"} & set(factors)
            usual: Shifts = (*((factor, 1) for factor in factors), ("soft-cover", int(hidden)))
            level = attacker.skills.get(item.skill, 0)
            chances.append(self._book.accuracy(attacker.dexterity, strength, level, usual + shifts))
        return fsum(chances) / len(chances)

    def _encumbered(self, fighter: Fighter) -> bool:
        return sum(item.grams for item in fighter.gear) > fighter.strength * 10 * self._numbers.shooting.load_percent

    def _kills_per_hit(self, attacker: Fighter, item: DamageSource, mode: _FireMode, target: Fighter) -> float:
        swung = isinstance(item, Weapon) and item.use == "melee" and (item.adds_punch or self._book.always_adds_punch)
        punch = attacker.strength if swung else 0
        layers = [(layer.under(self._rules), item.harm in layer.stops) for layer in target.armour]
        blow = Blow(item.under(self._rules), mode.power, mode.burst, punch, layers)
        share = self._book.wound_share(blow, target.strength, target.stamina * target.species.stamina_factor)
        share += self._weights.effect_percent.get(item.effect.condition, 0) / 100 if item.effect else 0
        # The last hit is half wasted, on average.
        return min(1, share / (1 + share / 2))
