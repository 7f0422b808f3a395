"""The base class and helpers of the tools that use a weapon."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.language import mark, tr
from game.model.components import CarriedWeapon
from game.model.orders import HOLD, Cover, Fire, Order, Watch
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.weapons import ammo_available, can_use, find_weapon, shots_allowed, weapons_of
from game.tactics.preview.danger import StepDanger
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import attack_tip, chance_colour, figure_line
from game.ui.play.preview.position import draw_tag
from game.ui.play.preview.readout import Stat, percent
from game.ui.play.tools.base import OrderTool, PartT, Setting

_LEAST_CHANCES = (30, 50, 70)


class GunTool(OrderTool[PartT]):
    unequipped = mark("It has no gun.")

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: PartT) -> list[str]:
        return []

    def suits(self, arm: CarriedWeapon) -> bool:
        return self.view.catalogue.weapons[arm.name].use == "ranged"

    @cached_property
    def weapon(self) -> Setting[str]:
        field, unit = self.field, self.unit
        arms = [arm for arm in weapons_of(field, unit) if self.suits(arm) and can_use(field, unit, arm)]
        arms.sort(key=lambda arm: not shots_allowed(field, unit, arm, 1))
        return Setting(
            "weapon", tr("Weapon"), {arm.name: tr(field.catalogue.title(arm.name)) for arm in arms}, tr("What it uses.")
        )

    @cached_property
    def arm(self) -> CarriedWeapon:
        return find_weapon(self.field, self.unit, self.value(self.weapon))

    @cached_property
    def power(self) -> Setting[int]:
        """The power setting. 0 keeps the weapon's own, and comes first unless too little charge is left for it."""
        now, most = self.arm.power, self.view.catalogue.weapons[self.arm.name].settings
        options = {0 if power == now else power: str(power) for power in (*range(now, most + 1), *range(1, now))}
        affordable = {key: name for key, name in options.items() if shots_allowed(self.field, self.unit, self.arm, key)}
        tip = tr("Damage and drain both grow with it. A high setting, or a change of setting, allows one shot only.")
        return Setting("amount", tr("Power"), affordable or {0: str(now)}, tip)

    @cached_property
    def least(self) -> Setting[int]:
        options = {0: tr("any chance")} | {chance: tr("from {chance}%", chance=chance) for chance in _LEAST_CHANCES}
        options |= {HOLD: tr("hold fire")} if self.draft.entry.can_hold_fire else {}
        return Setting(
            "fuse", tr("On movers"), options, tr("The least chance at which it fires on an enemy who is moving.")
        )

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon, self.power, self.least]

    def means(self) -> Collection[str]:
        return self.weapon.options


def describe_weapon(field: View, unit: Unit, weapon: str) -> str:
    arm = find_weapon(field, unit, weapon)
    if not field.catalogue.weapons[arm.name].clip:
        return tr(field.catalogue.title(arm.name))
    return tr(
        "{weapon}, {count} left", weapon=tr(field.catalogue.title(arm.name)), count=ammo_available(field, unit, arm)
    )


def shots_at_movers(draft: OrderDraft, order: Order, part: Fire | Watch | Cover) -> list[StepDanger]:
    """The order's shots at enemies whose moves are known. They are fired before the shooter itself moves."""
    return draft.attack_preview(replace(order, action=part)).passing


def draw_step_odds(pen: Pen, steps: list[StepDanger]) -> None:
    for step in {step.square: step for step in steps}.values():
        draw_tag(pen, middle(step.square), percent(step.chance), chance_colour(step.chance))


def shot_line(view: View, attack: Attack) -> Stat:
    return figure_line(view, attack.target, attack.chance, attack_tip(attack), theme.GOOD)
