"""Moving on foot: walking and running, springing, turning, and dropping prone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from game.grid.geometry import DIRECTIONS, Direction, Region, Square, bearing, metres_between, neighbours
from game.grid.tiles import CLEAR, STANDABLE, Tile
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
from game.words.names import tile_name

_GAIT_NOTES = {
    "run": "Running makes it harder to hit, and spoils its aim.",
    "dodge": "Dodging always makes it hard to hit, and spoils its aim.",
    "sprint": "A sprint allows no other action.",
}


def _hazards_on(view: View, path: Sequence[Square]) -> list[str]:
    return ["The way crosses a mine, a fire or a live cable."] if view.terrain.region(path) & hazards(view) else []


def path_readout(draft: OrderDraft, order: Order, title: str, subtitle: str, path: Sequence[Square]) -> Readout:
    """The readout of a move: the dangers on its path, and a preview of where it ends."""
    assert order.move
    field, unit = draft.actor(order)
    readout = Readout(title, subtitle, warnings=_hazards_on(field, path))
    add_danger(readout, draft.view, draft.danger(order.unit, order.move))
    add_position_preview(readout, draft, field, unit)
    return readout


class MoveTool(OrderTool[Move]):
    name, label, kinds, about = "move", "Move", (Move,), "move"
    standing = Priority.CHIEF
    tip = "Go on foot, at the gentlest gait that gets there. Beyond reach, the unit goes on each turn."
    hint, pin_hint = "Click a square to move", "a waypoint"
    lacking = "It cannot move on foot now."

    @cached_property
    def gait(self) -> Setting[Gait | None]:
        step, unit = (self.view.units[self.id].square,), self.view.units[self.id]
        gaits: list[Gait] = [g for g in (*GAITS, "dodge") if self.draft.can_afford(Order(self.id, Move(step, g)))]
        options: dict[Gait | None, str] = {None: "gentlest"}
        options |= {gait: f"{gait} {gait_metres(self.view, unit, gait)} m" for gait in gaits}
        return Setting("manner", "Gait", options, "A quicker gait is harder to hit, and worse to shoot from.")

    @cached_property
    def facing(self) -> Setting[Direction | str]:
        options: dict[Direction | str, str] = {"enemy": "the enemy"} if self.view.enemies else {}
        options |= {"step": "onward"} | {way: way.label for way in DIRECTIONS}
        tip = "The way that it faces at the end. It fires only on what is in front."
        return Setting("extra", "Facing", options, tip)

    stance = Setting("amount", "End", {False: "standing", True: "prone"}, "Prone is soft cover from afar, but slow.")
    halt = Setting(
        "fuse", "On contact", {False: "go on", True: "halt"}, "Whether to stop when a new enemy comes into sight."
    )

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
            raise IllegalOrder(f"{unit.sheet.name} is there already.")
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
            return "Drop prone" if part.prone else "Stand up"
        if view.terrain[part.path[-1]] is Tile.WATER:
            return "Swim"
        return f"{part.gait.title()} and drop" if part.prone else part.gait.title()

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
            return path_readout(draft, order, "Swim", "One square a turn, and no action", part.path)
        metres, limit = path_metres(view, unit.square, part.path), gait_metres(view, unit, part.gait)
        title = f"Crawl {metres} m" if is_crawl(unit, part) else f"{part.gait.title()} {metres} m of {limit}"
        ground = tile_name(view.terrain[part.path[-1] if part.path else unit.square])
        ending = f"Ends prone on {ground}" if part.prone else f"Ends on {ground}"
        subtitle = f"{ending}; halts on contact" if part.halt else ending
        readout = path_readout(draft, order, title if part.path else cls.words(view, part), subtitle, part.path)
        if part.gait in _GAIT_NOTES:
            readout.blocks.insert(0, Note(_GAIT_NOTES[part.gait], theme.GOLD if part.gait == "sprint" else theme.MUTED))
        return readout


class SpringTool(OrderTool[Spring]):
    name, label, kinds, about = "spring", "Spring", (Spring,), "move"
    tip = "Leap to a square in sight. Landing next to an enemy gives a free blow."
    hint, lacking = "Click where to land", "Its species cannot spring."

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
        return "Spring"

    @staticmethod
    def sketch(on: DrawContext, part: Spring) -> None:
        on.pen.arc(on.start(), middle(part.square), on.colour, 2.5, dashed=False)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Spring) -> Readout:
        metres = metres_between(draft.view.units[order.unit].square, part.square)
        readout = path_readout(draft, order, f"Spring {metres} m", cls.tip, [part.square])
        if blow := draft.attack_preview(order).free_blow:
            blocks = roll_blocks(draft.view, blow.trial, f"to hit {draft.view.name_of(blow.target.id)} as it lands")
            readout.blocks[:0] = blocks
        return readout


class FaceTool(OrderTool[None]):
    name, label, about = "face", "Face", "facing"
    standing = Priority.MINOR
    tip = "Turn towards a square. A unit fires only on what is in front of it."
    hint = "Click the way to face"

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.unit.square)[:1]

    def propose(self, square: Square) -> Order:
        if square == self.unit.square:
            raise IllegalOrder("Pick a square to face.")
        order = replace(self.draft.base_order(self.id), facing=bearing(self.unit.square, square))
        return order if self.draft.order_of(self.id) else self.keep_action(order)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: None) -> Readout:
        field, unit = draft.actor(order)
        readout = Readout(f"Face {unit.position.facing.label}", "The lit squares are its field of fire.")
        readout.under.append(vision_overlay(draft, field_of_fire(field, unit)))
        return readout


class ProneTool(OrderTool[Move]):
    name, about = "prone", "move"
    standing = Priority.MINOR
    tip = "A prone unit has soft cover from afar, but cannot lean, and only crawls."

    def __init__(self, draft: OrderDraft, unit: int) -> None:
        super().__init__(draft, unit)
        self.label = "Stand" if self.unit.position.prone else "Prone"

    def propose(self, square: Square) -> Order:
        old, prone = self.draft.base_order(self.id), not self.unit.position.prone
        move: Move | None = replace(old.move, prone=prone) if isinstance(old.move, Move) else Move(prone=prone)
        if move and not move.path and prone == self.view.units[self.id].position.prone:
            move = None
        return self.keep_action(replace(old, move=move, retreat=None))


def square_readout(draft: OrderDraft, unit: int, square: Square, going: bool) -> Readout:
    """The readout of a square that takes no order; if the unit is `going` somewhere, with a position preview."""
    field = draft.forecast(unit).copy()
    readout = Readout(tile_name(field.terrain[square]).capitalize(), f"Square {square[0]},{square[1]}")
    if going and field.terrain[square] in STANDABLE and not field.occupant(square):
        field.units[unit] = replace(field.units[unit], position=Position(square), aboard=None)
        add_position_preview(readout, draft, field, field.units[unit])
    elif (points := field.structure_left(square)) > 0:
        readout.subtitle += f", {points} structure points"
    return readout
