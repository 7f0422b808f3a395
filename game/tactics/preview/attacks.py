"""Attack previews: the rolls that an order is expected to make, if every known order is carried out."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from game.model.copying import replace
from game.model.orders import Cover, Drive, Fire, Launch, Order, Plant, Spring, Strike, Throw, Watch
from game.model.refusals import Refusal
from game.model.snapshots import Figure, Unit
from game.model.stunts import Shove, Tackle
from game.model.talents import UseTalent
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.actions.demolish import Demolish
from game.tactics.combat import explosives
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import melee_attack, strikes_per_turn
from game.tactics.combat.shots import (
    faces_towards,
    fired_on_at_will,
    safe_at_will,
    target_priority,
    volley,
)
from game.tactics.combat.weapons import GunOrder, held_shots_for, with_power
from game.tactics.forecast import apply_movement, declared_orders, facing_for, forecast
from game.tactics.legality.actions import action_refusal
from game.tactics.movement.jolts import too_rough
from game.tactics.preview.danger import StepDanger
from game.tactics.preview.declared_moves import DeclaredMoves, answers_of
from game.tactics.preview.orders import BlastPreview, DrivePreview, blast_preview, drive_preview, fire_preview
from game.tactics.preview.sequence import at_action, earlier_orders, free_blow
from game.tactics.preview.talents import TalentPreview, talent_preview
from game.tactics.stunts import tackle_attack


class AttackPreview:
    """`orders` are all of the side's orders for this prompt, this one among them.

    `moved`, their forecast, and `declared` save working those out again.
    """

    def __init__(
        self,
        view: View,
        orders: Sequence[Order],
        order: Order,
        moved: View | None = None,
        declared: DeclaredMoves | None = None,
    ) -> None:
        self._view, self.orders, self._order = view, orders, order
        self._moved = moved or forecast(view, orders)
        self._declared = declared or DeclaredMoves(view, answers_of(orders))

    @cached_property
    def field(self) -> View:
        """The forecast at the moment of the action."""
        return at_action(self._view, self._moved, self.orders, self._order)

    @property
    def unit(self) -> Unit:
        return self.field.units[self._order.unit]

    @property
    def waits(self) -> bool:
        """Whether an enemy out of sight has time to come between."""
        order = self._order
        return bool(rulebook_of(self._view).declares_orders or order.move or isinstance(order.action, Watch | Cover))

    @cached_property
    def refusal(self) -> Refusal | None:
        """Why the rules will forbid the action when its moment comes, after all that is known to come first."""
        field, unit, action = self.field, self.unit, self._order.action
        if action is None or not rulebook_of(field).declares_orders:
            return None
        if too_rough(field, unit, action):
            return Refusal("rough-ride")
        return action_refusal(field, unit, action) if isinstance(action, Throw | UseTalent) else None

    @cached_property
    def talent(self) -> TalentPreview:
        assert isinstance(self._order.action, UseTalent)
        return talent_preview(self.field, self.unit, self._order.action)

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
        return self._declared.passing_shots(shooter, order.action)

    @cached_property
    def standing(self) -> list[Attack]:
        """Its attacks once all have moved; for a watcher, its shot at each enemy in front of it, best first."""
        field, unit, action = self.field, self.unit, self._order.action
        if self.refusal:
            return []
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
    def upsets(self) -> list[tuple[Order, Attack]]:
        """Earlier orders whose luck changes the first roll, with that roll if a shove works or a demolition fails."""
        view, order, found = self._view, self._order, []
        for each in earlier_orders(view, self.orders, order) if self.standing and not self.passing else ():
            if isinstance(each.action, Shove | Demolish):
                other = AttackPreview(view, self.orders, order, self._moved, self._declared)
                other.field = at_action(view, self._moved, self.orders, order, upset=each)
                found += [(each, shot) for shot in other.standing[:1] if shot.chance != self.standing[0].chance]
        return found

    # Throws

    @cached_property
    def blast(self) -> BlastPreview:
        assert isinstance(self._order.action, Throw | Launch | Plant)
        return blast_preview(self.field, self.unit, self._order.action)

    @cached_property
    def aimed_at(self) -> Figure | None:
        """The figure on the square of a throw, whose pace and stance bear on the roll."""
        action = self._order.action
        return explosives.aimed_at(self.field, self.unit, action.square) if isinstance(action, Throw) else None

    @cached_property
    def lands_if_gone(self) -> Fraction:
        """That a throw lands on its square, if `aimed_at` has left it or fallen."""
        field, action = self.field.copy(), self._order.action
        assert isinstance(action, Throw) and self.aimed_at
        (field.units if isinstance(self.aimed_at, Unit) else field.vehicles).pop(self.aimed_at.id)
        faces = rulebook_of(field).attempt(explosives.explosive_attempt(field, self.unit, action)).faces
        spread = explosives.landings(field, self.unit.square, action, faces)
        return spread.get(explosives.Landing(action.square, False), Fraction())

    # Attacks made while moving

    @cached_property
    def _setting_out(self) -> View:
        """The forecast when its own move begins."""
        return forecast(self._view, self.orders[: self.orders.index(self._order)])

    @cached_property
    def drive(self) -> DrivePreview:
        assert isinstance(self._order.move, Drive)
        return drive_preview(self._setting_out, self._setting_out.units[self._order.unit], self._order.move)

    @cached_property
    def free_blow(self) -> Attack | None:
        """The blow that its spring gives, if it lands next to an enemy."""
        field = self._setting_out.copy()
        apply_movement(field, replace(self._order, action=None))
        return free_blow(field, self._order) if isinstance(self._order.move, Spring) else None
