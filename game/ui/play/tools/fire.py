"""Shooting at named targets, in haste or with careful aim."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import Square, metres_between
from game.model.orders import Fire, Order
from game.model.snapshots import Figure
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack, target_priority
from game.tactics.combat.weapons import shots_allowed
from game.ui import theme
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.doubts import SWITCH, UNSEEN, ranged_line, spread_blocks, with_spread
from game.ui.play.preview.odds import effect_blocks, names_of, roll_blocks
from game.ui.play.preview.readout import Note, Readout, Stat, Subhead, percent
from game.ui.play.tools.base import DrawContext, Priority, Setting
from game.ui.play.tools.guns import GunTool, describe_weapon, draw_step_odds, shot_line

_BURST = 0
_MOST_PREVIEWED = 16


class FireTool(GunTool[Fire]):
    name, label, kinds, urge = "fire", "Fire", (Fire,), 2
    standing = Priority.CHIEF
    tip = "Shoot at an enemy. Shots can be split among several."
    hint, pin_hint = "Click an enemy to fire", "another target"
    lacking = "No enemy is in sight."
    aimed = False

    @cached_property
    def shots(self) -> Setting[int]:
        most = max(1, shots_allowed(self.field, self.unit, self.arm, self.value(self.power), aimed=self.aimed))
        options = {count: str(count) for count in range(most, 0, -1)}
        if self.view.catalogue.weapons[self.arm.name].bursts and not self.aimed:
            options[_BURST] = "burst"
        tip = "Each shot is rolled alone. A burst is one roll, shared by its targets."
        return Setting("manner", "Shots", options, tip)

    @cached_property
    def second(self) -> Setting[str]:
        weapons, others = self.view.catalogue.weapons, list(self.unit.kit.arms)
        options = {"": "nothing"}
        if self.arm in others and weapons[self.arm.name].hands == 1 and not self.aimed and self.value(self.shots):
            others.remove(self.arm)
            options |= {a.name: weapons[a.name].title for a in others if self.suits(a) and weapons[a.name].hands == 1}
        return Setting("extra", "Other hand", options, "Fire a second one-handed weapon too, at worse odds for both.")

    def settings(self) -> list[Setting[Any]]:
        timing = [self.least] if self.draft.entry.can_hold_fire else []
        return [self.weapon, self.shots, self.power, *timing, self.second, self.seat]

    def candidates(self) -> Iterable[Square]:
        return self.enemy_squares() + self.unconscious_squares()

    def claims(self, square: Square) -> bool:
        return not self.aimed and bool(self.weapon.options) and self.draft.is_enemy(self.draft.figure_at(square))

    def _target_at(self, square: Square) -> Figure:
        marks = self.filter_by_seat(self.targets_at(square))
        tried = [ranged_attack(self.field, self.unit, mark, self.arm) for mark in marks] if len(marks) > 1 else []
        attacks = [attack for attack in tried if isinstance(attack, Attack)]
        return max(attacks, key=target_priority).target if attacks else marks[0]

    def propose(self, square: Square) -> Order:
        """Each pinned target gets one shot, and the last the rest. A second weapon fires at the last."""
        ids, count = [self._target_at(at).id for at in (*self.pins, square)], self.value(self.shots)
        second, other = self.value(self.second), None
        if second and len(ids) > 1:
            other = ids.pop()
        targets = tuple(dict.fromkeys(ids)) if count == _BURST else (*ids, *ids[-1:] * (count - len(ids)))
        fire = Fire(targets, self.arm.name, self.value(self.power), count == _BURST, self.aimed, second, other)
        return self.with_action(replace(fire, least=self.value(self.least)))

    @cached_property
    def odds(self) -> dict[Square, Attack]:
        """The first shot at each of the nearest enemies, by the square on which that enemy is drawn; best first."""
        found = {}
        for square in self.enemy_squares()[:_MOST_PREVIEWED] if self.weapon.options and not self.pins else ():
            order = self.propose(square)
            if attacks := self.draft.attack_preview(order).attacks:
                found[square] = attacks[0]
        return dict(sorted(found.items(), key=lambda pair: target_priority(pair[1]), reverse=True))

    def targets(self) -> list[Square]:
        return list(dict.fromkeys((*self.odds, *self.candidates())))

    @staticmethod
    def words(view: View, part: Fire) -> str:
        fire = f"Fire ×{len(part.targets)}" if len(part.targets) > 1 else "Fire"
        verb = "Burst" if part.burst else "Aim" if part.aimed else fire
        return f"{verb} at {names_of(view, part.targets, 1)}" if part.targets else "Fire"

    @staticmethod
    def sketch(on: DrawContext, part: Fire) -> None:
        for target in filter(None, map(on.target, dict.fromkeys((*part.targets, part.second_target)))):
            on.arrow([on.end(), target], 1.5, True, 0.55)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Fire) -> Readout:
        found = draft.attack_preview(order)
        field, unit, steps, standing, attacks = found.field, found.unit, found.passing, found.standing, found.attacks
        readout = Readout(cls.words(field, part), describe_weapon(field, unit, part.weapon))
        if not attacks:
            readout.blocks.append(Note("It will get no shot at the target, on its way or at its end.", theme.BAD))
            return readout
        first, several = attacks[0], len(attacks) > 1 and not part.burst
        alike = len({(attack.target.id, attack.blow.source, attack.chance) for attack in attacks}) == 1
        words = "to hit as it moves" if steps else "to hit"
        if several:
            words += f", with each of {len(attacks)} shots" if alike else ", with the first shot"
        readout.subtitle += f" · {metres_between(first.origin, first.target.square)} m"
        readout.blocks += with_spread(
            roll_blocks(field, first.trial, words), spread_blocks(field, found.spread(first.target.id))
        )
        readout.blocks += effect_blocks(field, first, ", a shot" if several else "")
        if not alike:
            readout.blocks.append(Subhead("All targets" if part.burst else "All shots"))
            readout.blocks += [
                ranged_line(field, shot_line(field, attack), found.spread(attack.target.id)) for attack in attacks
            ]
        if steps and standing:
            tip = "The chance to hit it where its move ends. Set “On movers” to hold fire until then."
            readout.blocks.append(Stat("If it waited", percent(standing[0].chance), tip))
        readout.blocks += [SWITCH] * found.may_switch + [UNSEEN] * found.waits
        readout.over.append(partial(draw_step_odds, steps=steps))
        return readout


class AimTool(FireTool):
    name, label = "aim", "Aim"
    standing = Priority.USUAL
    tip = "One careful shot, standing still, for the whole turn. The bonus is lost if the unit is hit first."
    hint, pin_hint = "Click an enemy to take careful aim", ""
    aimed = True
