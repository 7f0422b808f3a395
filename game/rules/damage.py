"""Damage: what deals it, what armour absorbs, and the wound that is left."""

from collections.abc import Callable
from typing import NamedTuple

from game.model.rolls import Roll
from game.rules.dice import Distribution
from game.rules.rolls import FULL_DAMAGE


class DamageSpec(NamedTuple):
    """The damage of one hit: which entry of the catalogue deals it, and how that is used."""

    source: str
    power: int = 1
    burst: int = 0
    """How many targets share a burst."""
    blocks: int = 1
    strength: int = 0
    """Of a melee attacker whose punch is added."""
    percent: int = 100
    limit: tuple[int, int] | None = None
    """The most that it takes after armour: off a unit's points, and off its Body."""
    outright: int = 0
    """If set, it takes these points, with no dice and whatever the armour."""

    @property
    def extras(self) -> int:
        """How many times the gear's `extra` counts."""
        return self.burst if self.burst > 1 else self.blocks - 1

    def share(self, points: int, quarters: int) -> int:
        """What reaches one target's armour."""
        return max(0, points) * quarters // FULL_DAMAGE // max(1, self.burst) * self.percent // 100


class ArmourLayer(NamedTuple):
    """A working screen or suit that stops this type of damage."""

    name: str
    room: int | None = None
    """The most that its wear or power lets it absorb."""
    soaked: int = 0


class Wound(NamedTuple):
    dealt: int
    absorbed: tuple[int, ...] = ()
    """By each layer."""
    vital: bool = False

    @property
    def taken(self) -> int:
        return self.dealt - sum(self.absorbed)


class DamageRoll(NamedTuple):
    """The dice to roll for one hit, with functions from their faces to the wound and to the logged rolls."""

    stages: tuple[Distribution[int], ...]
    wound: Callable[..., Wound]
    told: Callable[..., tuple[Roll, ...]]


def limited(roll: DamageRoll, limit: tuple[int, int]) -> DamageRoll:
    """The same roll, with what gets through the armour held to a `DamageSpec.limit`."""

    def wound(*faces: int) -> Wound:
        full = roll.wound(*faces)
        return full._replace(dealt=full.dealt - max(0, full.taken - limit[full.vital]))

    return roll._replace(wound=wound)


def absorb(dealt: int, wanted: list[tuple[ArmourLayer, int]]) -> tuple[int, ...]:
    """What each layer takes of a flat amount, as far as the damage and its own room go."""
    absorbed = []
    for layer, points in wanted:
        absorbed.append(min(dealt, points, points if layer.room is None else layer.room))
        dealt -= absorbed[-1]
    return tuple(absorbed)
