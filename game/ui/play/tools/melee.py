"""Blows, wrestling and disarming. A unit that is out of reach closes in first."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

from game.grid.geometry import Square
from game.language import mark, markc, proper, tr, trn
from game.model.components import CarriedWeapon
from game.model.orders import Order, Strike
from game.model.snapshots import Unit, Vehicle
from game.model.view import View
from game.tactics.combat.melee import has_room, melee_component_chance, striking
from game.tactics.combat.weapons import ready_gun, shots_allowed
from game.tactics.preview.cases import unseen_move
from game.tactics.status import reaches
from game.ui import theme
from game.ui.board.sprites.beams import draw_jab
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import happening_blocks, if_it_stays, unseen_note
from game.ui.play.preview.odds import effect_blocks, roll_blocks
from game.ui.play.preview.position import add_danger
from game.ui.play.preview.readout import Note, Readout
from game.ui.play.preview.volley import outcome_blocks
from game.ui.play.tools.base import DrawContext, OrderTool, Setting
from game.words.figures import figure_name

MeleeStyle = Literal["blow", "wrestle", "disarm"]

_VERBS: dict[MeleeStyle, str] = {
    "blow": mark("Strike {name}"),
    "wrestle": mark("Wrestle {name}"),
    "disarm": mark("Disarm {name}"),
}
_STYLE_NOTES = {
    "wrestle": mark("A held unit is defenceless, and can only try to break free."),
    "disarm": mark("Its weapon falls to the ground, where anyone may pick it up."),
}


def weapon_setting(tool: OrderTool[Any], arms: Iterable[CarriedWeapon]) -> Setting[str]:
    """Those of the `arms` that it can strike with, and bare hands."""
    weapons = tool.view.catalogue.weapons
    usable = (a.name for a in arms if weapons[a.name].use == "melee" and shots_allowed(tool.field, tool.unit, a))
    options = {name: tr(weapons[name].title) for name in usable}
    return Setting("weapon", tr("Weapon"), options | {"": tr("bare hands")}, tr("What it strikes with."))


class MeleeTool(OrderTool[Strike]):
    name, label, kinds, urge = "melee", markc("order", "Melee"), (Strike,), 4
    tip, hint = mark("Close with an enemy, and strike, wrestle or disarm."), mark("Click an enemy to close and attack")
    lacking = mark("No enemy is in sight.")

    @cached_property
    def style(self) -> Setting[MeleeStyle]:
        options: dict[MeleeStyle, str] = {"blow": tr("blow"), "wrestle": tr("wrestle"), "disarm": tr("disarm")}
        return Setting("manner", tr("Style"), options, tr("Wrestling and disarming are done bare-handed."))

    @cached_property
    def weapon(self) -> Setting[str]:
        return weapon_setting(self, self.unit.kit.arms if self.value(self.style) == "blow" else ())

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon, self.style, self.seat]

    def candidates(self) -> Iterable[Square]:
        return self.enemy_squares()[:3] + self.unconscious_squares()[:3]

    def claims(self, square: Square) -> bool:
        """Melee is the default with no gun, with a blade in hand, or with a blade and an enemy in reach."""
        if not self.draft.is_enemy(self.draft.figure_at(square)) or self.unit.aboard:
            return False
        blade, arms = self.value(self.weapon), self.unit.kit.arms
        if ready_gun(self.field, self.unit) is None:
            return bool(blade) or not arms or reaches(self.field, self.unit, self.targets_at(square)[0])
        return bool(blade) and (arms[0].name == blade or reaches(self.field, self.unit, self.targets_at(square)[0]))

    def propose(self, square: Square) -> Order:
        target = self.filter_by_seat(self.targets_at(square))[-1]
        action = Strike(target.id, self.value(self.weapon), self.value(self.style))
        if reaches(self.field, self.unit, target) or self.unit.aboard:
            return self.with_action(action)
        if not self.draft.refusal(pinning := Order(self.id, action=action)):
            return pinning
        return Order(self.id, self.approach(target), action=action)

    def targets(self) -> list[Square]:
        return self.legal_squares(self.enemy_squares() + self.unconscious_squares())

    @staticmethod
    def words(view: View, part: Strike) -> str:
        return tr(_VERBS[part.style], name=figure_name(view, part.target))

    @staticmethod
    def sketch(on: DrawContext, part: Strike) -> None:
        if target := on.target(part.target):
            draw_jab(on.pen, on.end(), target, on.colour, theme.TEXT)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Strike) -> Readout:
        found = draft.attack_preview(order)
        field, unit, target = found.field, found.unit, found.field.figure(part.target)
        readout = Readout(cls.words(field, part), tr(field.catalogue.title(part.weapon)) or tr("Bare hands"))
        if not found.attacks:
            return readout
        attack, blows = found.attacks[0], len(found.attacks)
        words = if_it_stays(draft.view, part.target, tr("to hit"))
        if blows > 1:
            words = trn("{to_hit}, with {count} blow", "{to_hit}, with each of {count} blows", blows, to_hit=words)
        headline, *roll = roll_blocks(field, attack.trial, words)
        readout.blocks += [headline, *happening_blocks(draft, order, part.target)]
        if unseen_move(draft.view, part.target):
            readout.blocks.append(
                Note(tr("If it gets away, {name} strikes any other enemy in reach.", name=proper(unit.sheet.name)))
            )
        readout.blocks += outcome_blocks(draft, order) if part.style == "blow" and isinstance(target, Unit) else []
        readout.blocks += roll
        if part.style == "blow":
            fitting = melee_component_chance(attack) if isinstance(target, Vehicle) else None
            readout.blocks += effect_blocks(field, attack, fitting=fitting, totals=False)
        else:
            readout.blocks.append(Note(tr(_STYLE_NOTES[part.style])))
        if isinstance(target, Unit) and not has_room(field, unit, target, striking(draft.orders, target.id)):
            readout.warnings.append(
                tr("Too many attack {name}: the last to try will find no room.", name=proper(target.sheet.name))
            )
        readout.blocks += [unseen_note()] * found.waits
        if order.move:
            add_danger(readout, field, draft.danger(order.unit, order.move))
        return readout
