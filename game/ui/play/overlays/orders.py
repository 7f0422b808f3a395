"""The order overlay: draws drafted orders, known enemy orders, and the order that a click would give."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from game.grid.geometry import Region, Square
from game.model.orders import Fire, Launch, Order, Strike, Throw, Watch
from game.model.snapshots import Figure
from game.model.view import View
from game.tactics.forecast import aim_square
from game.tactics.line_of_sight import field_of_fire
from game.ui import theme
from game.ui.board.animation_state import pose_of
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.sprites.beams import ATTACK, draw_head, draw_shaft
from game.ui.board.sprites.figures import draw_health_bars
from game.ui.board.sprites.labels import draw_name
from game.ui.board.sprites.tokens import unit_token, vehicle_token
from game.ui.play.cursor import Cursor
from game.ui.play.orders.entry import is_passenger
from game.ui.play.overlays.cover import CoverMark, cover_marks, draw_cover
from game.ui.play.overlays.fire_and_move import CrossfireMarks, draw_pins
from game.ui.play.overlays.incoming import attack_beams, draw_foiled, draw_harm, draw_lob, draw_target_rings
from game.ui.play.overlays.intents import Intent, draw_intents, enemy_intents
from game.ui.play.overlays.offscreen import draw_indicators
from game.ui.play.overlays.outlook import Outlook
from game.ui.play.overlays.reach import draw_exposure, draw_possible_jabs, draw_reach
from game.ui.play.preview.position import draw_danger
from game.ui.play.selection import ClickPreview, Selection
from game.ui.play.tools import tool_for
from game.ui.play.tools.base import DrawContext, figure_centre
from game.ui.play.tools.retreat import RetreatTool

_ARRIVAL_OPACITY, _FOCUS_OPACITY = 0.55, 0.8
_MOST_IN_FULL = 18


class OrderOverlay:
    def __init__(self, desk: Selection) -> None:
        self._selection, self._draft, self._view = desk, desk.draft, desk.view
        self.outlook = Outlook(desk.draft)
        self._crossfires = CrossfireMarks(desk.draft)
        self._cover: dict[int, list[CoverMark]] = {}
        self._intents: tuple[View, dict[int, Intent]] | None = None

    @cached_property
    def _enemy_fire(self) -> Region:
        ahead, region = self._draft.forecast(), 0
        for enemy in ahead.enemies:
            region |= field_of_fire(ahead, enemy) if enemy.able and not enemy.off_guard else 0
        return region

    def draw_under(self, pen: Pen, preview: ClickPreview, cursor: Cursor, fields_of_fire: bool) -> None:
        desk, pointed = self._selection, self._pointed(cursor)
        self.outlook.wished = preview.order
        if fields_of_fire:
            pen.fill(self._enemy_fire, theme.BAD, 0.3, 0.12)
        else:
            if tool := desk.tool:
                pen.repeat(("underlay", tool, *tool.pins), tool.underlay)
            for draw in preview.readout.under:
                draw(pen)
            draw_reach(pen, self._view, self.outlook, desk.selected, pointed)
            if tool and tool.about == "move":
                pen.repeat("ground to move to", self._draw_ground_to_move_to)
        pen.repeat("blasts", self._draw_blast_zone)
        for order, on in self._sketches(pen, preview):
            quiet = order.unit not in (desk.selected, *pointed)
            _repeat(on, order is not preview.order, ("path", quiet), partial(_draw_path, on, order, quiet))
        for beam in attack_beams(self._view, self.outlook, {desk.selected, *pointed}):
            pen.repeat(("shaft", beam), partial(draw_shaft, beam=beam))
        draw_target_rings(pen, self.outlook)

    def _draw_ground_to_move_to(self, pen: Pen) -> None:
        unit = self._selection.unit
        self._crossfires.draw(pen, unit)
        if unit.id not in self._cover:
            self._cover[unit.id] = cover_marks(self._view, unit)
        draw_cover(pen, self._cover[unit.id])

    def _draw_blast_zone(self, pen: Pen) -> None:
        pen.fill(self._draft.blast_zone, theme.BAD, 0.22)
        pen.outline(self._draft.blast_zone, theme.BAD, 1.5)

    def draw_over(self, pen: Pen, preview: ClickPreview, cursor: Cursor) -> None:
        desk, view, intents = self._selection, self._view, self._enemy_intents()
        focus = {desk.selected, *(pointed := self._pointed(cursor))}
        for box in cursor.pointers.values():
            pen.labels.keep_clear(box)
        sketches = list(self._sketches(pen, preview))
        for order, on in sketches:
            if intents.get(order.unit) != "goes-on-unseen":
                lit = order.unit in focus
                _repeat(
                    on, order is not preview.order, ("destination", lit), partial(_draw_destination, on, order, lit)
                )
        pen.repeat(("intents", *sorted(focus)), partial(draw_intents, view=view, intents=intents, focus=focus))
        if sum(bool(order.move) or aim_square(view, order) is not None for order, _ in sketches) > _MOST_IN_FULL:
            sketches = [(order, on) for order, on in sketches if order.unit in focus or not _only_shoots(order)]
        pen.repeat("selection", partial(self._draw_selection_ring, figure=desk.unit))
        self._draw_actions(pen, sketches, focus)
        self._draw_dangers(pen, [order for order, _ in sketches], focus)
        off_screen = (unit for unit in view.units.values() if unit.square in cursor.pointers)
        badges = {unit.id: pen.camera.to_map(cursor.pointers[unit.square].center) for unit in off_screen}
        draw_harm(pen, self.outlook, focus, badges)
        draw_possible_jabs(pen, self.outlook, desk.selected, pointed)
        for beam in attack_beams(view, self.outlook, focus):
            pen.repeat(("head", beam), partial(draw_head, beam=beam))
        draw_exposure(pen, view, self.outlook, desk.selected, cursor.square)
        self._draw_names(pen, focus, badges)
        draw_pins(pen, view, self._draft.forecast())
        draw_indicators(pen, view, cursor.pointers, cursor.square, self.outlook.incoming)
        for square in desk.armed.pins if desk.armed else ():
            pen.ring(middle(square), 0.3, theme.GOLD, 3)
        if cursor.square:
            self._draw_cursor(pen, cursor.square, bool(preview.readout.refusal))
        for draw in preview.readout.over:
            draw(pen)

    def _pointed(self, cursor: Cursor) -> set[int]:
        """The figure under the cursor, with its crew."""
        figure = self._draft.figure_at(cursor.square) if cursor.square else None
        return {figure.id, *(rider.id for rider in self._view.crew(figure.id))} if figure else set()

    def _enemy_intents(self) -> dict[int, Intent]:
        ahead = self._draft.forecast()
        if self._intents is None or self._intents[0] is not ahead:
            self._intents = ahead, enemy_intents(self._view, ahead)
        return self._intents[1]

    def _attackers(self) -> set[int]:
        return {attack.attacker for incoming in self.outlook.incoming.values() for attack in incoming.attacks}

    def _draw_names(self, pen: Pen, focus: set[int], badges: dict[int, theme.Point]) -> None:
        """Of those in focus, the side's own units and all who may attack them, so that each is found by its name."""
        view, field = self._view, self.outlook.field
        tagged = {
            id for id in self.outlook.incoming if id in view.units and field.units[id].square == view.units[id].square
        }
        possible = self.outlook.firing_squares(field.units[self._selection.selected])
        for id in dict.fromkeys((*sorted(focus), *sorted(self._attackers()), *(u.id for u in view.friends), *possible)):
            if (unit := view.units.get(id)) and not is_passenger(unit) and id not in tagged:
                draw_name(pen, unit, badges.get(id) or figure_centre(view, view.vehicle_of(unit) or unit))

    def _draw_actions(self, pen: Pen, sketches: list[tuple[Order, DrawContext]], focus: set[int]) -> None:
        """An attack on the side is a beam in place of its sketch, or if it is thrown, its sketch in a beam's colour."""
        attackers = self._attackers()
        for order, on in sketches:
            if order.action is None or (order.unit in attackers and isinstance(order.action, Fire | Strike)):
                continue
            if isinstance(order.action, Fire | Strike) and self._is_foiled(order.unit, order.action):
                draw_foiled(on, order.action, order.unit in focus)
                continue
            threat = order.unit in attackers and isinstance(order.action, Throw | Launch)
            with pen.quiet(not threat and focus.isdisjoint((order.unit, *getattr(order.action, "targets", ())))):
                tool_for(order.action).sketch(replace(on, colour=ATTACK) if threat else on, order.action)
            if threat and (square := aim_square(self._view, order)):
                draw_lob(on, square)

    def _is_foiled(self, id: int, action: Fire | Strike) -> bool:
        """Of an enemy that harms none of the side: whether it meant to."""
        view, own = (
            self._view,
            {each.id for unit in self._view.friends for each in (unit, self._view.vehicle_of(unit)) if each},
        )
        named = action.targets if isinstance(action, Fire) else (action.target,)
        return view.hostile(view.side, view.units[id].side) and own.issuperset(named)

    def _sketches(self, pen: Pen, preview: ClickPreview) -> Iterator[tuple[Order, DrawContext]]:
        """The order that a click would give comes last, in gold, and in place of the one that it would replace."""
        view, draft, wished = self._view, self._draft, preview.order
        for order in (*self._declared_orders(), *draft.effective_orders):
            if not (wished and order.unit == wished.unit):
                colour = theme.side_colour(view.units[order.unit].side)
                yield order, DrawContext(pen, view, draft.forecast(), order.unit, colour)
        if wished:
            yield wished, DrawContext(pen, view, draft.after_order(wished), wished.unit, theme.GOLD)

    def _draw_dangers(self, pen: Pen, orders: list[Order], focus: set[int]) -> None:
        """A dot on each step that draws fire: of a unit not in focus, only known fire. The readout tags the chances."""
        draft, view = self._draft, self._view
        for order in (order for order in orders if order.unit in draft.prompt.units):
            steps = draft.danger(order.unit, order.move) if order.move else []
            steps = [*steps, *(draft.retreat_danger(order) if order.retreat else ())]
            steps = [step for step in steps if step.certain or order.unit in focus]
            draw_danger(
                pen, steps, order.unit in focus - {self._selection.selected}, view.size_of(view.units[order.unit])
            )

    def _declared_orders(self) -> list[Order]:
        """The declared orders of the known units that are not being ordered now."""
        others = {unit.id for unit in self._view.units.values() if unit.up} - set(self._draft.prompt.units)
        return [order for order in self._draft.entry.declared_orders(self._view) if order.unit in others]

    def _draw_selection_ring(self, pen: Pen, figure: Figure) -> None:
        at, radius = figure_centre(self._view, figure), 0.6 * self._view.size_of(figure)
        pen.ring(at, radius + 1.5 * pen.scale / pen.size, theme.INK, 5)
        pen.ring(at, radius, theme.TEXT, 2)

    def _draw_cursor(self, pen: Pen, square: Square, refused: bool) -> None:
        pen.outline([square], theme.BAD if refused else theme.TEXT, 2)
        if refused and not self._draft.figure_at(square):
            x, y = middle(square)
            for way in (-0.18, 0.18):
                pen.line([(x - 0.18, y - way), (x + 0.18, y + way)], theme.BAD, 2)


