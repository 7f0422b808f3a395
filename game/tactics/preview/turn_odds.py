"""Turn odds: whether an order gets to attack, and what it then does, after the known attacks that come before it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial

from game.model.components import Conditions
from game.model.copying import replace
from game.model.orders import Cover, Drive, Fire, Launch, Order, Spring, Strike, Throw, Watch
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit
from game.model.stunts import Tackle
from game.model.talents import UseTalent
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import melee_attack
from game.tactics.combat.weapons import GunOrder, held_shots_for
from game.tactics.forecast import comes_first, declared_orders, forecast
from game.tactics.line_of_sight import field_of_view
from game.tactics.movement.walking import move_path
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.cases import is_undeclared, unseen_move
from game.tactics.preview.danger import StepDanger, Threat, fire_on_movers, movement_of
from game.tactics.preview.harm_odds import Harm, OrderOdds, disabling_chance, harm_of, order_odds
from game.tactics.preview.orders import drive_preview
from game.tactics.preview.sequence import earlier_orders, free_blow
from game.tactics.preview.volley import volley_odds
from game.tactics.stunts import tackle_attack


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
        return order_odds(rulebook_of(self._view), harms, order.unit, figure.id).forestalled

    def _work_out(self, order: Order, target: int | None) -> OrderOdds:
        harms, preview = list(self._timeline(order, target)), self._preview(order)
        odds = order_odds(rulebook_of(self._view), harms, order.unit, target)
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
                    self._passing_harms[id(step)] = step, list(map(harm_of, step.attacks))
                yield from self._passing_harms[id(step)][1]
            if vehicle and isinstance(declared.move, Drive):
                if mover.id not in self._rams:
                    rams = drive_preview(view, mover, declared.move).rams
                    self._rams[mover.id] = [Harm(mover.id, ram.victim, ram.harm.wounds) for ram in rams]
                yield from self._rams[mover.id]
            elif isinstance(declared.move, Spring) and (blow := free_blow(forecast(view), declared)):
                yield harm_of(blow)

    def _as_friends_move(self, orders: Sequence[Order]) -> Iterator[Harm]:
        moves = movement_of(orders)
        if moves not in self._drawn:
            self._drawn[moves] = fire_on_movers(self._view, moves, self._threats)
        for order in orders:
            yield from map(harm_of, self._drawn[moves].get(order.unit, ()))
            if isinstance(order.move, Drive):
                yield from (Harm(order.unit, ram.victim, ram.harm.wounds) for ram in self._preview(order).drive.rams)
            elif isinstance(order.move, Spring) and (blow := self._preview(order).free_blow):
                # It is no part of the order's own attack.
                yield harm_of(blow)._replace(attacker=-order.unit)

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
                yield Harm(order.unit, attack.target, {(0, False): Fraction(1)}) if grips else harm_of(attack)

    def _talent(self, order: Order) -> Iterator[Harm]:
        view = self._view
        for effect in self._preview(order).talent.effects:
            unit, declared = effect.unit, view.declared.get(effect.unit.id)
            if effect.attack:
                # A friend's shot in a volley is no part of that friend's own attack.
                harm = harm_of(effect.attack)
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
                order.unit,
                caught.figure,
                wounds,
                disabling_chance(preview.field, caught.figure, action.item, caught.effect),
            )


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
