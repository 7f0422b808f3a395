"""Luck in the initiative: how often a side went before its enemies, and how often it should have."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.turn_order import InitiativeRoll, by_initiative, initiative_roll


class InitiativeShare(NamedTuple):
    """A side's share of one turn's contests with its enemies: side against side, or else unit against unit."""

    side: int
    won: float
    expected: float


def initiative_shares(view: View) -> list[InitiativeShare]:
    """`view` is the referee's, after the initiative. The surprised, who had no roll, are left out."""
    ready = [unit for unit in view.units.values() if unit.awake and not unit.has("surprised")]
    contests, won, expected = Counter[int](), Counter[int](), dict[int, float]()
    for side, ahead, chance in _side_contests(view, ready) if view.initiative else _unit_contests(view, ready):
        contests[side] += 1
        won[side] += ahead
        expected[side] = expected.get(side, 0) + chance
    return [InitiativeShare(side, won[side] / count, expected[side] / count) for side, count in contests.items()]


def _side_contests(view: View, ready: list[Unit]) -> Iterator[tuple[int, bool, float]]:
    squads = {g.side: [unit for unit in ready if unit.side == g.side] for g in view.initiative if not g.surprised}
    bonuses = {group.side: group.momentum for group in view.initiative}
    plain = ((side, initiative_roll(view, units)) for side, units in squads.items() if units)
    rolls = [(side, roll._replace(penalty=roll.penalty + bonuses[side])) for side, roll in plain]
    for (place, (side, roll)), (other_place, (other, against)) in permutations(enumerate(rolls), 2):
        if view.hostile(side, other):
            higher, equal = _compare(roll, against)
            if roll.tie_breaker != against.tie_breaker:
                chance = higher + equal * (roll.tie_breaker > against.tie_breaker)
            else:
                chance = higher / (1 - equal) if equal < 1 else place < other_place  # A tie is rolled again.
            yield side, place < other_place, chance


def _unit_contests(view: View, ready: list[Unit]) -> Iterator[tuple[int, bool, float]]:
    places = {unit.id: place for place, unit in enumerate(by_initiative(view, ready))}
    level = by_initiative(view, (replace(unit, tempo=replace(unit.tempo, initiative=0)) for unit in ready))
    rolls = [(unit, initiative_roll(view, [unit])) for unit in level]
    for (tie_place, (unit, roll)), (other_tie_place, (other, against)) in permutations(enumerate(rolls), 2):
        if view.hostile(unit.side, other.side):
            higher, equal = _compare(roll, against)
            yield unit.side, places[unit.id] < places[other.id], higher + equal * (tie_place < other_tie_place)


def _compare(one: InitiativeRoll, other: InitiativeRoll) -> tuple[float, float]:
    """The chances that the first total is higher, and that the two are equal."""
    return _compare_faces(tuple(one.dice.weighted), tuple(other.dice.weighted), one.penalty - other.penalty)


_Faces = tuple[tuple[int, int], ...]


@lru_cache(maxsize=1024)
def _compare_faces(one: _Faces, other: _Faces, lead: int) -> tuple[float, float]:
    gaps = [(face + lead - against, weight * its) for face, weight in one for against, its in other]
    total = sum(weight for _, weight in gaps)
    return sum(w for gap, w in gaps if gap > 0) / total, sum(w for gap, w in gaps if gap == 0) / total
