"""Attack previews: the rolls that an order is expected to make, and how far they may differ. The panel shows these."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from game.model.copying import replace
from game.model.orders import Cover, Drive, Fire, Launch, Order, Plant, Spring, Strike, Throw, Watch
from game.model.snapshots import Figure, Unit
from game.model.stunts import Tackle
from game.model.view import View
from game.rules.registry import rulebook_of
from game.rules.rolls import RollTable
from game.tactics.combat.attacks import Attack
from game.tactics.combat.explosives import explosive_attempt, track_target
from game.tactics.combat.melee import best_blow, melee_attack, spring_strike, strikes_per_turn
from game.tactics.combat.shots import (
    faces_towards,
    fired_on_at_will,
    ranged_attack,
    safe_at_will,
    target_priority,
    volley,
)
from game.tactics.combat.weapons import GunOrder, find_weapon, held_shots_for, longest_range, with_power
from game.tactics.forecast import apply_movement, declared_orders, facing_for, forecast
from game.tactics.line_of_sight import occupied_squares
from game.tactics.movement.driving import RamAttack, ram_attack, with_saving_throw
from game.tactics.preview.danger import StepDanger, passing_shots
from game.tactics.preview.doubts import Doubt, Interference
from game.tactics.preview.orders import BlastPreview, DrivePreview, blast_preview, drive_preview, fire_preview
from game.tactics.preview.sequence import at_action
from game.tactics.preview.spread import Roller, Spread, Variations, spread_of
from game.tactics.stunts import tackle_attack


class AttackPreview:
    """`orders` are all of the side's orders for this prompt, this one among them. `moved` is their forecast."""

    def __init__(self, view: View, orders: Sequence[Order], order: Order, moved: View | None = None) -> None:
        self._view, self._orders, self._order = view, orders, order
        self._moved = moved or forecast(view, orders)
        self._spreads: dict[int, Spread] = {}

    @cached_property
    def field(self) -> View:
        """The forecast at the moment of the action."""
        return at_action(self._view, self._moved, self._orders, self._order)

    @property
    def unit(self) -> Unit:
        return self.field.units[self._order.unit]

    @property
    def waits(self) -> bool:
        """Whether an enemy out of sight has time to come between."""
        order = self._order
        return bool(rulebook_of(self._view).declares_orders or order.move or isinstance(order.action, Watch | Cover))

    # Shots and blows

    @cached_property
    def passing(self) -> list[StepDanger]:
        """Its shots at enemies whose moves are known. They are fired before it moves itself."""
        view, order = self._view, self._order
        if not isinstance(order.action, GunOrder) or not declared_orders(view):
            return []
        unit, moved = view.units[order.unit], self._moved.units[order.unit]
        facing = None if order.move else facing_for(view, unit.square, order)
        position = unit.position if facing is None else replace(unit.position, facing=facing)
        shooter = replace(unit, position=position, tempo=replace(unit.tempo, effort=moved.tempo.effort))
        return passing_shots(view, shooter, order.action, self._orders)

    @cached_property
    def standing(self) -> list[Attack]:
        """Its attacks once all have moved; for a watcher, its shot at each enemy in front of it, best first."""
        field, unit, action = self.field, self.unit, self._order.action
        if isinstance(action, Fire):
            return fire_preview(field, unit, action)
        if isinstance(action, Watch):
            ready, unit = held_shots_for(field, unit, action), with_power(field, unit, action)
            marks = (
                enemy for enemy in field.enemies if fired_on_at_will(field, enemy) and faces_towards(field, unit, enemy)
            )
            shots = (
                shot for mark in marks for held in ready.shots[:1] for shot in volley(field, unit, held, ready, [mark])
            )
            return sorted(filter(safe_at_will, shots), key=target_priority, reverse=True)
        if isinstance(action, Tackle):
            return [attack] if isinstance(attack := tackle_attack(field, unit, action), Attack) else []
        if isinstance(action, Strike) and (target := field.figure(action.target)):
            attack = melee_attack(field, unit, target, action)
            return [attack] * strikes_per_turn(unit, action, field) if isinstance(attack, Attack) else []
        return []

    @cached_property
    def attacks(self) -> list[Attack]:
        """The shots on the move, and then the attacks that are left."""
        passing, action = [attack for step in self.passing for attack in step.attacks], self._order.action
        if not isinstance(action, Fire):
            return passing + self.standing
        if passing and action.burst:
            return passing
        spent, left = Counter(attack.target.id for attack in passing), []
        for attack in self.standing:
            spent[attack.target.id] -= 1
            left += [attack] if spent[attack.target.id] < 0 else []
        return passing + left

    @cached_property
    def _doubts(self) -> Interference:
        action, unit = self._order.action, self.unit
        if isinstance(action, GunOrder):
            repeats = len(held_shots_for(self.field, unit, action).shots) > 1
        else:
            repeats = strikes_per_turn(unit, action, self.field) > 1 if isinstance(action, Strike) else False
        return Interference(self._view, self.field, self._orders, self._order, repeats)

    def spread(self, target: int) -> Spread:
        """Of all its `attacks` on one target."""
        if target not in self._spreads:
            self._spreads[target] = self._spread(target)
        return self._spreads[target]

    def _spread(self, target: int) -> Spread:
        action = self._order.action
        shown = [attack.trial.faces for attack in self.attacks if attack.target.id == target]
        ids = action.targets if isinstance(action, Fire) and action.burst else (target,)
        tables, doubts = list[RollTable](), list[Doubt]()
        for figure in filter(None, map(self.field.figure, ids)):
            found, causes = self._variations(figure, passing=False).rolls(self._rolls)
            tables, doubts = tables + found, doubts + causes
            if self._rivals_for_shots(figure) and self._doubts.way(figure):
                doubts += [Doubt("attacked", step.attacks[0].target.id) for step in self.passing]
            if doubts and isinstance(action, GunOrder) and figure.id in self._movers:
                tables += self._variations(figure, passing=True).rolls(self._rolls)[0]
        return spread_of(shown + tables, doubts) if doubts else spread_of(shown)

    @cached_property
    def _movers(self) -> set[int]:
        moving = {order.unit for order in declared_orders(self._view) if order.move}
        ridden = {unit.aboard.vehicle for unit in self._view.units.values() if unit.aboard and unit.id in moving}
        return moving | ridden | {rider.id for id in ridden for rider in self._view.crew(id)}

    def _rivals_for_shots(self, figure: Figure) -> bool:
        """A watcher's shots go to the next mover once the first has fallen."""
        others = any(step.attacks[0].target.id != figure.id for step in self.passing)
        return others and not isinstance(self._order.action, Fire)

    def _variations(self, target: Figure, passing: bool) -> Variations:
        field, action = self.field, self._order.action
        within = field.numbers.movement.diagonal
        if isinstance(action, GunOrder):
            within = longest_range(
                field, self.unit, field.catalogue.weapons[find_weapon(field, self.unit, action.weapon).name]
            )
        return Variations(self._doubts, target, within, passing)

    def _rolls(self, field: View, unit: Unit, target: Figure) -> Iterator[RollTable]:
        action = self._order.action
        tried: list[Attack | str] = []
        if isinstance(action, Strike):
            tried.append(melee_attack(field, unit, target, action))
        elif isinstance(action, Tackle):
            tried.append(tackle_attack(field, unit, action))
        elif isinstance(action, GunOrder):
            ready, unit = held_shots_for(field, unit, action), with_power(field, unit, action)
            for held in dict.fromkeys(held for held in ready.shots if not held.targets or target.id in held.targets):
                arm = find_weapon(field, unit, held.weapon, held.off_hand)
                for sharers in {held.targets or (target.id,), (target.id,)}:
                    tried.append(ranged_attack(field, unit, target, arm, ready, held.off_hand, sharers))
        return (attack.trial.faces for attack in tried if isinstance(attack, Attack))

    @cached_property
    def may_switch(self) -> bool:
        """Whether an attack may go to a target other than those shown, or be lost."""
        action, doubts = self._order.action, self._doubts
        if not isinstance(action, Fire | Strike):
            return isinstance(action, Watch | Cover)
        if isinstance(action, Fire) and len(self.attacks) < len(held_shots_for(self.field, self.unit, action).shots):
            return True
        figures = [self.unit, *filter(None, map(self.field.figure, {attack.target.id for attack in self.attacks}))]
        return (
            not self.attacks
            or doubts.smoker() is not None
            or any(doubts.hits_on(f) or doubts.whereabouts(f) for f in figures)
        )

    # Throws

    @cached_property
    def blast(self) -> BlastPreview:
        assert isinstance(self._order.action, Throw | Launch | Plant)
        return blast_preview(self.field, self.unit, self._order.action)

    @cached_property
    def throw_spread(self) -> Spread:
        field, unit, action, doubts = self.field, self.unit, self._order.action, self._doubts
        assert isinstance(action, Throw | Launch)
        tables, causes = self._throws(field, unit, unit), list[Doubt]()
        tracked = field.figure(action.target) if isinstance(action, Launch) and action.target is not None else None
        figures: list[Figure] = [*field.enemies, *field.vehicles.values()]
        for figure in figures:
            where, aim = doubts.whereabouts(figure), field.terrain.bit(action.square)
            there = action.square in occupied_squares(field, figure)
            if figure is tracked or there or (where and field.terrain.grow(where.region) & aim):
                anywhere = field.terrain.width * field.terrain.height
                only = None if figure is tracked else field.terrain.grow(aim) if field.size_of(figure) > 1 else aim
                found, why = Variations(doubts, figure, anywhere).rolls(self._throws, only)
                if there and (where or doubts.hits_on(figure)):
                    why.append(where.doubt if where else Doubt("attacked", figure.id))
                    found += self._throws_without(figure)
                tables, causes = tables + found * bool(why), causes + why
        found, why = Variations(doubts, unit, 0).own_rolls(self._throws)
        return spread_of(tables + found * bool(why), causes + why)

    def _throws_without(self, figure: Figure) -> list[RollTable]:
        field = self.field.copy()
        field.remove(figure.id)
        return self._throws(field, self.unit, self.unit)

    def _throws(self, field: View, unit: Unit, _: Figure) -> list[RollTable]:
        action = self._order.action
        assert isinstance(action, Throw | Launch)
        action = track_target(field, unit, action) if isinstance(action, Launch) else action
        return [rulebook_of(field).attempt(explosive_attempt(field, unit, action)).faces]

    # Attacks made while moving

    @cached_property
    def _setting_out(self) -> View:
        """The forecast when its own move begins."""
        return forecast(self._view, self._orders[: self._orders.index(self._order)])

    @cached_property
    def drive(self) -> DrivePreview:
        assert isinstance(self._order.move, Drive)
        return drive_preview(self._setting_out, self._setting_out.units[self._order.unit], self._order.move)

    def ram_spread(self, ram: RamAttack) -> Spread:
        def rolls(field: View, driver: Unit, victim: Figure) -> Iterator[RollTable]:
            if isinstance(victim, Unit) and (found := ram_attack(field, driver, self.drive.speed, victim)):
                yield with_saving_throw(found.piloting.faces, found.leap)

        return self._moving_spread(
            self._setting_out, ram.victim, with_saving_throw(ram.piloting.faces, ram.leap), rolls
        )

    @cached_property
    def free_blow(self) -> Attack | None:
        """The blow that its spring gives, if it lands next to an enemy."""
        order, field = self._order, self._setting_out.copy()
        apply_movement(field, replace(order, action=None))
        unit = field.units[order.unit]
        strike = spring_strike(field, unit, order.action.target if isinstance(order.action, Strike) else 0)
        marks: list[Figure] = [*field.enemies, *filter(None, map(field.vehicle_of, field.enemies))]
        return best_blow(field, unit, strike, marks) if strike and isinstance(order.move, Spring) else None

    def free_blow_spread(self, blow: Attack) -> Spread:
        def rolls(field: View, unit: Unit, target: Figure) -> Iterator[RollTable]:
            strike = spring_strike(field, unit, target.id)
            if strike and isinstance(attack := melee_attack(field, unit, target, strike), Attack):
                yield attack.trial.faces

        assert isinstance(blow.field, View)
        return self._moving_spread(blow.field, blow.target, blow.trial.faces, rolls)

    def _moving_spread(self, field: View, target: Figure, shown: RollTable, rolls: Roller) -> Spread:
        doubts = Interference(self._view, field, self._orders, self._order, repeats=False, moving=True)
        tables, causes = Variations(doubts, target, field.terrain.width * field.terrain.height).rolls(rolls)
        return spread_of([shown, *tables] if causes else [shown], causes)
