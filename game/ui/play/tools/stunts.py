"""Stunts on the ground: jumping, diving, shoving or toppling cover, and snatching up a weapon."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import Any, Generic, TypeVar

from game.content.schema.scenario import STANDARD_GRAVITY
from game.grid.geometry import Region, Square, bearing, beside, metres_between, neighbours
from game.grid.tiles import CLEAR, Tile
from game.language import mark, markc, number, proper, tr
from game.model.orders import Action, Order, Spring
from game.model.stunts import Dive, Jump, Shove, Snatch
from game.model.view import View
from game.tactics import stunts
from game.tactics.environment import under_gravity
from game.tactics.movement.walking import GAITS, gait_metres, hazards
from game.tactics.preview.danger import path_danger
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import damage_lines, roll_blocks
from game.ui.play.preview.position import add_danger, add_position_preview
from game.ui.play.preview.readout import Note, Readout, Stat, Subhead, percent
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting

StuntT = TypeVar("StuntT", Jump, Dive, Shove, Snatch)
_MOST_APPROACHES = 12


def with_approach(tool: OrderTool[Any], order: Order, starts: Iterable[Square]) -> Order:
    """The order as it is if it is legal; or else after the shortest move to one of `starts` that makes it so."""
    if order.action is None or not tool.draft.refusal(order):
        return order
    return approach(tool, order.action, starts) or order


def approach(tool: OrderTool[Any], action: Action, starts: Iterable[Square]) -> Order | None:
    """The legal order with the shortest move to one of `starts`, and then this action."""
    orders = (Order(tool.id, move, action=action) for move in islice(tool.moves_to(starts), _MOST_APPROACHES))
    return next((order for order in orders if not tool.draft.refusal(order)), None)


class StuntTool(OrderTool[StuntT], Generic[StuntT]):
    """A stunt at a square. Where the unit cannot do it from where it stands, it moves up first."""

    standing = Priority.RARE

    def stunt(self, square: Square) -> StuntT:
        raise NotImplementedError

    def starts(self, square: Square) -> Iterable[Square]:
        """The squares from which it might be done."""
        return neighbours(square)

    def at_hand(self) -> Iterator[Square]:
        """Where it can be done from where the unit will stand."""
        found = stunts.stunts_at_hand(self.field, self.unit)
        return (stunt.square for stunt in found if stunt == self.stunt(stunt.square))

    @cached_property
    def _at_hand(self) -> list[Square]:
        return sorted(self.at_hand(), key=partial(metres_between, self.unit.square))

    def nearest(self, region: Region) -> list[Square]:
        """A few squares of a region within a run."""
        terrain, unit = self.view.terrain, self.view.units[self.id]
        near = terrain.squares(region & terrain.disc(unit.square, gait_metres(self.view, unit, GAITS[1])))
        return [] if unit.aboard else sorted(near, key=partial(metres_between, unit.square))[:2]

    def propose(self, square: Square) -> Order:
        return with_approach(self, self.with_action(self.stunt(square)), self.starts(square))

    def targets(self) -> list[Square]:
        return self._at_hand or self.legal_squares(self.candidates())

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._at_hand, theme.GOLD, 0.3, 0.08)


def _checked_readout(draft: OrderDraft, order: Order, part: stunts.CheckedStunt, title: str, what: str) -> Readout:
    field, unit = draft.actor(order)
    readout = Readout(
        title, what, roll_blocks(field, stunts.stunt_roll(field, unit, part), tr("to succeed"), graded=False)
    )
    if order.move:
        add_danger(readout, field, draft.danger(order.unit, order.move))
    return readout


def _leap_readout(draft: OrderDraft, order: Order, part: Jump | Dive, what: str) -> Readout:
    field, unit = draft.actor(order)
    metres = metres_between(unit.square, part.square)
    title = tr("Jump {metres} m", metres=metres) if isinstance(part, Jump) else tr("Dive {metres} m", metres=metres)
    readout = _checked_readout(draft, order, part, title, what)
    if isinstance(part, Jump):
        if field.map.gravity != STANDARD_GRAVITY:
            pull = field.map.gravity / STANDARD_GRAVITY
            digits = len(f"{pull:g}".partition(".")[2])
            readout.blocks.append(Stat(tr("Gravity"), tr("{gravity} g", gravity=number(pull, digits))))
        add_danger(readout, field, path_danger(draft.view, unit, Spring(part.square), draft.threats))
    if field.terrain.has(hazards(field), part.square):
        readout.warnings.append(tr("It would land on a mine, a fire or a live cable."))
    landed = field.copy()
    landed.units[unit.id] = stunts.after_leap(unit, part)
    add_position_preview(readout, draft, landed, order)
    return readout


class JumpTool(StuntTool[Jump]):
    name, label, kinds = "jump", markc("order", "Jump"), (Jump,)
    tip = mark("Jump water, a hole or low cover. A move first is a run-up, and carries further.")
    hint, lacking = mark("Click where to land"), mark("There is no gap to jump.")

    def stunt(self, square: Square) -> Jump:
        return Jump(square)

    def at_hand(self) -> Iterator[Square]:
        return (leap.square for leap in stunts.leaps_at_hand(self.field, self.unit, Jump))

    def starts(self, square: Square) -> Iterable[Square]:
        terrain = self.view.terrain
        near = terrain.disc(square, under_gravity(self.view, self.view.numbers.stunts.running_jump))
        gaps = terrain.where(stunts.GAPS)
        return [start for start in terrain.squares(near) if terrain.count_on_line(gaps, start, square)]

    def candidates(self) -> Iterable[Square]:
        if self._at_hand:
            return self._at_hand[:1]
        terrain, here = self.view.terrain, self.view.units[self.id].square
        gaps = terrain.where(stunts.GAPS)
        banks = terrain.squares(terrain.grow(terrain.grow(terrain.region(self.nearest(gaps)))) & terrain.where(CLEAR))
        across = (bank for bank in banks if terrain.count_on_line(gaps, here, bank))
        return sorted(across, key=partial(metres_between, here))[:2]

    @staticmethod
    def words(view: View, part: Jump) -> str:
        return tr("Jump")

    @staticmethod
    def sketch(on: DrawContext, part: Jump) -> None:
        on.pen.arc(on.end(), middle(part.square), on.colour, 2.5, dashed=False)
        on.pen.ring(middle(part.square), 0.35, on.colour)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Jump) -> Readout:
        return _leap_readout(draft, order, part, tr("If it fails, it falls prone at the edge."))


class DiveTool(StuntTool[Dive]):
    name, label, kinds = "dive", markc("order", "Dive"), (Dive,)
    tip = mark("Dive into brush, or beside a wall, low cover or a wreck. It lands prone, and draws no fire on the way.")
    hint, lacking = mark("Click where to land"), mark("There is no cover near enough.")

    def stunt(self, square: Square) -> Dive:
        return Dive(square)

    def at_hand(self) -> Iterator[Square]:
        return (leap.square for leap in stunts.leaps_at_hand(self.field, self.unit, Dive))

    def starts(self, square: Square) -> Iterable[Square]:
        return self.view.terrain.squares(self.view.terrain.disc(square, self.view.numbers.stunts.dive))

    def candidates(self) -> Iterable[Square]:
        return self._at_hand[:1] or self.nearest(stunts.shelter(self.view))

    @staticmethod
    def words(view: View, part: Dive) -> str:
        return tr("Dive for cover")

    @staticmethod
    def sketch(on: DrawContext, part: Dive) -> None:
        on.arrow([on.end(), middle(part.square)], 3, short=0.1)
        on.pen.ring(middle(part.square), 0.35, on.colour)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Dive) -> Readout:
        return _leap_readout(draft, order, part, tr("It draws no fire. If it fails, it falls prone where it stood."))


class ShoveTool(StuntTool[Shove]):
    name, label, kinds = "shove", markc("order", "Shove"), (Shove,)
    tip = mark("Topple low cover on whoever is behind it, or push it one square along.")
    hint, lacking = mark("Click the cover"), mark("There is no low cover near enough.")

    @cached_property
    def manner(self) -> Setting[bool]:
        return Setting(
            "manner", tr("Way"), {True: tr("topple"), False: tr("push along")}, tr("Toppled cover turns to rubble.")
        )

    def settings(self) -> list[Setting[Any]]:
        return [self.manner]

    def stunt(self, square: Square) -> Shove:
        return Shove(square, self.value(self.manner))

    def propose(self, square: Square) -> Order:
        """To topple cover on an enemy beside it, the unit goes round to the other side if it can."""
        action = self.stunt(square)
        behind = [e.square for e in self.field.enemies if action.topple and e.square in neighbours(square)]
        opposite = [beside(square, bearing(enemy, square)) for enemy in behind]
        if opposite and self.unit.square not in opposite and (order := approach(self, action, opposite)):
            return order
        return super().propose(square)

    def candidates(self) -> Iterable[Square]:
        return self.nearest(self.view.terrain.where(frozenset({Tile.LOW_COVER})))

    @staticmethod
    def words(view: View, part: Shove) -> str:
        return tr("Topple the cover") if part.topple else tr("Shove the cover")

    @staticmethod
    def sketch(on: DrawContext, part: Shove) -> None:
        on.pen.outline([part.square], on.colour)
        on.arrow([on.end(), middle(stunts.far_side(on.then.units[on.unit], part.square))], 2.5, part.topple, 0.2)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Shove) -> Readout:
        field, unit = draft.actor(order)
        what = (
            tr("It falls away from the unit, and turns to rubble.") if part.topple else tr("It slides one square away.")
        )
        readout = _checked_readout(draft, order, part, cls.words(field, part), what)
        if part.topple and (falling := stunts.toppling(field, unit, part.square)):
            chance, victim = stunts.stunt_roll(field, unit, part).faces.chance * falling.chance, falling.victim
            tip = tr("The chance that the cover falls, and that the unit behind it fails to step clear.")
            readout.blocks += [
                Subhead(tr("Effect")),
                Stat(tr("Floors {name}", name=proper(victim.sheet.name)), percent(chance), tip),
            ]
            harm = stunts.toppling_damage(field, falling)
            damage: dict[int, Fraction] = {p: share * chance for p, share in harm.damage.items()} if harm else {}
            readout.blocks += damage_lines(damage)
            if not field.hostile(unit.side, victim.side):
                readout.warnings.append(tr("The cover would fall on {name}.", name=proper(victim.sheet.name)))
        return readout


class SnatchTool(StuntTool[Snatch]):
    name, label, kinds = "snatch", markc("order", "Snatch"), (Snatch,)
    tip = mark("Take an improvised weapon from rubble, brush, low cover, a broken window or a wreck.")
    hint, lacking = mark("Click where to look"), mark("Nothing near would make a weapon.")

    def stunt(self, square: Square) -> Snatch:
        return Snatch(square)

    def candidates(self) -> Iterable[Square]:
        return self.nearest(stunts.clutter(self.view))

    @staticmethod
    def words(view: View, part: Snatch) -> str:
        return tr("Snatch up a weapon")

    @staticmethod
    def sketch(on: DrawContext, part: Snatch) -> None:
        on.pen.outline([part.square], on.colour, 1.5)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Snatch) -> Readout:
        view = draft.view
        readout = _checked_readout(draft, order, part, cls.words(view, part), tr("It takes the weapon in hand."))
        readout.blocks.append(Note(tr(view.catalogue.weapons[view.numbers.stunts.improvised_weapon].description)))
        return readout