def _repeat(on: DrawContext, settled: bool, part: Hashable, draw: Callable[[], object]) -> None:
    """The order that a click would give changes with the pointer, so only the `settled` ones are kept."""
    if settled:
        on.pen.repeat((on.unit, part), lambda _: draw())
    else:
        draw()


def _draw_path(on: DrawContext, order: Order, quiet: bool) -> None:
    with on.pen.quiet(quiet):
        if order.move:
            tool_for(order.move).sketch(on, order.move)
        if order.retreat:
            RetreatTool.sketch(on, order.retreat)


def _only_shoots(order: Order) -> bool:
    """In a large battle these are left out, since every line of fire at once would hide the board."""
    return isinstance(order.action, Fire | Watch | None)


def _draw_destination(on: DrawContext, order: Order, in_focus: bool) -> None:
    """Draws a translucent token where the figure will end its move."""
    pen, unit, moved = on.pen, on.now.units[order.unit], on.then.units[order.unit]
    vehicle, degrees = on.then.vehicle_of(moved), moved.position.facing * 45
    opacity = _FOCUS_OPACITY if in_focus else _ARRIVAL_OPACITY
    if vehicle and order.move:
        degrees = vehicle.position.facing * 45
        pen.keep_clear(on.end(), vehicle.chassis.size)
        pen.stamp(vehicle_token(vehicle, on.now.catalogue, degrees, pen.size), on.end(), opacity)
    elif not vehicle and moved.square != unit.square:
        pen.keep_clear(on.end())
        pen.stamp(unit_token(moved, on.now.catalogue, degrees, pen.size), on.end(), opacity)
    elif not vehicle and moved.position != unit.position:
        pen.stamp(unit_token(moved, on.now.catalogue, degrees, pen.size), on.end())
        draw_health_bars(pen, on.now, [(unit, pose_of(unit))])
