"""Using a talent. Each one that a unit has is a tool of its own."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Self

from game.content.schema.talents import Talent
from game.grid.geometry import Region, Square, neighbours
from game.grid.tiles import SOLID
from game.language import mark, markc, tr
from game.model.orders import IllegalOrder, Move, Order
from game.model.snapshots import Unit
from game.model.talents import UseTalent
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.actions.use_talent import check_ready
from game.tactics.line_of_sight import field_of_view
from game.tactics.preview.cases import unseen_move
from game.tactics.preview.danger import path_danger
from game.tactics.preview.talents import TalentPreview
from game.tactics.readiness import talents_of
from game.tactics.talents.casts import cast_of
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.board.sprites.talents import talent_icon
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import happening_blocks
from game.ui.play.preview.incoming import incoming_change_blocks
from game.ui.play.preview.odds import danger_blocks, names_of
from game.ui.play.preview.readout import Block, Note, Readout, Subhead
from game.ui.play.preview.talents import effect_blocks
from game.ui.play.tools.base import DrawContext, OrderTool, Priority
from game.words.log.talents import answers_text, mark_label, talent_facts

_HINTS = {
    "square": mark("Click where to aim it"),
    "enemy": mark("Click an enemy"),
    "friend": mark("Click a friend"),
    "fallen": mark("Click a fallen friend"),
}


class TalentTool(OrderTool[UseTalent]):
    name, label, kinds, standing = "talent", markc("order", "Talent"), (UseTalent,), Priority.CHIEF
    tip, lacking = mark("Use one of its special moves."), mark("It has no talent to use.")

    def __init__(self, draft: OrderDraft, unit: int, place: int) -> None:
        super().__init__(draft, unit)
        self.place, self.status = place, talents_of(self.view, self.view.units[unit])[place]
        self.talent = talent = self.status.talent
        self.label, self.tip = tr(talent.title), f"{tr(talent.description)}\n{talent_facts(talent)}"
        self.hint = tr(_HINTS[talent.aim]) if talent.aim in _HINTS else ""
        self.confirms = not self.hint

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        known = talents_of(draft.view, draft.view.units[unit])
        return [cls(draft, unit, place) for place, each in enumerate(known) if each.talent.ordered and each.in_phase]

    @property
    def identity(self) -> object:
        return type(self), self.talent.name

    @cached_property
    def obstacle(self) -> str:
        try:
            check_ready(self.field, self.unit, self.talent.name)
        except IllegalOrder as refused:
            return str(refused)
        if self.talent.aim not in ("self", "square") and not self.candidates():
            return tr("There is nobody to use {talent} on.", talent=tr(self.talent.title))
        return self._first_refusal()

    def candidates(self) -> list[Square]:
        unit, aim = self.unit, self.talent.aim
        friends = [u for u in self.field.units.values() if u.id != unit.id and not self.view.hostile(u.side, unit.side)]
        if aim == "square":
            around = friends if self.talent.send else [unit]
            return [square for each in around for square in neighbours(each.square) if square in self.view.terrain]
        if aim in ("self", "enemy"):
            return [unit.square] if aim == "self" else self.enemy_squares()
        return [self.view.units[u.id].square for u in friends if not u.departed and not (u.up and aim == "fallen")]

    def targets(self) -> list[Square]:
        return self.legal_squares(self.enemy_squares() if self.talent.aim == "square" else self.candidates())

    def propose(self, square: Square) -> Order:
        talent = self.talent
        if talent.aim in ("self", "square"):
            return self.with_action(UseTalent(talent.name, square if talent.aim == "square" else None))
        lying = (u for u in self.view.units.values() if u.square == square and not (u.up or u.departed))
        target = (talent.aim != "fallen" and self.draft.figure_at(square)) or next(lying, None)
        if not isinstance(target, Unit):
            raise IllegalOrder(tr("Pick a unit."))
        enemy, friend = (target.id, None) if talent.aim == "enemy" else (None, target.id)
        return self.with_action(UseTalent(talent.name, None, enemy, friend))

    @cached_property
    def _reach(self) -> Region:
        terrain = self.field.terrain
        seen = terrain.everywhere if self.talent.blind else field_of_view(self.field, self.unit)
        return seen & terrain.disc(self.unit.square, self.talent.range)

    @cached_property
    def _unit_targets(self) -> list[Square]:
        return [] if self.talent.aim == "square" else self.targets()

    def underlay(self, pen: Pen) -> None:
        if self.hint:
            pen.fill(self.draft.seen & ~self._reach & ~self.view.terrain.where(SOLID), theme.INK, 0.34)
        pen.fill(self._unit_targets, theme.GOLD, 0.3, 0.04)

    @staticmethod
    def words(view: View, part: UseTalent) -> str:
        return tr("Use {talent}", talent=tr(view.catalogue.title(part.talent)))

    @staticmethod
    def sketch(on: DrawContext, part: UseTalent) -> None:
        if part.target is not None and part.target not in on.then.units:
            return
        cast = cast_of(on.then, on.then.units[on.unit], part)
        at = middle(cast.square)
        on.pen.fill(set(cast.squares) - {unit.square for unit in on.now.units.values()}, on.colour, 0.2)
        on.pen.outline(cast.squares, on.colour, 2)
        if at != on.end():
            on.arrow([on.end(), at], 2, True, 0.5)
        corner = at[0] + 0.45, at[1] + 0.35
        on.pen.dot(corner, 0.32, theme.INK)
        on.pen.stamp(talent_icon(cast.talent.icon, on.pen.size // 2 + 1, on.colour), corner)
        on.pen.label(
            mark_label(cast.talent, 1) if cast.talent.timing == "wind-up" else tr(cast.talent.title),
            at,
            on.colour,
            11,
            rank=Rank.INTENT,
        )

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: UseTalent) -> Readout:
        ahead, talent = draft.attack_preview(order), draft.view.catalogue.talents[part.talent]
        readout = Readout(tr(talent.title), talent_facts(talent), [Note(tr(talent.description), theme.TEXT)])
        if ahead.refusal:
            readout.warnings.append(tr("It will not get to do this. {reason}", reason=ahead.refusal))
            return readout
        field, unit, preview = ahead.field, ahead.unit, ahead.talent
        readout.blocks += happening_blocks(draft, order)
        if lines := effect_blocks(field, unit.side, preview.effects):
            readout.blocks += [Subhead(_heading(draft.view, preview)), *lines]
        readout.blocks += incoming_change_blocks(draft, order) if talent.aim == "self" else []
        readout.blocks += _timing_notes(draft.view, talent, preview.lands)
        for effect in preview.effects:
            if effect.effect == "send":
                steps = path_danger(field, effect.unit, Move(effect.squares[1:]))
                readout.blocks += danger_blocks(field, steps)
        if preview.lands > draft.view.map.turn_limit and talent.timing == "wind-up":
            readout.warnings.append(tr("The battle ends before it lands."))
        readout.warnings += [] if talent.marks else _mistakes(field, unit, preview)
        readout.over.append(partial(_draw_effects, preview=preview))
        return readout


def _heading(view: View, preview: TalentPreview) -> str:
    if preview.talent.timing == "lane":
        return tr("If they move there, a shot at each step")
    unsure = preview.talent.marks or any(unseen_move(view, unit.id) for unit in preview.caught)
    return tr("If nobody moves") if unsure else tr("What it does")


def _timing_notes(view: View, talent: Talent, lands: int) -> list[Block]:
    if not talent.marks:
        return []
    when = mark("It stands fast until turn {turn} ends. Only a step on the marked ground draws a shot.")
    if talent.timing == "wind-up":
        when = mark("It stands fast, and this lands as turn {turn} ends.")
    elif rulebook_of(view).declares_orders:
        when = mark("It stands fast until turn {turn} ends. This turn's moves come first, and draw no shot.")
    return [Note(tr(when, turn=lands), theme.GOLD), Note(answers_text(talent)), Note(tr("The enemy sees the mark."))]


def _mistakes(field: View, unit: Unit, preview: TalentPreview) -> Iterable[str]:
    hurt = (each.unit for each in preview.effects if each.harm or each.condition)
    if friends := [each.id for each in hurt if not field.hostile(each.side, unit.side)]:
        yield tr("It may hurt {names}.", names=names_of(field, friends))
    if not preview.effects:
        yield tr("It would do nothing that you know of.")


def _draw_effects(pen: Pen, preview: TalentPreview) -> None:
    for effect in preview.effects:
        if effect.effect == "breach":
            pen.fill(effect.squares, theme.BAD, 0.5, 0.12)
        elif effect.effect in ("push", "pull", "leap", "send") and len(effect.squares) > 1:
            pen.arrow(map(middle, effect.squares), theme.GOLD, 2.5)
            pen.ring(middle(effect.squares[-1]), 0.42, theme.GOLD, 2)
        if effect.attack:
            pen.line([middle(effect.attack.attacker.square), middle(effect.unit.square)], theme.GOLD, 1, dashed=True)
