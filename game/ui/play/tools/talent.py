"""Using a talent."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from game.grid.geometry import Square
from game.model.orders import IllegalOrder, Order
from game.model.snapshots import Unit
from game.model.talents import UseTalent
from game.model.view import View
from game.tactics.preview.talents import talent_aims, talent_preview
from game.tactics.talents.readiness import talents_of
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Note, Readout, Stat
from game.ui.play.tools.base import OrderTool, Priority, Setting
from game.words.text import mark, tr


class TalentTool(OrderTool[UseTalent]):
    name, label, kinds, standing = "talent", mark("Talent"), (UseTalent,), Priority.CHIEF
    tip, hint = mark("Use one of its special moves."), mark("Click where to aim it")
    unequipped = mark("It has no talent.")

    @cached_property
    def talent(self) -> Setting[str]:
        known = sorted(talents_of(self.view, self.unit), key=lambda status: not status.ready)
        options = {status.talent.name: status.talent.title for status in known if status.talent.ordered}
        return Setting("weapon", tr("Talent"), options, tr("Which talent it uses."))

    def settings(self) -> list[Setting[Any]]:
        return [self.talent]

    def means(self) -> Collection[str]:
        return self.talent.options

    def candidates(self) -> Iterable[Square]:
        for aim in talent_aims(self.field, self.unit, self.value(self.talent)):
            yield aim.square or self.view.units[aim.target or self.id].square

    def propose(self, square: Square) -> Order:
        talent = self.view.catalogue.talents[self.value(self.talent)]
        if talent.aim in ("self", "square"):
            return self.with_action(UseTalent(talent.name, square if talent.aim == "square" else None))
        lying = (unit for unit in self.field.units.values() if unit.square == square and not unit.up)
        target = (talent.aim != "fallen" and self.draft.figure_at(square)) or next(lying, None)
        if not isinstance(target, Unit):
            raise IllegalOrder(tr("Pick a unit."))
        enemy, friend = (target.id, None) if talent.aim == "enemy" else (None, target.id)
        return self.with_action(UseTalent(talent.name, None, enemy, friend))

    @staticmethod
    def words(view: View, part: UseTalent) -> str:
        return tr("Use {talent}", talent=view.catalogue.title(part.talent))

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: UseTalent) -> Readout:
        field = draft.after_order(order)
        preview = talent_preview(field, field.units[order.unit], part)
        readout = Readout(preview.talent.title, "")
        readout.blocks.append(Note(preview.talent.description))
        for unit in preview.caught:
            if harm := preview.harm_to(unit.id):
                readout.blocks.append(Stat(unit.sheet.name, f"{float(harm):.1f}", tr("Mean damage, after armour.")))
        return readout
