"""GIF export of a presentation. It needs no display."""

from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path

import pygame
from PIL import Image
from pygame import Surface

from game.content.io.files import write_atomically
from game.match import Match
from game.records import Record
from game.ui import theme
from game.ui.spectator.presentation.picture import draw_presentation, place_board
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.viewer import LiveViewer, first_turn
from game.ui.system.settings import Settings
from game.ui.widgets.canvas import SMALLEST, Canvas
from game.ui.widgets.controls import Controls

SIZE = (800, 500)
MAX_GIF_BYTES = 2_000_000
_FRAME = 0.08
_MAX_FRAMES = 450
"""That differ from the one before."""
_MAX_CUTS = 4
"""Besides a script's and those between highlights."""
_PALETTE_FRAMES = 12
_TRIES = (_MAX_CUTS, 255), (1, 160), (0, 64), (0, 24)
"""Cuts and colours. One entry of a palette stays free, to mark what has not changed."""
_SILENT = Settings(volume=0, unit_lines=False)

_Start = Callable[[], Presenter]


class _Film:
    """A presentation with a steady camera and still air, since whatever changes every pixel swells the file."""

    def __init__(self, start: _Start, haste: float, cuts: int) -> None:
        self.presenter = presenter = start()
        presenter.steady, presenter.haste, presenter.cuts_allowed = True, haste, cuts
        presenter.cards = presenter.cards[:1]
        presenter.viewer.board.weather.particles = ()
        self._canvas = Canvas(Surface(SIZE), SIZE[0] / SMALLEST[0], Controls())
        self.lengths: list[int] = []
        """Of the frames so far, in milliseconds."""

    def frames(self) -> Iterator[None]:
        """Stops at each frame that differs from the last."""
        presenter, last = self.presenter, None
        while not presenter.finished:
            place_board(self._canvas, presenter)
            if presenter.redraw_key != last:
                self.lengths.append(0)
                yield
                last = presenter.redraw_key
            self.lengths[-1] += round(1000 * _FRAME)
            presenter.update(_FRAME, _SILENT)

    def picture(self) -> Image.Image:
        surface = self._canvas.surface
        while True:
            surface.fill(theme.BACKDROP)
            self._canvas.controls.begin()
            draw_presentation(self._canvas, self.presenter)
            if self.presenter.viewer.camera.sharp:
                return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))


def _samples(film: _Film, frames: int) -> Image.Image:
    """A few frames in one picture. All frames share its palette, so that what stands still keeps its colours."""
    every = max(1, frames // _PALETTE_FRAMES)
    samples = [film.picture() for count, _ in enumerate(film.frames()) if count % every == 0] + [film.picture()]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, SIZE[1] * index))
    return sheet


def _encoded(film: _Film, palette: Image.Image) -> bytes:
    first, *rest = (film.picture().quantize(palette=palette, dither=Image.Dither.NONE) for _ in film.frames())
    data = BytesIO()
    first.save(data, "GIF", save_all=True, append_images=rest, duration=film.lengths, loop=0, optimize=True)
    return data.getvalue()


def _write(start: _Start, path: Path) -> None:
    """Each try at a small enough file has faster action, fewer cuts and fewer colours."""
    frames = sum(1 for _ in _Film(start, 1, _MAX_CUTS).frames())
    haste = max(1, frames / _MAX_FRAMES)
    samples = _samples(_Film(start, haste, _MAX_CUTS), round(frames / haste))
    for cuts, colours in _TRIES:
        data = _encoded(_Film(start, haste, cuts), samples.quantize(colours, Image.Quantize.FASTOCTREE))
        if len(data) <= MAX_GIF_BYTES:
            break
        haste *= 1.3 * len(data) / MAX_GIF_BYTES
    write_atomically(Path(path), data)


def write_record_gif(record: Record, path: Path, highlights: bool = False) -> None:
    """Raises OSError."""
    _write(lambda: Presenter.of_record(record, highlights), path)


def write_gif(match: Match, path: Path, highlights: bool = False) -> None:
    """Plays a match of bots to its end, or to its script's last turn, and films it. Raises OSError."""
    while match.busy:
        match.advance()
    if not (match.over or match.stopped):
        raise ValueError("only a match between bots can be filmed")
    if highlights:
        write_record_gif(match.record(), path, highlights)
        return

    def start() -> Presenter:
        viewer = LiveViewer(match, 0)
        viewer.animator.seek(first_turn(match.battle.journal))
        return Presenter.of_match(viewer)

    _write(start, path)
