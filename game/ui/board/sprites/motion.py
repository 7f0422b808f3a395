"""Draws a unit in motion: walking, aiming, recoiling, throwing, flinching or falling."""

import math

import numpy as np
from pygame import Vector2

from game.content.schema.catalogue import Catalogue
from game.model.snapshots import Unit
from game.ui.board.animation_state import Gesture, Pose
from game.ui.board.art import sprite
from game.ui.board.pen import Pen
from game.ui.board.sprites import tokens
from game.ui.theme import Point

_STRIDE = 1.7
"""Squares covered by a step of each foot."""
_FALL_SECONDS = 0.5
_KEYFRAMES = {
    # Seconds from the gesture's moment; degrees of twist; squares forward.
    "shoot": ((0, 0.03, 0.16, 0.3), (0, -8, 0, 0), (0.08, -0.17, 0.06, 0.06)),
    "throw": ((-0.16, -0.04, 0.05, 0.3), (0, 60, -45, 0), (0, -0.14, 0.2, 0)),
    "flinch": ((0, 0.04, 0.25), (0, 20, 0), (0, -0.16, 0)),
}


def _offset(at: Point, degrees: float, forward: float, right: float = 0) -> Point:
    x, y = Vector2(at) + Vector2(forward, right).rotate(degrees)
    return x, y


def _turned_towards(start: float, end: float, share: float) -> float:
    return start + ((end - start + 180) % 360 - 180) * share


def _draw(pen: Pen, unit: Unit, catalogue: Catalogue, at: Point, body: Pose, step: float | None = None) -> None:
    pen.stamp(tokens.base_token(unit.side, pen.size), at)
    for foot in (-1, 1) if step is not None and not unit.position.prone else ():
        boot = sprite("roles/boot", pen.size, degrees=round(body.degrees / 45) * 45, span=0.4)
        pen.stamp(boot, _offset(body.at, body.degrees, 0.42 * foot * (step or 0), 0.2 * foot))
    pen.stamp(tokens.body_token(unit, catalogue, body.degrees, pen.size), body.at)
    pen.stamp(tokens.badge_token(unit, catalogue, pen.size), at)


def draw_walking(pen: Pen, unit: Unit, catalogue: Catalogue, pose: Pose) -> None:
    step, at = math.sin(pose.walked / _STRIDE * math.tau), (pose.at[0], pose.at[1] - pose.lift)
    sway = 7.5 * round(step)
    _draw(pen, unit, catalogue, at, Pose((at[0], at[1] - 0.05 * abs(step)), pose.degrees + sway), step)


def draw_gesture(pen: Pen, unit: Unit, catalogue: Catalogue, pose: Pose, gesture: Gesture) -> None:
    times, twists, leans = _KEYFRAMES[gesture.kind]
    since = gesture.age - gesture.moment
    turning = min(1, gesture.age / gesture.moment if gesture.moment else 1, (gesture.seconds - gesture.age) / 0.15)
    # Few angles, since each is another sprite to draw.
    degrees = _turned_towards(pose.degrees, gesture.degrees, round(turning * 3) / 3)
    twist, lean = (float(np.interp(since, times, keys)) for keys in (twists, leans))
    body = Pose(_offset(pose.at, degrees, lean * turning), degrees + round(twist / 15) * 15)
    _draw(pen, unit, catalogue, pose.at, body)
    if gesture.kind == "throw" and since < 0:
        pen.sprite("grenade", _offset(body.at, body.degrees, 0.05, 0.42), 0.9)


def draw_falling(pen: Pen, unit: Unit, catalogue: Catalogue, pose: Pose, gesture: Gesture) -> None:
    """It reels, spins and drops, while its base fades. It ends as the fallen token."""
    share = min(1, gesture.age / _FALL_SECONDS)
    lying = min(1, max(0, share * 2.5 - 1.5))
    pen.stamp(tokens.base_token(unit.side, pen.size), pose.at, 1 - share)
    pen.stamp(tokens.fallen_token(unit, catalogue, pen.size), pose.at, 0.8 * lying)
    if lying < 1:
        degrees = pose.degrees + tokens.FALLEN_TURN * round(min(1, share * 1.5) * 5) / 5
        at = _offset(pose.at, pose.degrees, -0.25 * math.sin(share * math.pi))
        pen.stamp(tokens.body_token(unit, catalogue, degrees, pen.size, share > 0.4), at, 1 - lying)
