"""Driving: to a destination, over an enemy, or to a stop; and getting out."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from game.content.schema.numbers import SpeedBand
from game.grid.geometry import Region, Square, footprint, metres_squared
from game.grid.tiles import Tile
from game.language import mark, markc, tr, trc, trn
from game.language.names import capitalised, tile_name
from game.model.orders import Drive, IllegalOrder, Leave, Order
from game.model.snapshots import Vehicle
from game.model.view import View
from game.tactics.legality.choices import vehicle_exits
from game.tactics.movement.driving import coasting, driver_of, speed_band, speed_limits
from game.tactics.movement.routes import RoutePlanner
from game.tactics.movement.walking import hazards
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.orders import Collision
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import damage_lines, figure_line, roll_blocks
from game.ui.play.preview.position import add_danger, draw_label
from game.ui.play.preview.readout import Block, Note, Readout, Stat, Subhead, percent
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting
from game.words.figures import figure_name
from game.words.modifiers import needs_text

_SNAP_METRES = 6
"""A click snaps to a legal destination this near, since those lie in awkward shapes."""


def _driven_vehicle(view: View, unit: int) -> Vehicle | None:
    vehicle = view.vehicle_of(view.units[unit])
    driver = vehicle and driver_of(view, vehicle)
    return vehicle if driver and driver.id == unit else None


class DriveTool(OrderTool[Drive]):
    name, label, kinds, about, urge = "move", markc("order", "Drive"), (Drive,), "move", 3
    standing = Priority.CHIEF
    tip = mark("Pick where the vehicle ends, or an enemy to ram. Its speed is the length of the route.")
    hint, lacking = mark("Click a square to drive, or an enemy to ram"), mark("It is not in a driver's seat.")

    @cached_property
    def smash(self) -> Setting[bool]:
        tip = tr("Whether the route may run into walls, cover and vehicles.")
        return Setting("extra", tr("Walls"), {False: tr("go round"), True: tr("drive through")}, tip)

    @property
    def vehicle(self) -> Vehicle:
        if vehicle := _driven_vehicle(self.view, self.id):
            return vehicle
        raise IllegalOrder(self.lack)

    @cached_property
    def speed(self) -> Setting[range]:
        least, most = speed_limits(self.view, self.vehicle)
        bands: dict[int, list[int]] = {}
        for speed in range(least, most + 1):
            bands.setdefault(speed_band(self.view, speed).up_to, []).append(speed)
        options = {range(least, most + 1): tr("slowest"), range(most, least - 1, -1): tr("fastest")}
        options |= {
            range(b[0], b[-1] + 1): tr("{least}–{most} m", least=b[0], most=b[-1])
            for b in bands.values()
            if len(bands) > 1
        }
        tip = tr("It must travel {least} to {most} m. Faster rams hurt more, and hit less.", least=least, most=most)
        return Setting("manner", tr("Speed"), options, tip)

    def settings(self) -> list[Setting[Any]]:
        return [self.speed, self.smash]

    @cached_property
    def obstacle(self) -> str:
        if vehicle := _driven_vehicle(self.view, self.id):
            return self.draft.refusal(Order(self.id, coasting(self.view, vehicle)))
        return self.lack

    def claims(self, square: Square) -> bool:
        figure = self.draft.figure_at(square)
        return not self.obstacle and (not isinstance(figure, Vehicle) or self.value(self.smash))

    @cached_property
    def _routes(self) -> RoutePlanner:
        field = self.draft.forecast(self.id)
        return RoutePlanner(field, self.vehicle, self.value(self.smash), hazards(field))

    @cached_property
    def _ends(self) -> Region:
        ends = 0
        for speed in self.value(self.speed):
            ends |= self._routes.ends_at(speed)
        return ends

    @cached_property
    def _covered(self) -> frozenset[Square]:
        size, corners = self.vehicle.chassis.size, self.view.terrain.squares(self._ends)
        return frozenset(square for corner in corners for square in footprint(corner, size))

    def propose(self, square: Square) -> Order:
        figure = self.draft.figure_at(square)
        rams = figure and figure.id != self.vehicle.id and (self.draft.is_enemy(figure) or isinstance(figure, Vehicle))
        drive = self._ram_route(figure.id) if figure and rams else self._route_to(square)
        return self.keep_action(Order(self.id, drive))

    def _ram_route(self, id: int) -> Drive:
        victim = self.field.figure(id)
        assert victim
        field = self.draft.forecast(self.id)
        routes = RoutePlanner(field, self.vehicle, True) if isinstance(victim, Vehicle) else self._routes
        speeds = self.value(self.speed)
        for speed in (speed for speed in speeds if isinstance(victim, Vehicle) or speed_band(self.view, speed).ram):
            if drive := routes.route_over(victim.square, speed):
                return drive
            if speeds.step > 0:
                break
        raise IllegalOrder(tr("No route rams {name} this turn.", name=figure_name(self.view, id)))

    def _route_to(self, square: Square) -> Drive:
        terrain, size = self.view.terrain, self.vehicle.chassis.size
        near = terrain.squares(self._ends & terrain.disc(square, _SNAP_METRES))

        def awkwardness(corner: Square) -> tuple[int, int]:
            gap = min(metres_squared(square, part) for part in footprint(corner, size))
            return gap, self.value(self.speed).index(self._speed_to(corner)) if gap == 0 else 0

        corner = min(near, key=awkwardness, default=None)
        drive = None if corner is None else self._routes.route_to(corner, self._speed_to(corner))
        if drive is None:
            least, most = speed_limits(self.view, self.vehicle)
            raise IllegalOrder(
                tr("No route ends there: it must travel {least} to {most} m, and turns slowly.", least=least, most=most)
            )
        return drive

    def _speed_to(self, corner: Square) -> int:
        terrain = self.view.terrain
        return next(speed for speed in self.value(self.speed) if terrain.has(self._routes.ends_at(speed), corner))

    def targets(self) -> list[Square]:
        return self.legal_squares(self.enemy_squares())

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._covered, theme.side_colour(self.unit.side), 0.16)
        pen.outline(self._covered, theme.MUTED, 1.2)

    @staticmethod
    def words(view: View, part: Drive) -> str:
        return trc("order", "Drive") if part.path else tr("Stop")

    @staticmethod
    def sketch(on: DrawContext, part: Drive) -> None:
        if vehicle := on.now.vehicle_of(on.now.units[on.unit]):
            size = vehicle.chassis.size
            on.arrow([on.start(), *(middle(corner, size) for corner in part.path)], 3.5, True, size / 2)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Drive) -> Readout:
        field, preview = draft.forecast(order.unit), draft.attack_preview(order)
        found = preview.drive
        title = (
            tr("Ram at {speed} m a turn", speed=found.speed)
            if found.rams and found.band.ram
            else tr("Drive {speed} m a turn", speed=found.speed)
        )
        readout = Readout(title, _band_words(found.band)) if part.path else Readout(tr("Stop"))
        readout.blocks += _ram_blocks(field, preview)
        if found.band.ram and part.path:
            readout.blocks.append(Note(tr("It rams any enemy that it finds in its way.")))
        tip = tr("The least that it must travel next turn, however hard it brakes.")
        readout.blocks.append(
            Stat(tr("Braking distance"), tr("{metres} m", metres=found.braking), tip, total=bool(found.rams))
        )
        if crash := found.collision:
            what = tile_name(crash.obstacle) if isinstance(crash.obstacle, Tile) else tr(crash.obstacle)
            if crash.square in field.terrain:
                readout.warnings.append(tr("It will crash into the {obstacle}.", obstacle=what))
            else:
                readout.warnings.append(tr("It will crash into the map's edge."))
            readout.blocks += _crash_blocks(field, crash)
            readout.over.append(partial(draw_label, square=crash.square, words=tr("crash"), colour=theme.BAD))
        vehicle = _driven_vehicle(field, order.unit)
        swept = (square for corner in part.path if vehicle for square in footprint(corner, vehicle.chassis.size))
        if field.terrain.region(swept) & hazards(field):
            readout.warnings.append(tr("The route crosses a mine or a fire."))
        for ram in found.rams:
            words = tr("ram {chance}", chance=percent(ram.chance))
            readout.over.append(partial(draw_label, square=ram.victim.square, words=words, colour=theme.GOLD))
        add_danger(readout, field, draft.danger(order.unit, part), vehicle.chassis.size if vehicle else 1)
        return readout


def _band_words(band: SpeedBand) -> str:
    pace = capitalised(tr(band.title))  # Babel loses the plural of a `trn` that has a `tr` inside it.
    turning = trn(
        "{pace}: turns 45° every square",
        "{pace}: turns 45° every {count} squares",
        band.squares_per_turn,
        pace=pace,
    )
    return turning if band.ram else tr("{turning}; too fast to ram", turning=turning)


def _ram_blocks(view: View, preview: AttackPreview) -> list[Block]:
    if not (rams := preview.drive.rams):
        return []
    first = rams[0]
    blocks = roll_blocks(
        view, first.piloting, tr("to ram {name}", name=figure_name(view, first.victim.id)), first.chance
    )
    if first.leap:
        blocks.append(
            Stat(
                tr("It leaps aside"),
                percent(first.leap.chance),
                tr("Its Reaction check: {needs}.", needs=needs_text(first.leap.terms)),
            )
        )
    tip = tr("The chance that Piloting succeeds and the victim fails to leap aside.")
    others = [figure_line(view, ram.victim, ram.chance, tip, theme.GOOD) for ram in rams[1:]]
    blocks += damage_lines(first.harm.damage)
    return [*blocks, Subhead(tr("Also in the way")), *others] if others else blocks


def _crash_blocks(view: View, crash: Collision) -> list[Block]:
    die = view.numbers.driving.collision_die
    hull_tip = tr("Damage dealt to the obstacle, and taken by the vehicle.")
    breaks_tip = tr("The chance that it gives way, and the vehicle drives on at half speed.")
    return [
        Subhead(tr("Crash at {speed} m a turn", speed=crash.closing)),
        Stat(tr("Hull and obstacle"), tr("{dice}d{die}", dice=crash.dice, die=die), hull_tip, theme.BAD),
        Stat(
            tr("Each occupant"),
            tr("{dice}d{die}", dice=crash.occupant_dice, die=die) if crash.occupant_dice else "0",
            tr("Damage to all aboard."),
        ),
        Stat(tr("Breaks through"), percent(crash.breaks), breaks_tip),
    ]


class BrakeTool(OrderTool[Drive]):
    name, label, about = "prone", markc("order", "Brake"), "move"
    tip, lacking = mark("Run straight on, braking as hard as it can."), mark("It is not driving a moving vehicle.")

    def propose(self, square: Square) -> Order:
        vehicle = _driven_vehicle(self.view, self.id)
        if vehicle is None or not vehicle.motion.speed:
            raise IllegalOrder(self.lack)
        return self.keep_action(Order(self.id, coasting(self.view, vehicle)))


class LeaveTool(OrderTool[Leave]):
    name, label, kinds, urge = "leave", markc("order", "Get out"), (Leave,), 1
    standing = Priority.CHIEF
    tip, hint = mark("Step down from a slow vehicle."), mark("Click a square beside the vehicle")
    lacking = mark("It is not aboard a vehicle with room beside it.")

    @cached_property
    def _exits(self) -> list[Square]:
        return vehicle_exits(self.field, self.unit) if self.unit.aboard else []

    def candidates(self) -> Iterable[Square]:
        return self._exits[:1]

    def targets(self) -> list[Square]:
        return self._exits

    def claims(self, square: Square) -> bool:
        riding = self.unit.aboard is not None and not _driven_vehicle(self.view, self.id)
        return riding and self.draft.figure_at(square) is None

    def propose(self, square: Square) -> Order:
        return self.with_action(Leave(square))

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._exits, theme.side_colour(self.unit.side), 0.3, 0.08)

    @staticmethod
    def words(view: View, part: Leave) -> str:
        return tr("Get out")

    @staticmethod
    def sketch(on: DrawContext, part: Leave) -> None:
        on.arrow([on.end(), middle(part.square)], 2.5)

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Leave) -> Readout:
        return Readout(tr("Get out"), blocks=[Note(tr(cls.tip))])
