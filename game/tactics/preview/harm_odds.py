"""Harm odds: what a row of shots, blows and blasts leaves of each figure.

Each figure's health is followed by itself, as if what befalls one told nothing of what befalls another.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from game.content.schema.talents import Talent
from game.grid.geometry import Square
from game.model.components import Conditions, Health
from game.model.copying import replace
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.rulebook import Rulebook
from game.tactics.combat.attacks import Attack
from game.tactics.preview.volley import jam_chance, suffer
from game.tactics.talents.effect import EffectPreview

_Wound = tuple[int, bool]
"""The points taken, and whether they are vital."""


@dataclass(frozen=True, slots=True, eq=False)
class _State:
    """A health, or a number of hull points. `_state` shares them, since hashing by identity is much quicker."""

    left: Health | int


_state = lru_cache(maxsize=4096)(_State)
_States = dict[_State, float]
"""The chance of each state in which a figure is still in the fight."""


class Harm(NamedTuple):
    """One shot, blow, ram or blast at one figure."""

    attacker: int
    target: Figure
    wounds: Mapping[_Wound, Fraction]
    disables: float = 0
    """The chance that it stops the target from acting, though still up."""
    jam: float = 0
    wind_up: Talent | None = None
    """The one that lands, if that is what this is."""


class OrderOdds(NamedTuple):
    """Of one order at one target. Orders that cannot be seen are taken to do nothing."""

    stopped: Fraction = Fraction()
    """That the attacker is down or disabled before its first attack."""
    forestalled: Fraction = Fraction()
    """That the target is down by then."""
    jammed: Fraction = Fraction()
    """That the gun has jammed on a shot at another."""
    mean: Fraction = Fraction()
    drop: Fraction = Fraction()
    jolted: Fraction = Fraction()
    """That its vehicle crashes through an obstacle, which costs the action."""

    @property
    def happens(self) -> Fraction:
        return (1 - self.stopped) * (1 - self.forestalled) * (1 - self.jammed) * (1 - self.jolted)


def harm_of(attack: Attack) -> Harm:
    field, source = attack.field, attack.blow.source
    weapon = field.catalogue.weapons.get(source)
    jam = jam_chance(attack) if weapon and weapon.use == "ranged" and not attack.blow.burst else 0
    disables = disabling_chance(field, attack.target, source, attack.effect_chance)
    return Harm(attack.attacker.id, attack.target, attack.harm.wounds, disables, float(jam))


def disabling_chance(field: BattleState, target: Figure, source: str, chance: Fraction) -> float:
    effect = field.catalogue.harmful[source].effect
    if not chance or effect is None or isinstance(target, Vehicle):
        return 0
    return 0 if replace(target, states=Conditions(((effect.condition, field.turn),))).able else float(chance)


def order_odds(book: Rulebook, harms: Sequence[Harm], attacker: int, target: int | None) -> OrderOdds:
    needed = {attacker, target, *(harm.attacker for harm in harms if harm.target.id == target)}
    standing: dict[int, _States] = {}
    unhindered, unjammed = defaultdict[int, float](lambda: 1.0), defaultdict[int, float](lambda: 1.0)
    first, mean, drop = None, 0.0, 0.0

    def able(id: int) -> float:
        return (sum(standing[id].values()) if id in standing else 1) * unhindered[id]

    for (by, at), group in groupby(harms, lambda harm: (harm.attacker, harm.target.id)):
        volley = list(group)
        acts = able(abs(by)) * unjammed[by]
        if at in needed:
            figure = volley[0].target
            before = standing[at] if at in standing else _unharmed(figure)
            going, jammed, taken, fell = _suffer_all(book, before, volley)
            if (by, at) == (attacker, target):
                first = first or (1 - able(by), 1 - sum(before.values()), 1 - unjammed[by])
                mean, drop = mean + acts * taken, drop + acts * fell
                # From here on only the cases in which its gun still works matter.
                standing[at] = going
                continue
            standing[at] = _mixed((before, 1 - acts), (going, acts), (jammed, acts))
        for harm in volley:
            unhindered[at] *= 1 - acts * harm.disables
            unjammed[by] *= 1 - harm.jam
    return OrderOdds(*map(_tidy, (*(first or (1 - able(attacker), 0, 0)), mean, drop)))


class Toll(NamedTuple):
    """Of one attacker on one figure: where it is first attacked, and the odds as in `OrderOdds`."""

    square: Square
    happens: float
    mean: float
    drop: float


def tolls(book: Rulebook, harms: Iterable[Harm], followed: Container[int]) -> dict[tuple[int, int], Toll]:
    """What each attacker does to each followed figure over a whole turn, by attacker and target. Wind-ups come last."""
    standing, found = dict[int, _States](), dict[tuple[int, int], Toll]()
    at_first, before_landings = dict[int, Figure](), None
    unhindered, unjammed = defaultdict[int, float](lambda: 1.0), defaultdict[int, float](lambda: 1.0)
    for (by, at, wind_up), group in groupby(harms, lambda harm: (abs(harm.attacker), harm.target.id, harm.wind_up)):
        volley = list(group)
        if wind_up:
            # They land together, so none stops another.
            before_landings = dict(standing) if before_landings is None else before_landings
            acts = _holds(wind_up, at_first[by], before_landings[by]) if by in before_landings else 1
        else:
            acts = (sum(standing[by].values()) if by in standing else 1) * unjammed[by]
        acts *= unhindered[by]
        if at in followed:
            figure = volley[0].target
            at_first.setdefault(at, figure)
            before = standing[at] if at in standing else _unharmed(figure)
            going, jammed, taken, fell = _suffer_all(book, before, volley)
            standing[at] = _mixed((before, 1 - acts), (going, acts), (jammed, acts))
            toll = found.get((by, at), Toll(figure.square, acts, 0, 0))
            found[by, at] = toll._replace(mean=toll.mean + acts * taken, drop=toll.drop + acts * fell)
        for harm in volley:
            unhindered[at] *= 1 - acts * harm.disables
            unjammed[by] *= 1 - harm.jam
    return found


def talent_drop(book: Rulebook, effects: Iterable[EffectPreview], id: int) -> Fraction:
    """The chance that all of a talent's shots and harm together take a unit out of the fight."""
    own = (effect for effect in effects if effect.unit.id == id)
    harms = [harm_of(e.attack) if e.attack else Harm(0, e.unit, e.harm.wounds) for e in own if e.harm]
    return _tidy(sum(toll.drop for toll in tolls(book, harms, {id}).values()))


