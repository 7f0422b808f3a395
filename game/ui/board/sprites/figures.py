"""Draws units and vehicles, with their health bars and status icons."""

from collections.abc import Mapping

from pygame import Rect, Surface, Vector2

from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.model.view import View
from game.tactics.status import states_of
from game.ui import theme
from game.ui.board.animation_state import Gesture, Pose, pose_of
from game.ui.board.art import blit_centred, side_paints, sprite
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.sprites import motion, tokens

_MIN_SIZE_FOR_BARS = 12
_SEATS = ((0.0, -0.16), (0.0, 0.16), (-0.4, -0.16), (-0.4, 0.16))
_SADDLES = ((0.02, 0.0), (-0.3, 0.0))


def health_share(figure: Figure, field: BattleState, loss: float = 0) -> float:
    """How much is left of a unit's health or a vehicle's hull, after losing so many points."""
    if isinstance(figure, Vehicle):
        return max(0, figure.hull.points - loss) / field.catalogue.vehicles[figure.chassis.type].hull
    health = figure.health
    return max(0, max(0, health.points) + max(0, health.body) - loss) / max(1, health.full + health.full_body)


def state_icon(state: str, pixels: int) -> Surface:
    """The badge for one of `states_of`, or for `vip` or `unconscious`."""
    return sprite(f"icons/{state}", pixels)


def _falling(unit: Unit, gestures: Mapping[int, Gesture] | None) -> Gesture | None:
    gesture = gestures.get(unit.id) if gestures else None
    return gesture if gesture and gesture.kind == "fall" else None


def draw_fallen(pen: Pen, view: View, gestures: Mapping[int, Gesture] | None = None) -> None:
    for unit in view.units.values():
        if not unit.up and not unit.departed and not unit.aboard and pen.shows(unit.square):
            x, y = middle(unit.square)
            if fall := _falling(unit, gestures):
                motion.draw_falling(pen, unit, view.catalogue, pose_of(unit), fall)
                continue
            pen.stamp(tokens.fallen_token(unit, view.catalogue, pen.size), (x, y), 0.8)
            if unit.health.fate == "unconscious":
                pen.stamp(state_icon("unconscious", _badge_size(pen)), (x + 0.3, y - 0.3))
            else:
                pen.stamp(sprite("icons/fallen", pen.size, side_paints(unit.side)), (x, y), 0.85)


def draw_ghosts(pen: Pen, view: View) -> None:
    """Draws enemies where they were last seen, fading with each turn."""
    for ghost in view.ghosts.values():
        figure, pose = ghost.figure, pose_of(ghost.figure)
        opacity = max(0.4, 0.9 - 0.15 * (view.turn - ghost.turn))
        if isinstance(figure, Vehicle):
            pen.stamp(tokens.vehicle_token(figure, view.catalogue, pose.degrees, pen.size), pose.at, opacity / 2)
            if not figure.wrecked:
                pen.stamp(sprite("icons/unknown", pen.size, side_paints(figure.side)), pose.at, opacity)
        elif figure.on_foot:
            pen.keep_clear(pose.at, 0.8)
            pen.stamp(tokens.ghost_token(figure.side, pen.size), pose.at, opacity)
        elif not figure.aboard and not figure.departed:
            pen.stamp(tokens.fallen_token(figure, view.catalogue, pen.size), pose.at, 0.4)


def draw_gunfire(pen: Pen, view: View) -> None:
    """Chevrons that point to where an unseen shooter is."""
    for shot in dict.fromkeys(view.gunfire):
        x, y = Vector2(middle(shot.square)) + Vector2(1, 0).rotate(shot.towards * 45)
        chevrons = sprite("icons/gunfire", pen.size, degrees=shot.towards * 45)
        pen.stamp(chevrons, (x, y), 1 if shot.turn == view.turn else 0.55)


def draw_figures(
    pen: Pen, view: View, poses: Mapping[int, Pose], gestures: Mapping[int, Gesture] | None = None
) -> list[tuple[Figure, Pose]]:
    """Returns those on screen, for `draw_health_bars`."""
    figures: list[Figure] = [*view.vehicles.values(), *(unit for unit in view.units.values() if unit.on_foot)]
    posed = [(figure, poses.get(figure.id) or pose_of(figure)) for figure in figures]
    shown = sorted((pair for pair in posed if pen.shows(pair[1].at)), key=lambda pair: pair[0].id in poses)
    for figure, pose in shown:
        pen.keep_clear(pose.at, view.size_of(figure))
        _draw_team_ring(pen, view, figure, pose)
        if isinstance(figure, Vehicle):
            pen.stamp(tokens.vehicle_token(figure, view.catalogue, pose.degrees, pen.size), pose.at)
            _draw_riders(pen, view, figure, pose)
        else:
            if figure.has("burning"):
                pen.sprite("glow", pose.at, 2, (255, 130, 40))
            _draw_unit(pen, view, figure, pose, gestures.get(figure.id) if gestures else None)
    return shown


