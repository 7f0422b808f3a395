"""Turn order: units sorted by initiative, for rulebooks in which they act one at a time."""

from collections.abc import Iterable
from typing import NamedTuple

from game.model.events import Group
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.model.talents import Seized
from game.model.view import View
from game.rules.dice import Distribution
from game.rules.registry import rulebook_of

_SEIZED = 100
"""What seizing the initiative adds: more than any roll."""


class InitiativeRoll(NamedTuple):
    dice: Distribution[int]
    penalty: int
    tie_breaker: int


def initiative_roll(field: BattleState, units: Iterable[Unit]) -> InitiativeRoll:
    """The roll of the best among these units."""
    options, seizing = [], _seizing_sides(field)
    for unit in units:
        dice, tie_breaker = rulebook_of(field).initiative(unit.sheet.reaction)
        penalty = field.numbers.shooting.holstered if unit.kit.holstered and unit.kit.arms else 0
        options.append(InitiativeRoll(dice, penalty + _SEIZED * (unit.side in seizing), tie_breaker + penalty))
    return max(options, key=lambda r: (r.dice.weighted[0][0] + r.dice.weighted[-1][0] + 2 * r.penalty, r.tie_breaker))


def _seizing_sides(field: BattleState) -> set[int]:
    now = Seized(field.turn)
    return {unit.side for unit in field.units.values() if now in unit.secrets.parts and unit.awake}


def by_initiative(field: BattleState, units: Iterable[Unit], sides: tuple[Group, ...] = ()) -> list[Unit]:
    """Highest first. Ties go to Reaction, and then to each side in turn. `sides` is given when sides rolled."""
    rank = {group.side: place for place, group in enumerate(sides)}
    count = len(field.map.sides)

    def place(unit: Unit) -> tuple[int, ...]:
        rotation = (unit.side + field.turn) % count
        return rank.get(unit.side, 0), -unit.tempo.initiative, -unit.sheet.reaction, rotation, unit.id

    return sorted(units, key=place)


def rolls_by_side(field: BattleState) -> bool:
    return (field.map.initiative or rulebook_of(field).initiative_by) == "side"


def next_momentum(view: View, side: int) -> int:
    """What the house rule adds to a side's next initiative roll: a step for each roll that it has lost in a row."""
    losses = (group for group in view.initiative[1:] if group.side == side and "momentum" in view.map.house)
    return next((group.momentum + view.numbers.momentum for group in losses), 0)


def acting_order(view: View) -> list[Unit]:
    """The units that a side knows of, in this turn's order. `tempo.gone` marks those that have had their go."""
    return by_initiative(view, (unit for unit in view.units.values() if unit.up), view.initiative)
