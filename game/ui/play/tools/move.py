"""Moving on foot: walking and running, springing, turning, and dropping prone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from game.grid.geometry import DIRECTIONS, Direction, Region, Square, bearing, metres_between, neighbours
from game.grid.tiles import CLEAR, STANDABLE, Tile
from game.language import mark, markc, proper, tr, trc, trn
from game.language.names import capitalised, tile_name
from game.model.components import Position
from game.model.orders import Gait, IllegalOrder, Move, Order, Spring
from game.model.view import View
from game.tactics.environment import spring_range
from game.tactics.line_of_sight import field_of_fire, field_of_view
from game.tactics.movement.swimming import strokes
from game.tactics.movement.walking import (
    GAITS,
    barrier,
    gait_metres,
    hazards,
    is_crawl,
    movement_range,
    obstacles,
    path_metres,
    plan_move,
    slowest_gait,
)
from game.tactics.status import swimming
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.renderer import Overlay
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.orders.journeys import Leg, can_march
from game.ui.play.preview.odds import roll_blocks
from game.ui.play.preview.position import add_danger, add_position_preview, border_overlay, vision_overlay
from game.ui.play.preview.readout import Note, Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting
from game.words.figures import figure_name
from game.words.log.events import direction_name


class _GaitWords(NamedTuple):
    option: str
    order: str
    dropping: str
    heading: str


_GAIT_WORDS = {
    "walk": _GaitWords(
        mark("walk {metres} m"), mark("Walk"), mark("Walk and drop"), mark("Walk {metres} m of {limit}")
    ),
    "run": _GaitWords(mark("run {metres} m"), mark("Run"), mark("Run and drop"), mark("Run {metres} m of {limit}")),
    "dodge": _GaitWords(
        mark("dodge {metres} m"), mark("Dodge"), mark("Dodge and drop"), mark("Dodge {metres} m of {limit}")
    ),
    "sprint": _GaitWords(
        mark("sprint {metres} m"), mark("Sprint"), mark("Sprint and drop"), mark("Sprint {metres} m of {limit}")
    ),
}
_GAIT_NOTES = {
    "run": mark("Running makes it harder to hit, and spoils its aim."),
    "dodge": mark("Dodging always makes it hard to hit, and spoils its aim."),
    "sprint": mark("A sprint allows no other action."),
}


def _hazards_on(view: View, path: Sequence[Square]) -> list[str]:
    return [tr("The way crosses a mine, a fire or a live cable.")] if view.terrain.region(path) & hazards(view) else []


def path_readout(draft: OrderDraft, order: Order, title: str, subtitle: str, path: Sequence[Square]) -> Readout:
    """The readout of a move: the dangers on its path, and a preview of where it ends."""
    assert order.move
    field = draft.after_order(order)
    readout = Readout(title, subtitle, warnings=_hazards_on(field, path))
    add_danger(readout, draft.view, draft.danger(order.unit, order.move))
    add_position_preview(readout, draft, field, order)
    return readout


class MoveTool(OrderTool[Move]):
    name, label, kinds, about = "move", markc("order", "Move"), (Move,), "move"
    standing = Priority.CHIEF
    tip = mark("Go on foot, at the gentlest gait that gets there. Beyond reach, the unit goes on each turn.")
    hint, pin_hint = mark("Click a square to move"), mark("{key} adds a waypoint")
    lacking = mark("It cannot move on foot now.")

    @cached_property
    def gait(self) -> Setting[Gait | None]:
        step, unit = (self.view.units[self.id].square,), self.view.units[self.id]
        gaits: list[Gait] = [g for g in (*GAITS, "dodge") if self.draft.can_afford(Order(self.id, Move(step, g)))]
        options: dict[Gait | None, str] = {None: tr("gentlest")}
        options |= {gait: tr(_GAIT_WORDS[gait].option, metres=gait_metres(self.view, unit, gait)) for gait in gaits}
        return Setting("manner", tr("Gait"), options, tr("A quicker gait is harder to hit, and worse to shoot from."))

    @cached_property
    def facing(self) -> Setting[Direction | str]:
        options: dict[Direction | str, str] = {"enemy": tr("the enemy")} if self.view.enemies else {}
        options |= {"step": tr("onward")} | {way: direction_name(way) for way in DIRECTIONS}
        tip = tr("The way that it faces at the end. It fires only on what is in front.")
        return Setting("extra", tr("Facing"), options, tip)

    @cached_property
    def stance(self) -> Setting[bool]:
        return Setting(
            "amount",
            trc("stance after a move", "End"),
            {False: tr("standing"), True: tr("prone")},
            tr("Prone is soft cover from afar, but slow."),
        )

    @cached_property
    def halt(self) -> Setting[bool]:
        tip = tr("Whether to stop when a new enemy comes into sight.")
        return Setting("fuse", tr("On contact"), {False: tr("go on"), True: tr("halt")}, tip)

    def settings(self) -> list[Setting[Any]]:
        if swimming(self.view, self.view.units[self.id]):
            return [self.facing]
        return [self.gait, self.stance, self.halt, self.facing]

    def candidates(self) -> Iterable[Square]:
        unit = self.view.units[self.id]
        if unit.aboard or len(self.gait.options) == 1:
            return []
        return [*neighbours(unit.square), *self.view.terrain.squares(self._ranges[-1])]

    def claims(self, square: Square) -> bool:
        return not self.view.units[self.id].aboard and not self.draft.is_enemy(self.draft.figure_at(square))

    def legs(self, square: Square) -> list[Leg]:
        """A square that only distance keeps the unit from is a standing destination."""
        field, unit = self.draft.forecast(self.id), self.view.units[self.id]
        if self.pins or not can_march(field, unit) or field.terrain.has(self._ranges[-1], square):
            return []
        if square not in self._journeys:
            far = field.terrain[square] in STANDABLE and barrier(field, unit, square) is None
            self._journeys[square] = (
                self.planner.legs([self.id], square, self.value(self.gait), [self.id]) if far else []
            )
        return self._journeys[square]

    @cached_property
    def _journeys(self) -> dict[Square, list[Leg]]:
        return {}

    def propose(self, square: Square) -> Order:
        for leg in self.legs(square):
            return self.keep_action(Order(self.id, leg.move))
        field, unit = self.draft.forecast(self.id), self.view.units[self.id]
        gait, prone, path = self.value(self.gait), self.value(self.stance), tuple[Square, ...]()
        for end in (*self.pins, square):
            walker = replace(unit, position=Position(path[-1])) if path else unit
            path += plan_move(field, walker, end).path
        if not path:
            raise IllegalOrder(tr("{name} is there already.", name=proper(unit.sheet.name)))
        metres = path_metres(field, unit.square, path)
        gait = gait or slowest_gait(field, unit, metres) or GAITS[-1]
        move = Move(path, gait, prone, self.value(self.halt))
        crawl = replace(move, gait="walk")
        return self.keep_action(Order(self.id, crawl if is_crawl(unit, crawl) else move, self._facing_at(square)))

    def _facing_at(self, square: Square) -> Direction | None:
        facing = self.value(self.facing)
        if facing == "enemy":
            enemies = [enemy.square for enemy in self.field.enemies]
            return bearing(square, min(enemies, key=partial(metres_between, square)))
        return facing if isinstance(facing, Direction) else None

    @cached_property
    def _ranges(self) -> list[Region]:
        """The movement range of each gait on offer, slowest first."""
        field, unit, gait = self.draft.forecast(self.id), self.view.units[self.id], self.value(self.gait)
        if swimming(field, unit):
            return [field.terrain.region(strokes(field, unit))]
        metres = [gait_metres(field, unit, g) for g in ([gait] if gait else GAITS) if g in self.gait.options] or [0]
        reach = movement_range(field, unit, metres[-1])
        return [reach.within(limit) for limit in metres]

    @cached_property
    def _borders(self) -> list[Overlay]:
        """The borders of how far it can go and still act: the sprint is left out."""
        field = self.draft.forecast(self.id)
        ground = field.terrain.where(STANDABLE) & ~obstacles(field, self.view.units[self.id])
        shades = zip(self._ranges, (theme.TEXT, theme.MUTED), strict=False)
        return [border_overlay(field.terrain, region, ground, shade) for region, shade in shades]

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._ranges[0], theme.side_colour(self.unit.side), 0.16)
        for draw in self._borders:
            draw(pen)

    @staticmethod
    def words(view: View, part: Move) -> str:
        if not part.path:
            return tr("Drop prone") if part.prone else tr("Stand up")
        if view.terrain[part.path[-1]] is Tile.WATER:
            return tr("Swim")
        return tr(_GAIT_WORDS[part.gait].dropping if part.prone else _GAIT_WORDS[part.gait].order)

    @staticmethod
    def sketch(on: DrawContext, part: Move) -> None:
        on.arrow([on.start(), *map(middle, part.path)], 2.5, short=0.45)

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: Move) -> list[str]:
        return _hazards_on(draft.view, part.path)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Move) -> Readout:
        view, unit = draft.view, draft.view.units[order.unit]
        if swimming(view, unit):
            return path_readout(draft, order, tr("Swim"), tr("One square a turn, and no action"), part.path)
        metres, limit = path_metres(view, unit.square, part.path), gait_metres(view, unit, part.gait)
        title = (
            tr("Crawl {metres} m", metres=metres)
            if is_crawl(unit, part)
            else tr(_GAIT_WORDS[part.gait].heading, metres=metres, limit=limit)
        )
        ground = tile_name(view.terrain[part.path[-1] if part.path else unit.square])
        ending = tr("Ends prone on {ground}", ground=ground) if part.prone else tr("Ends on {ground}", ground=ground)
        subtitle = tr("{ending}; halts on contact", ending=ending) if part.halt else ending
        readout = path_readout(draft, order, title if part.path else cls.words(view, part), subtitle, part.path)
        if part.gait in _GAIT_NOTES:
            readout.blocks.insert(
                0, Note(tr(_GAIT_NOTES[part.gait]), theme.GOLD if part.gait == "sprint" else theme.MUTED)
            )
        return readout


class SpringTool(OrderTool[Spring]):
    name, label, kinds, about = "spring", markc("order", "Spring"), (Spring,), "move"
    tip = mark("Leap to a square in sight. Landing next to an enemy gives a free blow.")
    hint, lacking = mark("Click where to land"), mark("Its species cannot spring.")

    @cached_property
    def _landings(self) -> Region:
        view, unit = self.view, self.view.units[self.id]
        if not (metres := spring_range(view, unit)):
            return 0
        seen = field_of_view(view, unit) & view.terrain.view(unit.square)
        return seen & view.terrain.disc(unit.square, metres) & view.terrain.where(CLEAR)

    def candidates(self) -> Iterable[Square]:
        return [square for square in neighbours(self.view.units[self.id].square) if self._landings]

    def propose(self, square: Square) -> Order:
        return self.keep_action(Order(self.id, Spring(square)))

    def underlay(self, pen: Pen) -> None:
        pen.outline(self._landings, theme.side_colour(self.unit.side), 1.5)

    @staticmethod
    def words(view: View, part: Spring) -> str:
        return tr("Spring")

    @staticmethod
    def sketch(on: DrawContext, part: Spring) -> None:
        on.pen.arc(on.start(), middle(part.square), on.colour, 2.5, dashed=False)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Spring) -> Readout:
        metres = metres_between(draft.view.units[order.unit].square, part.square)
        readout = path_readout(draft, order, tr("Spring {metres} m", metres=metres), tr(cls.tip), [part.square])
        if blow := draft.attack_preview(order).free_blow:
            blocks = roll_blocks(
                draft.view, blow.trial, tr("to hit {name} as it lands", name=figure_name(draft.view, blow.target.id))
            )
            readout.blocks[:0] = blocks
        return readout


class FaceTool(OrderTool[None]):
    name, label, about = "face", markc("order", "Face"), "facing"
    standing = Priority.MINOR
    tip = mark("Turn towards a square. A unit fires only on what is in front of it.")
    hint = mark("Click the way to face")

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.unit.square)[:1]

    def propose(self, square: Square) -> Order:
        if square == self.unit.square:
            raise IllegalOrder(tr("Pick a square to face."))
        order = replace(self.draft.base_order(self.id), facing=bearing(self.unit.square, square))
        return order if self.draft.order_of(self.id) else self.keep_action(order)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: None) -> Readout:
        field, unit = draft.actor(order)
        readout = Readout(
            tr("Face {way}", way=direction_name(unit.position.facing)), tr("The lit squares are its field of fire.")
        )
        readout.under.append(vision_overlay(draft, field_of_fire(field, unit)))
        return readout


class ProneTool(OrderTool[Move]):
    name, about = "prone", "move"
    standing = Priority.MINOR
    tip = mark("A prone unit has soft cover from afar, but cannot lean, and only crawls.")

    def __init__(self, draft: OrderDraft, unit: int) -> None:
        super().__init__(draft, unit)
        self.label = tr("Stand") if self.unit.position.prone else tr("Prone")

    def propose(self, square: Square) -> Order:
        old, prone = self.draft.base_order(self.id), not self.unit.position.prone
        move: Move | None = replace(old.move, prone=prone) if isinstance(old.move, Move) else Move(prone=prone)
        if move and not move.path and prone == self.view.units[self.id].position.prone:
            move = None
        return self.keep_action(replace(old, move=move, retreat=None))


def square_readout(draft: OrderDraft, unit: int, square: Square, going: bool) -> Readout:
    """The readout of a square that takes no order; if the unit is `going` somewhere, with a position preview."""
    field = draft.forecast(unit).copy()
    readout = Readout(capitalised(tile_name(field.terrain[square])), tr("Square {x},{y}", x=square[0], y=square[1]))
    if going and field.terrain[square] in STANDABLE and not field.occupant(square):
        field.units[unit] = replace(field.units[unit], position=Position(square), aboard=None)
        add_position_preview(readout, draft, field, Order(unit))
    elif (points := field.structure_left(square)) > 0:
        readout.subtitle += ", " + trn("{count} structure point", "{count} structure points", points)
    return readout
