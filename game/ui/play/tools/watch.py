"""Overwatch: holding shots for enemies who move, anywhere in front or in a covered area."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial

from game.grid.geometry import Square, bearing, footprint, metres_between, neighbours
from game.language import mark, markc, tr
from game.model.orders import HOLD, Cover, Order, Watch
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import find_weapon, held_shots_for
from game.tactics.line_of_sight import field_of_fire, field_of_view
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.renderer import Overlay
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import target_line, unseen_note
from game.ui.play.preview.odds import roll_blocks, truncated
from game.ui.play.preview.position import vision_overlay
from game.ui.play.preview.readout import Note, Readout, Stat, Subhead
from game.ui.play.tools.base import DrawContext
from game.ui.play.tools.guns import GunTool, describe_weapon, draw_step_odds, shot_line, shots_at_movers
from game.words.log.events import direction_name


def _held_shots(draft: OrderDraft, order: Order, part: Watch | Cover, title: str, note: str) -> Readout:
    field, unit = draft.actor(order)
    ready = held_shots_for(field, unit, part)
    readout = Readout(title, describe_weapon(field, unit, part.weapon), [Note(note)])
    readout.blocks.append(
        Stat(tr("Shots in hand"), str(len(ready.shots)), tr("By its rate of fire and its ammunition."))
    )
    if 0 < part.least < HOLD:
        readout.blocks.append(
            Stat(tr("Least chance"), f"{part.least}%", tr("It lets a mover pass at worse odds than this."))
        )
    if steps := shots_at_movers(draft, order, part):
        firsts = {step.attacks[0].target.id: step.attacks[0] for step in reversed(steps)}
        readout.blocks += [
            Subhead(tr("As they move")),
            *truncated([shot_line(field, shot) for shot in firsts.values()]),
        ]
        readout.over.append(partial(draw_step_odds, steps=steps))
    return readout


class WatchTool(GunTool[Watch]):
    name, label, kinds = "watch", markc("order", "Watch"), (Watch,)
    tip = mark(
        "Fire at will: on enemies who move in front of it and, where sides declare, at the best target after that."
    )
    hint = mark("Click the way to watch, or the unit to keep its facing")

    def propose(self, square: Square) -> Order:
        order = self.with_action(Watch(self.arm.name, self.value(self.power), self.value(self.least)))
        return order if square == self.unit.square else replace(order, facing=bearing(self.unit.square, square))

    def targets(self) -> list[Square]:
        return [self.unit.square, *self.enemy_squares()]

    @staticmethod
    def words(view: View, part: Watch) -> str:
        return tr("Fire at will")

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Watch) -> Readout:
        field, unit = draft.actor(order)
        readout = _held_shots(
            draft, order, part, tr("Watch {way}", way=direction_name(unit.position.facing)), tr(cls.tip)
        )
        if attacks := draft.attack_preview(order).standing:
            readout.blocks += [
                Subhead(tr("In front of it")),
                *truncated([target_line(draft.view, shot) for shot in attacks]),
            ]
        readout.blocks.append(unseen_note())
        readout.under.append(vision_overlay(draft, field_of_fire(field, unit)))
        return readout


class CoverTool(GunTool[Cover]):
    name, label, kinds = "cover", markc("order", "Cover area"), (Cover,)
    tip = mark(
        "Stand still, and fire after each step that an enemy takes in 3 × 3 squares, with no penalty for its speed."
    )
    hint = mark("Click the middle of the area to cover")

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.view.units[self.id].square)

    def propose(self, square: Square) -> Order:
        return self.with_action(Cover(square, self.arm.name, self.value(self.power), self.value(self.least)))

    @cached_property
    def _seen(self) -> Overlay:
        return vision_overlay(self.draft, field_of_view(self.view, self.view.units[self.id]))

    def underlay(self, pen: Pen) -> None:
        self._seen(pen)

    @staticmethod
    def words(view: View, part: Cover) -> str:
        return tr("Cover an area")

    @staticmethod
    def sketch(on: DrawContext, part: Cover) -> None:
        x, y = part.centre
        area = footprint((x - 1, y - 1), 3)
        on.pen.fill(area, on.colour, 0.2)
        on.pen.outline(area, on.colour, 1.5)
        on.arrow([on.end(), middle(part.centre)], 1, True, 1.5)
        on.pen.label(tr("covered"), (x + 0.5, y + 2), on.colour, 11)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Cover) -> Readout:
        field, unit = draft.actor(order)
        title = tr("Cover an area {metres} m away", metres=metres_between(unit.square, part.centre))
        readout = _held_shots(draft, order, part, title, tr(cls.tip))
        # Someone like the unit itself stands in for whoever comes.
        facing = bearing(part.centre, unit.square)
        place = replace(unit.position, square=part.centre, facing=facing, prone=False, moving=True)
        passer = replace(unit, id=-1, sheet=replace(unit.sheet, side=-1), position=place, aboard=None)
        arm = find_weapon(field, unit, part.weapon)
        attack = ranged_attack(field, unit, passer, arm, held_shots_for(field, unit, part))
        if isinstance(attack, Attack):
            readout.blocks[:0] = roll_blocks(field, attack.trial, tr("to hit one of its own kind in the middle"))
        readout.blocks.append(Note(tr("Each shot is rolled on its own square, against whoever comes.")))
        return readout
