"""Performing a piece of music, which takes several turns."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from game.grid.geometry import Square
from game.language import mark, markc, tr
from game.model.orders import IllegalOrder, Order, Perform
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.long_actions import music_attack, turns_done, turns_needed
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import effect_blocks, roll_blocks
from game.ui.play.preview.readout import Note, Readout, Stat
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting
from game.words.figures import figure_name


class PerformTool(OrderTool[Perform]):
    name, label, kinds = "perform", markc("order", "Perform"), (Perform,)
    standing = Priority.CHIEF
    tip = mark("Play a piece for several turns in a row. An attack may make the performer lose it.")
    hint, unequipped = mark("Click whom to play to"), mark("It knows no piece.")

    @cached_property
    def piece(self) -> Setting[str]:
        pieces = self.view.catalogue.pieces
        known = [name for name, _ in self.unit.kit.items if name in pieces]
        known.sort(key=lambda name: not turns_done(self.unit, Perform(name, self.id)))
        return Setting("weapon", tr("Piece"), {name: tr(pieces[name].title) for name in known}, tr("What it plays."))

    def settings(self) -> list[Setting[Any]]:
        return [self.piece]

    def means(self) -> Collection[str]:
        return self.piece.options

    def candidates(self) -> Iterable[Square]:
        return [self.view.units[self.id].square, *self.enemy_squares()]

    def targets(self) -> list[Square]:
        squares = dict.fromkeys(unit.square for unit in self.view.units.values() if unit.up)
        return self.legal_squares(squares)

    def propose(self, square: Square) -> Order:
        figure = self.draft.figure_at(square)
        units = [figure] if isinstance(figure, Unit) else self.view.crew(figure.id) if figure else []
        if not units:
            raise IllegalOrder(tr("Pick a unit."))
        return self.with_action(Perform(self.value(self.piece), units[0].id))

    @staticmethod
    def words(view: View, part: Perform) -> str:
        return tr("Play {piece}", piece=tr(view.catalogue.title(part.piece)))

    @staticmethod
    def sketch(on: DrawContext, part: Perform) -> None:
        if target := on.target(part.target):
            on.pen.arc(on.end(), target, on.colour, 1.5)
            on.pen.ring(target, 0.62, on.colour, 1.5)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Perform) -> Readout:
        field = draft.after_order(order)
        unit, piece = field.units[order.unit], field.catalogue.pieces[part.piece]
        done, needed = turns_done(unit, part), turns_needed(field, part)
        readout = Readout(tr(piece.title), tr("To {name}", name=figure_name(field, part.target)))
        readout.blocks.append(
            Stat(
                tr("Turns played"), tr("{done} of {needed}", done=done, needed=needed), tr(cls.tip), share=done / needed
            )
        )
        if isinstance(attack := music_attack(field, unit, part), Attack):
            readout.blocks += roll_blocks(field, attack.trial, tr("to succeed at its end"))
            readout.blocks += effect_blocks(field, attack) if piece.use == "strike" else [Note(tr(piece.description))]
        return readout