def _holds(wind_up: Talent, maker: Figure, states: _States) -> float:
    """The chance that its maker is still up, and unwounded if it is fragile."""
    least = maker.health.points + maker.health.body if wind_up.fragile and isinstance(maker, Unit) else 0
    lefts = ((state.left, chance) for state, chance in states.items())
    return sum(chance for left, chance in lefts if isinstance(left, int) or left.points + left.body >= least)


def _unharmed(figure: Figure) -> _States:
    return {_state(figure.hull.points if isinstance(figure, Vehicle) else figure.health): 1.0}


def _tidy(value: float) -> Fraction:
    """Rounding errors would turn a certainty into ">99%"."""
    return Fraction(round(value * 10**9), 10**9)


def _mixed(*parts: tuple[_States, float]) -> _States:
    total: _States = defaultdict(float)
    for states, weight in parts:
        for state, chance in states.items() if weight else ():
            total[state] += weight * chance
    return total


def _suffer_all(book: Rulebook, states: _States, volley: Iterable[Harm]) -> tuple[_States, _States, float, float]:
    """The states left with the gun working and with it jammed, the mean points taken, and the chance of a fall."""
    blows = tuple((tuple(harm.wounds), tuple(map(float, harm.wounds.values())), harm.jam) for harm in volley)
    return _suffer_blows(book, tuple(states.items()), blows)


@lru_cache(maxsize=256)
def _suffer_blows(
    book: Rulebook,
    start: tuple[tuple[_State, float], ...],
    blows: tuple[tuple[tuple[_Wound, ...], tuple[float, ...], float], ...],
) -> tuple[_States, _States, float, float]:
    """Cached, since pointing at another square changes few of a turn's attacks. Do not change what it returns."""
    states, jammed = dict(start), dict[_State, float]()
    taken = fell = 0.0
    for kinds, chances, jam in blows:
        wounds = dict(zip(kinds, chances, strict=True))
        wounds[0, False] = wounds.get((0, False), 0) - jam
        kinds, mean = tuple(wounds), sum(points * chance for (points, _), chance in wounds.items())
        jammed, before, states = _mixed((jammed, 1), (states, jam)), states, defaultdict(float)
        for state, weight in before.items():
            taken += weight * mean
            for left, chance in zip(_left_by_each(book, state, kinds), wounds.values(), strict=True):
                if left is None:
                    fell += weight * chance
                else:
                    states[left] += weight * chance
    return states, jammed, taken, fell


@lru_cache(maxsize=4096)
def _left_by_each(book: Rulebook, state: _State, wounds: tuple[_Wound, ...]) -> tuple[_State | None, ...]:
    lefts = (_left(book, state.left, *wound) for wound in wounds)
    return tuple(None if left is None else _state(left) for left in lefts)


def _left(book: Rulebook, state: Health | int, points: int, vital: bool) -> Health | int | None:
    if isinstance(state, int):
        return state - points if points < state else None
    health = suffer(book, state, points, vital)
    return health if health.fate == state.fate else None
