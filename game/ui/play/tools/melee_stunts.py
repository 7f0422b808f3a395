"""Stunts in melee: the running tackle, and the blow timed at a passing vehicle."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from game.grid.geometry import Square, neighbours
from game.language import mark, markc, proper, tr
from game.model.orders import IllegalOrder, Order
from game.model.snapshots import Vehicle
from game.model.stunts import Tackle, TimedBlow
from game.model.view import View
from game.tactics.combat.melee import melee_component_chance
from game.tactics.preview.stunts import passing_blow
from game.ui import theme
from game.ui.board.sprites.beams import draw_jab
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import happening_blocks, if_it_stays
from game.ui.play.preview.odds import effect_blocks, roll_blocks
from game.ui.play.preview.position import add_danger
from game.ui.play.preview.readout import Note, Readout, Stat, percent
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting
from game.ui.play.tools.melee import weapon_setting
from game.ui.play.tools.stunts import with_approach
from game.ui.theme import TEXT
from game.words.figures import figure_name


class TackleTool(OrderTool[Tackle]):
    name, label, kinds = "tackle", markc("order", "Tackle"), (Tackle,)
    standing = Priority.RARE
    tip = mark("Run at an enemy, floor it and hold it. The tackler ends on the ground either way.")
    hint, lacking = mark("Click an enemy to run at"), mark("No enemy is in sight.")

    def candidates(self) -> Iterable[Square]:
        return self.enemy_squares()[:2]

    def targets(self) -> list[Square]:
        return self.legal_squares(self.enemy_squares())

    def propose(self, square: Square) -> Order:
        target = self.targets_at(square)[0]
        order = with_approach(self, self.with_action(Tackle(target.id)), neighbours(target.square))
        if not self.field.terrain.in_reach(self.draft.actor(order)[1].square, target.square):
            raise IllegalOrder(
                tr(
                    "{name} cannot tackle {other} this turn.",
                    name=proper(self.unit.sheet.name),
                    other=figure_name(self.view, target.id),
                )
            )
        return order

    @staticmethod
    def words(view: View, part: Tackle) -> str:
        return tr("Tackle {name}", name=figure_name(view, part.target))

    @staticmethod
    def sketch(on: DrawContext, part: Tackle) -> None:
        if target := on.target(part.target):
            draw_jab(on.pen, on.end(), target, on.colour, TEXT)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Tackle) -> Readout:
        field = draft.after_order(order)
        readout = Readout(
            cls.words(field, part), tr("Both end prone, with the target held. A miss floors only the tackler.")
        )
        if attacks := draft.attack_preview(order).attacks:
            headline, *roll = roll_blocks(
                field, attacks[0].trial, if_it_stays(draft.view, part.target, tr("to floor it"))
            )
            readout.blocks += [headline, *happening_blocks(draft, order, part.target), *roll]
        if order.move:
            add_danger(readout, field, draft.danger(order.unit, order.move))
        return readout


class TimedBlowTool(OrderTool[TimedBlow]):
    name, label, kinds = "timed-blow", markc("order", "Timed blow"), (TimedBlow,)
    standing = Priority.RARE
    tip = mark("Wait, and strike once at the first enemy vehicle that passes within reach.")
    hint, lacking = mark("Click to stand ready"), mark("No enemy vehicle is known.")

    @cached_property
    def at_crew(self) -> Setting[bool]:
        return Setting(
            "seat",
            tr("At"),
            {False: tr("vehicle"), True: tr("open crew")},
            tr("What it strikes at, where it has the choice."),
        )

    @cached_property
    def weapon(self) -> Setting[str]:
        return weapon_setting(self, self.unit.kit.arms)

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon, self.at_crew]

    def candidates(self) -> Iterable[Square]:
        known = [*self.view.vehicles.values(), *(ghost.figure for ghost in self.view.ghosts.values())]
        hostile = any(isinstance(each, Vehicle) and self.view.hostile(self.unit.side, each.side) for each in known)
        return [self.unit.square] if hostile else []

    def propose(self, square: Square) -> Order:
        return self.with_action(TimedBlow(self.value(self.weapon), self.value(self.at_crew)))

    @staticmethod
    def words(view: View, part: TimedBlow) -> str:
        return tr("Wait for a passing vehicle")

    @staticmethod
    def sketch(on: DrawContext, part: TimedBlow) -> None:
        on.pen.ring(on.end(), 1.4, on.colour, 1.5)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: TimedBlow) -> Readout:
        view, unit = draft.view, draft.actor(order)[1]
        readout = Readout(cls.words(view, part), tr(view.catalogue.title(part.weapon)) or tr("Bare hands"))
        if (passing := passing_blow(view, unit, part)) is None:
            readout.blocks.append(Note(tr("No enemy vehicle is known to be coming within reach."), theme.GOLD))
            return readout
        attack = passing.attack
        fitting = melee_component_chance(attack) if isinstance(attack.target, Vehicle) else None
        readout.blocks += roll_blocks(view, attack.trial, tr("to hit {name}", name=figure_name(view, attack.target.id)))
        readout.blocks += effect_blocks(view, attack, fitting)
        if passing.risk:
            tip = tr("After the blow it passes a Reaction check, or is struck as by a ram.")
            readout.blocks.append(Stat(tr("Is struck in return"), percent(passing.risk), tip, theme.BAD))
        if not passing.declared:
            readout.blocks.append(Note(tr("Its route is unknown: these odds hold if it keeps its course and speed.")))
        readout.over.append(lambda pen: pen.outline(passing.vehicle.squares, theme.GOLD, 1.5))
        return readout
