"""GIF export of a match. It needs no display."""

import math
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame
from PIL import Image
from pygame import Rect, Surface

from game.content.io.files import write_atomically
from game.match import Match
from game.model.events import Report
from game.ui import theme
from game.ui.board.animation.events import camera_targets
from game.ui.board.camera import Camera
from game.ui.hud.panels import draw_top_bar
from game.ui.settings import Settings
from game.ui.spectator.captions import draw_caption, draw_outcome
from game.ui.spectator.viewer import LiveViewer, first_turn
from game.ui.theme import Point
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import Controls

SIZE = (800, 500)
"""A map too wide to fill it gives a lower picture."""
MAX_GIF_BYTES = 2_000_000
_BAR = 36
_FRAME = 0.08
_MAX_FRAMES = 450
_LAST_FRAME = 2.5
_CLOSEST = 40
_OUTLIERS = 3
_PALETTE_FRAMES = 12
_SILENT = Settings(volume=0)


class _GifViewer(LiveViewer):
    """A viewer with a fixed camera and still air, since whatever changes every pixel swells the file."""

    reading_speed = 1

    def __init__(self, match: Match, speed: float) -> None:
        super().__init__(match, 0)
        self.animator.seek(first_turn(match.battle.journal))
        self.animator.speed, self.animator.following = speed, False
        self.board.weather.particles = ()
        self.camera.resize(Rect(0, _BAR, SIZE[0], SIZE[1] - _BAR))

    def frames(self) -> Iterator[None]:
        while not self.finished or self.animator.busy:
            self.update(_FRAME, _SILENT)
            yield


def _action_points(match: Match) -> list[Point]:
    battle, places = match.battle, []
    view = battle.blank_view(None)
    for entry in battle.journal:
        if isinstance(entry.event, Report):
            places += camera_targets(entry.event, view)
        view.fold([entry])
    return places


def _frame_fight(camera: Camera, places: list[Point], outliers: int) -> None:
    """`outliers` is the percentage of the places, at each side, that may be left out."""
    if not places:
        return
    (left, top), (right, bottom) = np.percentile(places, (outliers, 100 - outliers), axis=0).tolist()
    width, height = camera.viewport.size
    filling = max(math.ceil(width / camera.width), math.ceil(height / camera.height))
    camera.set_size(min(int(width / (right - left + 4)), int(height / (bottom - top + 4)), max(_CLOSEST, filling)))
    camera.resize(Rect(camera.viewport.topleft, (width, min(height, camera.height * camera.size))))
    camera.jump_to(((left + right) / 2, (top + bottom) / 2))


def _picture(viewer: _GifViewer) -> Image.Image:
    surface = Surface(viewer.camera.viewport.bottomright)
    surface.fill(theme.BACKDROP)
    canvas, area = Canvas(surface, 1, Controls()), viewer.camera.viewport
    viewer.board.draw(surface, viewer.view, viewer.animator.stage, scale=0.9)
    draw_top_bar(canvas, Rect(0, 0, SIZE[0], _BAR), viewer.view, viewer.view.map.title)
    draw_outcome(canvas, area, viewer.view)
    if viewer.caption:
        draw_caption(canvas, area.inflate(0, 16), viewer.caption, SMALL + 1)
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _pictures(match: Match, speed: float, places: list[Point], every: int = 1) -> Iterator[Image.Image]:
    viewer = _GifViewer(match, speed)
    _frame_fight(viewer.camera, places, 0 if match.cues else _OUTLIERS)
    for count, _ in enumerate(viewer.frames()):
        if count % every == 0:
            yield _picture(viewer)
    yield _picture(viewer)


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One palette for all frames, so that what stands still keeps its colours. Its last entry is left unused."""
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, SIZE[1] * index))
    return sheet.quantize(255, Image.Quantize.FASTOCTREE)


def _encoded(match: Match, speed: float, places: list[Point], frames: int) -> bytes:
    palette = _palette(list(_pictures(match, speed, places, max(1, frames // _PALETTE_FRAMES))))
    pictures = [
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in _pictures(match, speed, places)
    ]
    lengths = [round(1000 * seconds) for seconds in [_FRAME] * (len(pictures) - 1) + [_LAST_FRAME]]
    data = BytesIO()
    pictures[0].save(data, "GIF", save_all=True, append_images=pictures[1:], duration=lengths, loop=0, optimize=True)
    return data.getvalue()


def write_gif(match: Match, path: Path) -> None:
    """Plays a match of bots to its end, and shows it as fast as keeps the file small. Raises OSError."""
    while match.busy:
        match.advance()
    if not match.over:
        raise ValueError("only a match between bots can be filmed")
    places = _action_points(match)
    frames = sum(1 for _ in _GifViewer(match, 1).frames())
    speed = max(1, frames / _MAX_FRAMES)
    for _ in range(3):
        data = _encoded(match, speed, places, round(frames / speed))
        if len(data) <= MAX_GIF_BYTES:
            break
        speed *= 1.3 * len(data) / MAX_GIF_BYTES
    write_atomically(Path(path), data)