def _draw_unit(pen: Pen, view: View, unit: Unit, pose: Pose, gesture: Gesture | None) -> None:
    if gesture and gesture.kind == "fall":
        motion.draw_falling(pen, unit, view.catalogue, pose, gesture)
    elif pose.walked:
        motion.draw_walking(pen, unit, view.catalogue, pose)
    elif gesture:
        motion.draw_gesture(pen, unit, view.catalogue, pose, gesture)
    else:
        pen.stamp(tokens.unit_token(unit, view.catalogue, pose.degrees, pen.size), (pose.at[0], pose.at[1] - pose.lift))


def _draw_team_ring(pen: Pen, view: View, figure: Figure, pose: Pose) -> None:
    """Allies keep their own colours, and share a ring in that of their team's first side."""
    if figure.side is not None and len(view.allies_of(figure.side)) > 1:
        radius, colour = 0.58 * view.size_of(figure), theme.side_colour(view.team_of(figure.side))
        pen.ring((pose.at[0], pose.at[1] - pose.lift), radius, colour, 1.5)


def _draw_riders(pen: Pen, view: View, vehicle: Vehicle, pose: Pose) -> None:
    seats = view.catalogue.vehicles[vehicle.chassis.type].seats
    places = _SADDLES if vehicle.chassis.size == 1 else _SEATS
    for unit in view.crew(vehicle.id):
        assert unit.aboard
        if unit.up and "open" in seats[unit.aboard.seat : unit.aboard.seat + 1]:
            x, y = Vector2(pose.at) + Vector2(places[unit.aboard.seat % len(places)]).rotate(pose.degrees)
            pen.stamp(tokens.rider_token(unit, view.catalogue, pose.degrees, pen.size * 2 // 3), (x, y))


def _badge_size(pen: Pen) -> int:
    return max(min(pen.size * 2 // 3, round(13 * pen.scale)), round(pen.size * 0.36))


def draw_health_bars(pen: Pen, view: View, shown: list[tuple[Figure, Pose]]) -> None:
    if pen.size < _MIN_SIZE_FOR_BARS:
        return
    for figure, pose in shown:
        if isinstance(figure, Unit):
            draw_figure_gauge(pen, view, figure, (pose.at[0], pose.at[1] - pose.lift))
            _draw_badges(pen, pose, [*(["vip"] if figure.sheet.vip else []), *states_of(view, figure)])
        elif not figure.wrecked:
            gauge = draw_figure_gauge(pen, view, figure, (pose.at[0], pose.at[1] - pose.lift))
            crew = [unit for unit in view.crew(figure.id) if unit.up]
            radius = max(2, pen.size // 12)
            for place, unit in enumerate(crew):
                at = gauge.centerx + (place - (len(crew) - 1) / 2) * radius * 3.2, gauge.bottom + radius + 2
                pen.paint(theme.side_mark, unit.side, at, radius + 2, theme.INK)
                pen.paint(theme.side_mark, unit.side, at, radius)
            _draw_badges(pen, pose, list(dict.fromkeys(state for unit in crew for state in states_of(view, unit))))


def draw_gauge(surface: Surface, rect: Rect, share: float, left: float, track: theme.Colour = theme.INK) -> None:
    """The bar is striped from `left` up to `share`."""
    theme.bar(surface, rect, share, track=track)
    start, end, stripe = round(rect.width * left), round(rect.width * min(share, 1)), max(2, rect.height // 2)
    for count, x in enumerate(range(start, end, stripe)):
        place = Rect(rect.left + x, rect.top, min(stripe, end - x), rect.height)
        surface.fill(theme.TEXT if count % 2 else theme.BAD, place.clip(surface.get_clip()))


def draw_figure_gauge(pen: Pen, field: BattleState, figure: Figure, at: theme.Point, loss: float = 0) -> Rect:
    size = field.size_of(figure)
    width, below = (0.62 * size, 0.42 * size + 0.05) if isinstance(figure, Vehicle) else (0.8, 0.42)
    gauge = Rect(0, 0, width * pen.size, max(2, round(pen.size * 0.12)))
    gauge.midtop = pen.pixel((at[0], at[1] + below))
    pen.paint(theme.panel, gauge.inflate(2, 2), theme.INK, None, gauge.height)
    pen.paint(draw_gauge, gauge, health_share(figure, field), health_share(figure, field, loss), theme.LINE)
    pen.labels.keep_clear(gauge)
    return gauge


def _draw_badges(pen: Pen, pose: Pose, states: list[str]) -> None:
    pixels = _badge_size(pen)
    right, top = pen.pixel((pose.at[0] + 0.36, pose.at[1] - 0.42 - pose.lift))
    for place, state in enumerate(states):
        row, column = divmod(place, 3)
        at = right - column * pixels * 0.9, top - row * pixels * 0.9
        pen.labels.keep_clear(pen.paint(blit_centred, state_icon(state, pixels), at))
