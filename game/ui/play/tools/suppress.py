"""Pinning with an automatic weapon."""

from collections.abc import Iterable
from typing import Any, Self

from game.grid.geometry import Square, footprint, neighbours
from game.language import mark, markc, proper, tr
from game.model.components import CarriedWeapon
from game.model.orders import Order
from game.model.pinning import Suppress
from game.model.snapshots import Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.actions.suppress import centre_of
from game.tactics.combat.fire_and_move import in_force
from game.tactics.combat.pinning import burst_at, foresee_pins, pinned_around
from game.tactics.combat.weapons import find_weapon
from game.tactics.forecast import is_covering_fire
from game.tactics.preview.pinning import best_shot_before_and_after
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.conditions import happening_blocks, unseen_note
from game.ui.play.preview.readout import Block, Note, Readout, Stat, Subhead, percent
from game.ui.play.tools.base import DrawContext, Priority, Setting
from game.ui.play.tools.guns import GunTool, describe_weapon
from game.words.figures import figure_name


class SuppressTool(GunTool[Suppress]):
    name, label, kinds = "suppress", markc("order", "Pin"), (Suppress,)
    standing = Priority.CHIEF
    tip = mark("Pin an enemy and those next to it, with no roll. They shoot badly, and draw a burst if they move.")
    hint = mark("Click an enemy, or the middle of the squares to pin")
    unequipped = mark("It has no automatic weapon.")
    lacking = mark("Pinning needs the house rule Fire and move.")

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        return [cls(draft, unit)] if in_force(draft.view) else []

    def suits(self, arm: CarriedWeapon) -> bool:
        return self.view.catalogue.weapons[arm.name].bursts

    def settings(self) -> list[Setting[Any]]:
        return [self.weapon]

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.unit.square)

    def targets(self) -> list[Square]:
        return self.legal_squares(self.enemy_squares())

    def propose(self, square: Square) -> Order:
        figure = self.draft.figure_at(square)
        if isinstance(figure, Unit) and self.view.hostile(figure.side, self.unit.side):
            return self.with_action(Suppress(self.field.units[figure.id].square, figure.id, self.arm.name))
        return self.with_action(Suppress(square, None, self.arm.name))

    def underlay(self, pen: Pen) -> None:
        pen.fill(self.targets(), theme.GOLD, 0.25, 0.08)

    @staticmethod
    def words(view: View, part: Suppress) -> str:
        return tr("Pin an area") if part.target is None else tr("Pin {name}", name=figure_name(view, part.target))

    @staticmethod
    def sketch(on: DrawContext, part: Suppress) -> None:
        (x, y), spread = centre_of(on.then, part), on.then.numbers.fire_and_move.pin_spread
        area = [each for each in footprint((x - spread, y - spread), 2 * spread + 1) if each in on.then.terrain]
        on.pen.fill(area, on.colour, 0.2)
        on.pen.outline(area, on.colour, 1.5)
        on.arrow([on.end(), middle((x, y))], 1.5, True, 0.5)

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: Suppress) -> list[str]:
        return cls.appraise(draft, order, part).warnings

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Suppress) -> Readout:
        field, unit = draft.actor(order)
        weapon = find_weapon(field, unit, part.weapon).name
        readout = Readout(cls.words(field, part), describe_weapon(field, unit, part.weapon))
        victims = pinned_around(field, unit, weapon, centre_of(field, part))
        foresee_pins(pinned := field.copy(), unit, weapon, centre_of(field, part))
        for victim in victims:
            readout.blocks.append(Subhead(tr("{name} is pinned, with no roll", name=proper(victim.sheet.name))))
            if shots := best_shot_before_and_after(field, victim):
                odds = tr("{before} to {after}", before=percent(shots[0].chance), after=percent(shots[1].chance))
                tip = tr("Its chance to hit {name}, now and once pinned.", name=figure_name(field, shots[0].target.id))
                readout.blocks.append(Stat(tr("Its best shot falls"), odds, tip))
            if burst := burst_at(field, unit, weapon, pinned.units[victim.id], victim.square):
                tip = tr("The chance that the gunner's burst hits it. Cover and speed are no help.")
                readout.blocks.append(Stat(tr("Hit if it moves"), percent(burst.chance), tip))
        rounds = str(field.numbers.fire_and_move.pin_rounds)
        readout.blocks += [
            *_timing(draft, order),
            Stat(tr("Rounds"), rounds, tr("They pay for the burst at one who moves, too.")),
            Note(tr("It holds until the gunner moves, acts again, is hit or pinned, or loses the line.")),
        ]
        if not victims:
            readout.warnings.append(tr("No enemy is known to be there."))
        return readout


def _timing(draft: OrderDraft, order: Order) -> list[Block]:
    """Where sides declare, a pin comes before every attack, so only fire on the gunner's way can stop it."""
    if not rulebook_of(draft.view).declares_orders:
        return happening_blocks(draft, order)
    early = is_covering_fire(draft.view, order)
    when = tr("It pins before your side moves.") if early else tr("It pins once your side has moved.")
    chances = [] if draft.turn_odds.outpaced else happening_blocks(draft, order)
    after = tr("The pinned are easier to hit, and one who moves stays pinned for that turn.")
    return [*chances, Note(when, theme.GOLD), Note(after), unseen_note()]
