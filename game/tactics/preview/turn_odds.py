"""Turn odds: whether an order gets to attack, and what it then does, after the known attacks that come before it.

Each figure's health is followed by itself, as if what befalls one told nothing of what befalls another.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from game.content.schema.talents import Talent
from game.grid.geometry import Square
from game.model.components import Conditions, Health
from game.model.copying import replace
from game.model.orders import Cover, Drive, Fire, Launch, Order, Spring, Strike, Throw, Watch
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.model.stunts import Tackle
from game.model.talents import UseTalent
from game.model.view import View
from game.rules.registry import rulebook_of
from game.rules.rulebook import Rulebook
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import melee_attack
from game.tactics.combat.weapons import GunOrder, held_shots_for
from game.tactics.forecast import comes_first, declared_orders, forecast
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.walking import move_path
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.cases import is_undeclared, unseen_move
from game.tactics.preview.danger import StepDanger, Threat, fire_on_movers, movement_of
from game.tactics.preview.orders import drive_preview
from game.tactics.preview.sequence import earlier_orders, free_blow
from game.tactics.preview.volley import jam_chance, suffer, volley_odds
from game.tactics.stunts import tackle_attack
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


class TurnOdds:
    """For one set of a side's orders. `preview` gives an order's rolls in its place among them."""

    def __init__(self, view: View, threats: Sequence[Threat], preview: Callable[[Order], AttackPreview]) -> None:
        self._view, self._preview = view, preview
        self._threats = [threat for threat in threats if threat.certain]
        self._drawn: dict[tuple[Order, ...], dict[int, list[Attack]]] = {}
        self._rams: dict[int, list[Harm]] = {}
        """By the driver, of the declared drives."""
        self._passing_harms: dict[int, tuple[StepDanger, list[Harm]]] = {}
        """By the step's `id`, since many previews share one."""
        self._unseen_move = cache(partial(unseen_move, view))
        self._odds: dict[tuple[Order, int | None], OrderOdds] = {}

    @cached_property
    def outpaced(self) -> bool:
        """Whether an enemy in sight will attack first, on an order that is not known."""
        return any(is_undeclared(self._view, enemy) for enemy in self._view.enemies)

    def of(self, order: Order, target: int | None = None) -> OrderOdds:
        """With no target, as for a throw, it says only whether the attacker is stopped."""
        if (order, target) not in self._odds:
            odds, jolted = self._work_out(order, target), self._jolt_chance(order)
            # When outpaced, the figures are for an attack that is made.
            made = 1 if self.outpaced else 1 - jolted
            self._odds[order, target] = odds._replace(mean=odds.mean * made, drop=odds.drop * made, jolted=jolted)
        return self._odds[order, target]

    def _jolt_chance(self, order: Order) -> Fraction:
        view = self._view
        if not (rulebook_of(view).declares_orders and (vehicle := view.vehicle_of(view.units[order.unit]))):
            return Fraction()
        crew = {unit.id for unit in view.crew(vehicle.id)}
        drives = (each for each in self._preview(order).orders if each.unit in crew and isinstance(each.move, Drive))
        crash = next((self._preview(each).drive.collision for each in drives), None)
        return crash.breaks if crash else Fraction()

    def falls_first(self, order: Order, figure: Figure) -> Fraction:
        """That the figure is down or wrecked before an order that makes no roll at it, such as a throw."""
        harms = [*self._timeline(order, figure.id), Harm(order.unit, figure, {(0, False): Fraction(1)})]
        return _follow(rulebook_of(self._view), harms, order.unit, figure.id).forestalled

    def _work_out(self, order: Order, target: int | None) -> OrderOdds:
        harms, preview = list(self._timeline(order, target)), self._preview(order)
        odds = _follow(rulebook_of(self._view), harms, order.unit, target)
        alone = not any(harm.target.id == target and harm.attacker != order.unit for harm in harms)
        # With nobody in between, the exact sums apply, which count the wear on armour too.
        if target is not None and alone and not preview.passing and isinstance(order.action, GunOrder):
            exact = volley_odds(preview.attacks, target, held_shots_for(preview.field, preview.unit, order.action))
            return odds._replace(mean=exact.mean * (1 - odds.stopped), drop=exact.drop * (1 - odds.stopped))
        return odds

    def _timeline(self, order: Order, target: int | None) -> Iterator[Harm]:
        """The known attacks in the order of play, up to this order's last."""
        view, preview = self._view, self._preview(order)
        orders = preview.orders if rulebook_of(view).declares_orders else [order]
        telling = [each for each in orders if each == order or self._may_harm(each, preview.field, target)]
        yield from self._as_enemies_move(telling)
        yield from self._as_friends_move(orders)
        for each in (*earlier_orders(view, orders, order), order):
            if each in telling:
                yield from self._action(each, last=each == order)
            elif comes_first(each) and each not in orders:
                yield from _grapple(preview.field, each)

    def _may_harm(self, order: Order, field: View, id: int | None) -> bool:
        """A quick test that spares a large squad a preview of every order."""
        view, action, target = self._view, order.action, field.figure(id) if id is not None else None
        if isinstance(action, Throw | Launch | UseTalent) or target is None:
            return isinstance(action, Throw | Launch | UseTalent)
        if isinstance(action, Fire):
            return id in (*action.targets, action.second_target)
        if not isinstance(action, Watch | Cover):
            return isinstance(action, Strike) and action.target == id
        if not (isinstance(target, Unit) and target.on_foot):
            return True
        move = view.declared[target.id].order.move if target.id in view.declared else None
        way = view.terrain.grow(view.terrain.region((target.square, *(move_path(move) if move else ()))))
        return any(way & field_of_view(then, then.units[order.unit]) for then in (view, field))

    def _as_enemies_move(self, orders: Sequence[Order]) -> Iterator[Harm]:
        view = self._view
        shooters = sorted(orders, key=lambda order: (-view.units[order.unit].sheet.reaction, order.unit))
        shots = [
            step for order in shooters if isinstance(order.action, GunOrder) for step in self._preview(order).passing
        ]
        for declared in declared_orders(view):
            mover = view.units[declared.unit]
            vehicle = view.vehicle_of(mover) if isinstance(declared.move, Drive) else None
            ids = {vehicle.id, *(rider.id for rider in view.crew(vehicle.id))} if vehicle else {mover.id}
            path = move_path(declared.move) if declared.move else ()
            steps = [step for step in shots if step.attacks[0].target.id in ids and step.square in path]
            for step in sorted(steps, key=lambda step: path.index(step.square)):
                if id(step) not in self._passing_harms:
                    self._passing_harms[id(step)] = step, list(map(_harm, step.attacks))
                yield from self._passing_harms[id(step)][1]
            if vehicle and isinstance(declared.move, Drive):
                if mover.id not in self._rams:
                    rams = drive_preview(view, mover, declared.move).rams
                    self._rams[mover.id] = [Harm(mover.id, ram.victim, ram.harm.wounds) for ram in rams]
                yield from self._rams[mover.id]
            elif isinstance(declared.move, Spring) and (blow := free_blow(forecast(view), declared)):
                yield _harm(blow)

    def _as_friends_move(self, orders: Sequence[Order]) -> Iterator[Harm]:
        moves = movement_of(orders)
        if moves not in self._drawn:
            self._drawn[moves] = fire_on_movers(self._view, moves, self._threats)
        for order in orders:
            yield from map(_harm, self._drawn[moves].get(order.unit, ()))
            if isinstance(order.move, Drive):
                yield from (Harm(order.unit, ram.victim, ram.harm.wounds) for ram in self._preview(order).drive.rams)
            elif isinstance(order.move, Spring) and (blow := self._preview(order).free_blow):
                # It is no part of the order's own attack.
                yield _harm(blow)._replace(attacker=-order.unit)

    def _action(self, order: Order, last: bool) -> Iterator[Harm]:
        action, preview = order.action, self._preview(order)
        if isinstance(action, Throw | Launch):
            if not last and (isinstance(action, Launch) or action.fuse is None):
                yield from self._blast(order)
            return
        if isinstance(action, UseTalent):
            yield from () if preview.refusal or preview.talent.talent.marks else self._talent(order)
            return
        fired = sum(len(step.attacks) for step in preview.passing)
        attacks = preview.attacks[fired:]
        if isinstance(action, Watch):
            attacks = attacks[:1] * (len(held_shots_for(preview.field, preview.unit, action).shots) - fired)
        for attack in attacks:
            # Where its path leaves sight, it is counted only as far as it is seen.
            if self._unseen_move(attack.target.id) != "leaves-sight" or not fired or not last:
                grips = isinstance(action, Tackle) or (isinstance(action, Strike) and action.style != "blow")
                yield Harm(order.unit, attack.target, {(0, False): Fraction(1)}) if grips else _harm(attack)

    def _talent(self, order: Order) -> Iterator[Harm]:
        view = self._view
        for effect in self._preview(order).talent.effects:
            unit, declared = effect.unit, view.declared.get(effect.unit.id)
            if effect.attack:
                # A friend's shot in a volley is no part of that friend's own attack.
                harm = _harm(effect.attack)
                yield harm._replace(attacker=-harm.attacker) if harm.attacker != order.unit else harm
            elif effect.harm:
                yield Harm(order.unit, unit, effect.harm.wounds)
            if effect.condition and not replace(unit, states=Conditions(((effect.condition, view.turn),))).able:
                yield Harm(order.unit, unit, {(0, False): Fraction(1)}, float(effect.condition_chance))
            elif effect.effect == "push" and declared and isinstance(declared.order.action, GunOrder):
                # It loses the shots that it held.
                yield Harm(order.unit, unit, {(0, False): Fraction(1)}, 1)

    def _blast(self, order: Order) -> Iterator[Harm]:
        action, preview = order.action, self._preview(order)
        assert isinstance(action, Throw | Launch)
        for caught in () if preview.refusal else preview.blast.caught:
            wounds = {(points, False): chance for points, chance in caught.damage.items()}
            yield Harm(
                order.unit, caught.figure, wounds, _disabling(preview.field, caught.figure, action.item, caught.effect)
            )


