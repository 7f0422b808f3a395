"""Bursts: which targets one burst can share."""

from collections.abc import Sequence
from itertools import product

from game.grid.geometry import steps_apart
from game.grid.lines import line_crosses
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.tactics.line_of_sight import distance_squared, occupied_squares


def burst_group(field: BattleState, shooter: Unit, targets: Sequence[Figure]) -> list[Figure]:
    """The first target, and those of the rest that join it in a row of neighbours with no friend between them."""
    group, waiting = list(targets[:1]), list(targets[1:])
    while waiting and len(group) < field.numbers.shooting.burst_targets:
        joining = next((target for target in waiting if _joins(field, shooter, group, target)), None)
        if joining is None:
            break
        group.append(joining)
        waiting.remove(joining)
    ids = [member.id for member in group]
    return [target for target in targets if target.id in ids]


def _joins(field: BattleState, shooter: Unit, group: list[Figure], target: Figure) -> bool:
    spread = field.numbers.shooting.burst_spread**2
    return (
        any(_adjacent(field, target, member) for member in group)
        and all(distance_squared(field, target, member) <= spread for member in group)
        and friend_between(field, shooter, [*group, target]) is None
    )


def _adjacent(field: BattleState, a: Figure, b: Figure) -> bool:
    return any(steps_apart(*pair) <= 1 for pair in product(occupied_squares(field, a), occupied_squares(field, b)))


def friend_between(field: BattleState, shooter: Unit, targets: Sequence[Figure]) -> Unit | None:
    """A friend who stands on the line from one of the targets to another."""
    lines = [(a.square, b.square) for a, b in product(targets, targets) if a.square < b.square]
    for unit in field.units_known_to(shooter.side).values() if lines else ():
        friend = unit.on_foot and unit.id != shooter.id and not field.hostile(shooter.side, unit.side)
        if friend and any(line_crosses(start, end, unit.square) for start, end in lines):
            return unit
    return None
