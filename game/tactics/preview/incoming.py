"""Incoming attacks: what the enemy's known orders will do to each of a side's figures, given the side's own orders."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from game.grid.geometry import Square
from game.model.copying import replace
from game.model.orders import Fire, IllegalOrder, Launch, Order, Strike, Throw, Watch
from game.model.stunts import Tackle
from game.model.talents import UseTalent
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import faces_towards, fired_on_at_will, safe_at_will, target_priority, volley
from game.tactics.combat.weapons import held_shots_for, with_power
from game.tactics.forecast import comes_first, declared_orders, facing_for, is_pin
from game.tactics.line_of_sight import sees
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.danger import StepDanger, Threat, fire_on_movers, movement_of
from game.tactics.preview.declared_moves import DeclaredMoves, answers_of
from game.tactics.preview.harm_odds import Harm, tolls
from game.tactics.preview.sequence import after_actions
from game.tactics.preview.talents import mark_preview
from game.tactics.preview.turn_odds import TurnOdds
from game.tactics.talents.marks import KnownMark, known_marks

UNSEEN_MAKER = 0
"""The attacker of a wind-up whose maker is out of sight. No figure has this id."""


class KnownAttack(NamedTuple):
    """All that one enemy will do to one figure."""

    attacker: int
    square: Square
    """Where the figure will be when it is first attacked."""
    happens: float
    """That the attacker is still able by then."""
    mean: float
    drop: float
    unseen: bool = False
    """The attacker leaves sight first, or its weapon has not been seen. Its odds are not known, and count as none."""


class Incoming(NamedTuple):
    attacks: tuple[KnownAttack, ...]

    @property
    def mean(self) -> float:
        return sum(attack.mean for attack in self.attacks)

    @property
    def drop(self) -> float:
        return sum(attack.drop for attack in self.attacks)

    @property
    def unseen(self) -> bool:
        return any(attack.unseen for attack in self.attacks)


class _EnemyAttack(AttackPreview):
    """An enemy's declared order. Its `passing` shots are set from outside, since they hang on the side's moves."""

    @cached_property
    def standing(self) -> list[Attack]:
        action = self._order.action
        named = [] if isinstance(action, Watch) else super().standing
        if named or not isinstance(action, Fire | Watch):
            return named
        # With no line to a named target, its shots go to the best in front of it.
        field = self.field
        ready, unit = held_shots_for(field, self.unit, action), with_power(field, self.unit, action)
        aim = field.figure(action.targets[0]) if isinstance(action, Fire) else None
        # It turns to its target only if one of its side still sees that.
        spotted = aim and any(sees(field, other, aim) for other in field.enemies if other.side == unit.side)
        if spotted and (facing := facing_for(field, unit.square, self._order)) is not None:
            unit = replace(unit, position=replace(unit.position, facing=facing))
        marks = (mark for mark in field.units.values() if mark.up and field.hostile(unit.side, mark.side))
        ahead = (mark for mark in marks if faces_towards(field, unit, mark) and fired_on_at_will(field, mark))
        shots = (
            shot for mark in ahead for held in ready.shots[:1] for shot in volley(field, unit, held, ready, [mark])
        )
        best = max(filter(safe_at_will, shots), key=target_priority, default=None)
        fired = sum(len(step.attacks) for step in self.passing)
        return [best] * (len(ready.shots) - fired) if best else []


class IncomingFire(TurnOdds):
    """`orders` are all of the side's, `moved` is their forecast, and `preview` gives the rolls of each of them."""

    def __init__(
        self,
        view: View,
        threats: Sequence[Threat],
        orders: Sequence[Order],
        moved: View,
        preview: Callable[[Order], AttackPreview],
    ) -> None:
        super().__init__(view, threats, lambda order: preview(order) if order in orders else self._enemy(order))
        self._orders, self._moved = orders, moved
        self._declared = [order for order in declared_orders(view) if self._is_hostile(order.unit)]
        self._moves = DeclaredMoves(view, answers_of(orders))
        self._previews: dict[int, AttackPreview] = {}
        self._harms: dict[Order, list[Harm]] = {}
        self._aims: dict[tuple[Order, int], bool] = {}
        self._unknown_weapons: set[int] = set()

    def reuse(self, other: "IncomingFire", changed: int) -> None:
        """Takes over what cannot differ from `other`, whose orders are the same but for those of one unit."""
        self._aims, self._rams = other._aims, other._rams
        self._passing_harms, self._unseen_move = other._passing_harms, other._unseen_move
        if any(is_pin(order) and order.unit == changed for order in (*self._orders, *other._orders)):
            return
        riders = self._view.units[changed].aboard is not None
        for order, harms in other._harms.items():
            if order in self._orders:
                self._harms[order] = harms
            elif isinstance(order.action, Fire) and order in self._declared and not riders:
                named = {*order.action.targets, order.action.second_target} - {None}
                as_named = changed not in named and {harm.target.id for harm in harms} == named
                if as_named and not self._passing(order.unit) and not other._passing(order.unit):
                    self._harms[order] = harms

    @cached_property
    def by_target(self) -> dict[int, Incoming]:
        """For the units of the side's team, and their vehicles."""
        view, found = self._view, dict[int, list[KnownAttack]]()
        own = {unit.id for unit in view.allied_units} | {u.aboard.vehicle for u in view.allied_units if u.aboard}
        harms = list(self._timeline_of_turn())
        attackers = {abs(harm.attacker) for harm in harms if harm.target.id in own}
        hostile = {id for id in attackers if id == UNSEEN_MAKER or self._is_hostile(id)}
        for (attacker, target), toll in tolls(rulebook_of(view), harms, own | hostile).items():
            if attacker in hostile and target in own:
                found.setdefault(target, []).append(KnownAttack(attacker, *toll))
        for order in self._declared:
            if isinstance(order.action, Fire | Strike) and (
                order.unit in self._unknown_weapons or self._unseen_move(order.unit)
            ):
                named = order.action.targets if isinstance(order.action, Fire) else (order.action.target,)
                for figure in filter(None, map(self._moved.figure, own.intersection(named))):
                    found.setdefault(figure.id, []).append(KnownAttack(order.unit, figure.square, 1, 0, 0, True))
        return {target: Incoming(tuple(attacks)) for target, attacks in found.items()}

    def _is_hostile(self, id: int) -> bool:
        return id in self._view.units and self._view.hostile(self._view.side, self._view.units[id].side)

    def _timeline_of_turn(self) -> Iterator[Harm]:
        view, enemies = self._view, [order.unit for order in self._declared if order.action or order.move]
        enemies += [known.user.id for known in self._due(view) if known.user and self._is_hostile(known.user.id)]
        telling = [order for order in self._orders if any(self._aims_at(order, id) for id in enemies)]
        if self._declared:
            yield from self._as_enemies_move(telling)
        yield from self._as_friends_move(self._orders)
        seen = [order for order in reversed(self._declared) if order.action and not self._unseen_move(order.unit)]
        for order in sorted([*telling, *seen], key=lambda order: not comes_first(order)):
            yield from self._harms_of(order)
        yield from self._wind_ups()

    def _wind_ups(self) -> Iterator[Harm]:
        field = after_actions(self._view, self._moved, self._orders) if self._due(self._moved) else self._moved
        for known in self._due(field):
            maker = known.user.id if known.user else UNSEEN_MAKER
            harms = ((each.unit, each.harm) for each in mark_preview(field, known).effects)
            yield from (Harm(maker, unit, harm.wounds, wind_up=known.talent) for unit, harm in harms if harm)

    @staticmethod
    def _due(field: View) -> list[KnownMark]:
        """The wind-ups that land as this turn ends."""
        return [each for each in known_marks(field) if each.talent.timing == "wind-up" and each.mark.turn == field.turn]

    def _aims_at(self, order: Order, enemy: int) -> bool:
        if (order, enemy) not in self._aims:
            self._aims[order, enemy] = self._may_harm(order, self._moved, enemy)
        return self._aims[order, enemy]

    def _harms_of(self, order: Order) -> list[Harm]:
        if order not in self._harms:
            self._harms[order] = list(self._work_out_harms(order))
        return self._harms[order]

    def _work_out_harms(self, order: Order) -> Iterator[Harm]:
        action, unit = order.action, self._view.units[order.unit]
        if order in self._orders:
            yield from self._action(order, last=False)
        elif unit.able and isinstance(action, Fire | Watch | Strike | Tackle | Throw | Launch | UseTalent):
            try:
                if isinstance(action, Throw) and action.fuse == 0:
                    yield from self._blast(order)
                else:
                    yield from self._action(order, last=False)
            except IllegalOrder:
                self._unknown_weapons.add(order.unit)

    def _passing(self, enemy: int) -> list[StepDanger]:
        moves = movement_of(self._orders)
        if moves not in self._drawn:
            self._drawn[moves] = fire_on_movers(self._view, moves, self._threats)
        shots = (shot for drawn in self._drawn[moves].values() for shot in drawn if shot.attacker.id == enemy)
        return [StepDanger(shot.target.square, (shot,), True) for shot in shots]

    def _enemy(self, order: Order) -> AttackPreview:
        if order.unit not in self._previews:
            preview = _EnemyAttack(self._view, self._orders, order, self._moved, self._moves)
            self._previews[order.unit] = preview
            preview.passing = self._passing(order.unit)
        return self._previews[order.unit]
