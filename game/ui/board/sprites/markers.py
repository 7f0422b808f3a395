"""Draws markers: tasks, live charges, mines, dropped gear and clouds."""

import math

from game.content.vocabulary import CloudKind
from game.grid.geometry import Square
from game.language import tr
from game.model.components import Charge, Dropped, LooseItem, Mine, TaskProgress
from game.model.snapshots import Marker
from game.model.view import View
from game.ui import theme
from game.ui.board.art import drawing, render, side_paints, sprite, square_hash
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.board.terrain.lighting import dark_region, lamps_of, light_type
from game.ui.theme import Point

SMOKE = (206, 210, 216)
_SMOKE_SHADE = (112, 118, 130)
_UNDERFOOT: tuple[CloudKind, ...] = ("cold", "stale-air", "fluid", "weightless", "cable", "embers", "fire")
_MIN_FOR_WORDS = 16


def item_drawing(view: View, item: str) -> str:
    """What in things.svg stands for an explosive."""
    explosive = view.catalogue.explosives.get(item)
    return explosive.use if explosive else "grenade"


def _cloud(view: View, nature: CloudKind) -> list[Square]:
    return list(view.terrain.squares(view.clouds[nature])) if nature in view.clouds else []


def draw_low_clouds(pen: Pen, view: View, clock: float) -> None:
    for nature in _UNDERFOOT:
        for square in _cloud(view, nature):
            flicker = math.sin(clock * 11 + square_hash(*square) % 7) if nature == "fire" else 0
            turn = square_hash(*square) % 4 * 90 if nature in ("fluid", "cable") else 0
            pen.sprite(nature, middle(square), 1.15 + 0.1 * flicker, degrees=turn)


def draw_lamps(pen: Pen, view: View) -> None:
    for lamp in lamps_of(view) if dark_region(view) else ():
        pen.sprite("lamp", middle(lamp.square), 0.8, light_type(lamp.kind).colour)


def draw_smoke(pen: Pen, view: View, clock: float, opacity: float) -> None:
    """Drawn once below the figures and once, thinner, above them."""
    for square in _cloud(view, "smoke"):
        x, y = middle(square)
        angle = clock * 0.9 + square_hash(*square) % 7 + opacity * 5
        at = x + 0.22 * math.cos(angle), y + 0.22 * math.sin(angle)
        if opacity > 0.5:
            pen.sprite("puff", (at[0] + 0.12, at[1] + 0.16), 1.7, _SMOKE_SHADE, opacity)
        pen.sprite("puff", at, 1.3 + square_hash(*square, 1) % 3 * 0.25, SMOKE, opacity)


def draw_markers(pen: Pen, view: View) -> None:
    for marker in view.markers.values():
        at = middle(marker.square)
        match marker.thing:
            case TaskProgress(task=task, done_by=done_by, failed=failed):
                tint = theme.BAD if failed else theme.GOLD if done_by is None else theme.side_colour(done_by)
                pen.sprite("glow", at, 2.2, tint, 0.5)
                pen.sprite(view.map.tasks[task].object, at, 1.1, tint)
            case Charge(item=item):
                pen.sprite("danger", at, 1.2)
                pen.sprite(item_drawing(view, item), at, 1)
            case Mine(side=side):
                pen.sprite("mine", at, 1, theme.side_colour(side))
            case LooseItem(title=title):
                pen.sprite("glow", at, 1.6 if title else 1.1, theme.GOLD if title else theme.TEXT, 0.45)
                pen.sprite("case", at, 1, theme.GOLD if title else theme.MUTED)
            case Dropped(arm=arm):
                weapon = view.catalogue.weapons.get(arm.name)
                svg = drawing(f"weapons/{weapon.look if weapon else 'rifle'}", "rotate(-30) translate(-36 -8)")
                pen.sprite("glow", at, 1.1, theme.TEXT, 0.45)
                pen.stamp(render(svg, pen.size, 1.4, side_paints(None)), at)


def draw_marker_labels(pen: Pen, view: View) -> None:
    """Progress and fuses, which stay readable when a unit stands on the square."""
    for marker in view.markers.values():
        x, y = middle(marker.square)
        if isinstance(marker.thing, TaskProgress):
            pen.keep_clear((x, y))
            _draw_progress(pen, view, marker.thing, (x, y))
        elif isinstance(marker.thing, Charge) and pen.size >= _MIN_FOR_WORDS:
            pen.keep_clear((x, y), 0.7)
            pen.label(_fuse_words(marker, view), (x, y), theme.BAD, 11, rank=Rank.THREAT)


def _fuse_words(marker: Marker, view: View) -> str:
    if marker.fuse is None:
        return tr("live")
    return tr("this turn") if marker.fuse.turn <= view.turn else tr("turn {turn}", turn=marker.fuse.turn)


def _draw_progress(pen: Pen, view: View, job: TaskProgress, at: Point) -> None:
    task, (x, y) = view.map.tasks[job.task], at
    if job.failed or job.done_by is not None:
        pen.stamp(sprite("icons/failed" if job.failed else "icons/done", pen.size // 2 + 1), (x + 0.35, y - 0.35))
        return
    rows = [(side, done) for side, done in enumerate(job.progress) if done] or [(0, 0)]
    gap = min(0.24, 1.6 / task.successes)
    for row, (side, done) in enumerate(rows):
        for step in range(task.successes):
            pip = x + (step - (task.successes - 1) / 2) * gap, y - 0.56 - row * 0.24
            pen.dot(pip, 0.115, theme.INK)
            if step < done:
                px, py = pen.pixel(pip)
                pen.paint(theme.side_mark, side, (px, py), max(1, round(pen.size * 0.08)))
            else:
                pen.ring(pip, 0.08, theme.MUTED, 1)
    if task.deadline and pen.size >= _MIN_FOR_WORDS:
        pen.label(tr("turn {turn}", turn=task.deadline), at, theme.BAD, 11)