def _harm(attack: Attack) -> Harm:
    field, source = attack.field, attack.blow.source
    weapon = field.catalogue.weapons.get(source)
    jam = jam_chance(attack) if weapon and weapon.use == "ranged" and not attack.blow.burst else 0
    disables = _disabling(field, attack.target, source, attack.effect_chance)
    return Harm(attack.attacker.id, attack.target, attack.harm.wounds, disables, float(jam))


def _disabling(field: BattleState, target: Figure, source: str, chance: Fraction) -> float:
    effect = field.catalogue.harmful[source].effect
    if not chance or effect is None or isinstance(target, Vehicle):
        return 0
    return 0 if replace(target, states=Conditions(((effect.condition, field.turn),))).able else float(chance)


def _grapple(field: View, order: Order) -> Iterator[Harm]:
    """An enemy's try for a hold, which comes before all other attacks."""
    unit, action = field.units[order.unit], order.action
    attack: Attack | Refusal | None = None
    if isinstance(action, Tackle):
        attack = tackle_attack(field, unit, action)
    elif isinstance(action, Strike) and (target := field.figure(action.target)):
        attack = melee_attack(field, unit, target, action)
    if isinstance(attack, Attack):
        yield Harm(unit.id, attack.target, {(0, False): Fraction(1)}, float(attack.chance))


def _follow(book: Rulebook, harms: Sequence[Harm], attacker: int, target: int | None) -> OrderOdds:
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
    harms = [_harm(e.attack) if e.attack else Harm(0, e.unit, e.harm.wounds) for e in own if e.harm]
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
