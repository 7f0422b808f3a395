"""Shooting at named targets, in haste or with careful aim."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import Square, metres_between
from game.language import mark, markc, tr, trn
from game.model.components import CarriedWeapon
from game.model.orders import Fire, IllegalOrder, Order
from game.model.snapshots import Figure
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack, target_priority
from game.tactics.combat.weapons import shots_allowed
from game.tactics.preview.cases import unseen_move
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.fire_settings import best_setting, fire_settings
from game.ui.play.preview.conditions import case_blocks, happening_blocks, if_it_stays, out_of_sight_note, unseen_note
from game.ui.play.preview.odds import attack_tip, effect_blocks, names_of, roll_blocks
from game.ui.play.preview.readout import Readout, Stat, Subhead, percent
from game.ui.play.preview.volley import fire_warnings, other_setting_blocks, outcome_blocks, risk_blocks, ship_warnings
from game.ui.play.tools.base import DrawContext, Priority, Setting
from game.ui.play.tools.guns import GunTool, describe_weapon, draw_step_odds, shot_line

_BURST, _BEST = 0, -1
_MOST_PREVIEWED = 16


def _leaves_sight(view: View, attack: Attack) -> bool:
    return unseen_move(view, attack.target.id) == "leaves-sight"


class FireTool(GunTool[Fire]):
    name, label, kinds, urge = "fire", markc("order", "Fire"), (Fire,), 2
    standing = Priority.CHIEF
    tip = mark("Shoot at an enemy. Shots can be split among several.")
    hint, pin_hint = mark("Click an enemy to fire"), mark("{key} adds another target")
    lacking = mark("No enemy is in sight.")
    aimed = False

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: Fire) -> list[str]:
        return fire_warnings(draft, order)

    @cached_property
    def power(self) -> Setting[int]:
        power = super().power
        return replace(power, options={_BEST: tr("best"), **power.options}) if len(power.options) > 1 else power

    @cached_property
    def shots(self) -> Setting[int]:
        most = max(1, shots_allowed(self.field, self.unit, self.arm, self._fixed(self.power), aimed=self.aimed))
        options = {count: str(count) for count in range(most, 0, -1)}
        if self.view.catalogue.weapons[self.arm.name].bursts and not self.aimed:
            options[_BURST] = tr("burst")
        tip = tr("Each shot is rolled alone. A burst is one roll, shared by its targets.")
        chooses = _BURST in options or (len(options) > 1 and self.value(self.power) == _BEST)
        return Setting("manner", tr("Shots"), {_BEST: tr("best"), **options} if chooses else options, tip)

    def _fixed(self, setting: Setting[int]) -> int:
        """The player's choice; where that is left to the click, the gun's usual one."""
        value = self.value(setting)
        return next(option for option in setting.options if option != _BEST) if value == _BEST else value

    @cached_property
    def second(self) -> Setting[str]:
        weapons, others = self.view.catalogue.weapons, list(self.unit.kit.arms)
        options = {"": tr("nothing")}
        if self.arm in others and weapons[self.arm.name].hands == 1 and not self.aimed and self.value(self.shots):
            others.remove(self.arm)
            options |= {
                a.name: tr(weapons[a.name].title) for a in others if self.suits(a) and weapons[a.name].hands == 1
            }
        return Setting(
            "extra", tr("Other hand"), options, tr("Fire a second one-handed weapon too, at worse odds for both.")
        )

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
        """At one target, what the player has not set is chosen to do the most harm without waste."""
        order = self._as_set(square)
        power, shots = self.value(self.power), self.value(self.shots)
        if self.pins or _BEST not in (power, shots) or not isinstance(order.action, Fire) or self.draft.refusal(order):
            return order
        if "manner" in self.chosen and shots != _BEST and shots != 1:
            return order
        settings = [
            each for each in fire_settings(self.draft, order, order.action) if power in (_BEST, each.fire.power)
        ]
        if "manner" in self.chosen and shots == 1:
            settings = [each for each in settings if len(each.fire.targets) == 1 and not each.fire.burst]
        best = best_setting(settings)
        return replace(order, action=best.fire) if best else order

    def refusal(self, square: Square) -> str:
        try:
            return self.draft.refusal(self._as_set(square))
        except IllegalOrder as refused:
            return str(refused)

    def _as_set(self, square: Square) -> Order:
        """Each pinned target gets one shot, and the last the rest. A second weapon fires at the last."""
        ids, count = [self._target_at(at).id for at in (*self.pins, square)], self._fixed(self.shots)
        second, other = self.value(self.second), None
        if second and len(ids) > 1:
            other = ids.pop()
        targets = tuple(dict.fromkeys(ids)) if count == _BURST else (*ids, *ids[-1:] * (count - len(ids)))
        fire = Fire(targets, self.arm.name, self._fixed(self.power), count == _BURST, self.aimed, second, other)
        return self.with_action(replace(fire, least=self.value(self.least)))

    @cached_property
    def odds(self) -> dict[Square, Attack]:
        """The first shot at each of the nearest enemies, by the square on which that enemy is drawn; best first."""
        found = {}
        for square in self.enemy_squares()[:_MOST_PREVIEWED] if self.weapon.options and not self.pins else ():
            order = self._as_set(square)
            preview = self.draft.attack_preview(order)
            if preview.attacks and (preview.passing or not _leaves_sight(self.view, preview.attacks[0])):
                found[square] = preview.attacks[0]
        return dict(sorted(found.items(), key=lambda pair: target_priority(pair[1]), reverse=True))

    def targets(self) -> list[Square]:
        return list(dict.fromkeys((*self.odds, *self.candidates())))

    @staticmethod
    def words(view: View, part: Fire) -> str:
        if not part.targets:
            return tr("Fire")
        names, count = names_of(view, part.targets, 1), len(part.targets)
        if part.burst or part.aimed:
            return tr("Burst at {names}", names=names) if part.burst else tr("Aim at {names}", names=names)
        return (
            tr("Fire ×{count} at {names}", count=count, names=names)
            if count > 1
            else tr("Fire at {names}", names=names)
        )

    @staticmethod
    def sketch(on: DrawContext, part: Fire) -> None:
        for target in filter(None, map(on.target, dict.fromkeys((*part.targets, part.second_target)))):
            on.arrow([on.end(), target], 1.5, True, 0.55)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Fire) -> Readout:
        found = draft.attack_preview(order)
        field, unit, steps, standing, attacks = found.field, found.unit, found.passing, found.standing, found.attacks
        readout = Readout(cls.words(field, part), describe_weapon(field, unit, part.weapon))
        readout.warnings += fire_warnings(draft, order) + ship_warnings(draft, order)
        if not attacks:
            return readout
        first, several = attacks[0], len(attacks) > 1 and not part.burst
        if (vanishes := _leaves_sight(draft.view, first)) and not steps:
            stops = Stat(tr("If it stops in sight"), percent(first.chance), attack_tip(first))
            readout.blocks += [out_of_sight_note(draft.view, order), stops, *risk_blocks(draft, order)]
            return readout
        alike = len({(attack.target.id, attack.blow.source, attack.chance) for attack in attacks}) == 1
        words = tr("to hit as it moves") if steps else if_it_stays(draft.view, first.target.id, tr("to hit"))
        if several and alike:
            words = trn(
                "{to_hit}, with {count} shot", "{to_hit}, with each of {count} shots", len(attacks), to_hit=words
            )
        elif several:
            words = tr("{to_hit}, with the first shot", to_hit=words)
        readout.subtitle += " · " + tr("{metres} m", metres=metres_between(first.origin, first.target.square))
        if field.catalogue.weapons[first.blow.source].settings > 1:
            readout.title = tr("{title}, power {power}", title=readout.title, power=first.blow.power)
        headline, *roll = roll_blocks(field, first.trial, words)
        readout.blocks += [headline, *case_blocks(draft, order, part, first)]
        readout.blocks += happening_blocks(draft, order, first.target.id)
        readout.blocks += [*outcome_blocks(draft, order), *risk_blocks(draft, order)]
        readout.blocks += [*other_setting_blocks(draft, order, part), *roll]
        readout.blocks += effect_blocks(field, first, totals=False)
        if not alike:
            readout.blocks.append(Subhead(tr("All targets") if part.burst else tr("All shots")))
            readout.blocks += [shot_line(field, attack) for attack in attacks]
        if vanishes:
            readout.blocks.append(out_of_sight_note(draft.view, order))
        elif steps and standing:
            tip = tr("The chance to hit it where its move ends. Set “On movers” to hold fire until then.")
            readout.blocks.append(Stat(tr("If it waited"), percent(standing[0].chance), tip))
        readout.blocks += [unseen_note()] * found.waits
        readout.over.append(partial(draw_step_odds, steps=steps))
        return readout


class AimTool(FireTool):
    name, label = "aim", markc("order", "Aim")
    standing = Priority.USUAL
    tip = mark("One careful shot, standing still, for the whole turn. The bonus is lost if the unit is hit first.")
    hint, pin_hint = mark("Click an enemy to take careful aim"), ""
    aimed = True

    def suits(self, arm: CarriedWeapon) -> bool:
        return super().suits(arm) and not self.view.catalogue.weapons[arm.name].thrown
