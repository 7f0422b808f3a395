"""The emitter: spawns visual effects and queues sounds."""

import math
from collections.abc import Sequence
from random import Random

from game.grid.geometry import Square
from game.ui.board.animation import effects
from game.ui.board.animation.effects import DrawEffect
from game.ui.board.animation.timing import HARM_COLOURS, SECONDS
from game.ui.board.animation_state import AnimationState, Gesture, GestureKind, VisualEffect
from game.ui.board.art import WHITE
from game.ui.board.camera import middle
from game.ui.board.sprites.markers import SMOKE
from game.ui.theme import Colour, Point, mix

DUST = (176, 166, 146)
SPARK = HARM_COLOURS["bullet"]
_SOOT = (52, 48, 48)
_MAX_BILLOWS = 24
_WORD_SECONDS = 1.1
_BLAST_SOUNDS = {"smoke": "hiss", "gas": "hiss", "sonic": "wave", "electric": "arc", "web": "snare"}


class Emitter:
    def __init__(self, stage: AnimationState) -> None:
        self.stage = stage
        self.random = Random(0)
        self.calm = False
        """Reduced motion: nothing flashes, scatters or floats."""
        self.sounds: list[str] = []
        """Waiting to be played."""
        self._said: list[tuple[str, Point, int, VisualEffect]] = []

    def show(self, drawing: DrawEffect, seconds: float, delay: float = 0) -> None:
        """Spawns an effect that carries information, and so plays even with reduced motion."""
        self.stage.effects.append(VisualEffect(drawing, seconds, delay))

    def decorate(self, drawing: DrawEffect, seconds: float, delay: float = 0) -> None:
        """Spawns a cosmetic effect, which reduced motion leaves out."""
        if not self.calm:
            self.show(drawing, seconds, delay)

    def gesture(self, unit: int | None, kind: GestureKind, degrees: float = 0, moment: float = 0) -> None:
        """Moves a unit's body, in place of any gesture that it was making. Reduced motion leaves it out."""
        if unit is not None and not self.calm:
            stage, seconds = self.stage, moment + SECONDS[f"{kind}_gesture"]
            stage.effects = [old for old in stage.effects if not (isinstance(old, Gesture) and old.unit == unit)]
            stage.effects.append(
                Gesture(lambda *_: None, seconds, unit=unit, kind=kind, degrees=degrees, moment=moment)
            )

    def float_text(self, text: str, at: Point, colour: Colour, size: int = 13, delay: float = 0) -> None:
        """Floats words over a point, above any that are still there. Only numbers are repeated."""
        self._said = [said for said in self._said if any(said[3] is effect for effect in self.stage.effects)]
        if not any(map(str.isdigit, text)) and any(said[:2] == (text, at) for said in self._said):
            return
        taken = {row for _, place, row, _ in self._said if math.dist(place, at) < 2}
        row = next(row for row in range(len(taken) + 1) if row not in taken)
        self.show(effects.floating_text(text, at, colour, size, row, 0 if self.calm else 0.3), _WORD_SECONDS, delay)
        self._said.append((text, at, row, self.stage.effects[-1]))

    def impact(self, at: Point, colour: Colour, delay: float = 0, span: float = 1) -> None:
        self.decorate(effects.flash("flash", at, span, colour, self.random.randrange(0, 60, 15)), 0.16, delay)
        self.decorate(effects.debris(at, 0.8 * span, colour, 6, self.random), 0.3, delay)

    def dust_burst(self, at: Point, colour: Colour, reach: float = 1.3) -> None:
        self.decorate(effects.flash("puff", at, 1.6 * reach, DUST, 270, 0.3), 0.8)
        self.decorate(effects.debris(at, reach, colour, 14, self.random), 0.6)

    def blast(self, kind: str, centre: Point | None, squares: Sequence[Square], fringe: Sequence[Square] = ()) -> None:
        colour = SMOKE if kind == "smoke" else HARM_COLOURS.get(kind, HARM_COLOURS["other"])
        self.sounds.append(_BLAST_SOUNDS.get(kind, kind))
        self.show(effects.area_flash(squares, colour, 0.4), 0.8)
        self.show(effects.area_flash(fringe, colour, 0.25), 0.8)
        if kind in ("blast", "fire", "smoke", "gas"):
            self._billow(kind, colour, centre, squares)
        if centre is None:
            return
        reach = 0.7 + max((math.dist(centre, middle(square)) for square in squares), default=1)
        if kind in ("electric", "web"):
            self.decorate(effects.strands(centre, reach, colour, self.random), 0.6)
        if kind in ("sonic", "electric", "blast"):
            wave = effects.shockwave(centre, reach + 0.4, WHITE if kind == "blast" else colour)
            for ring in range(3 if kind == "sonic" else 1):
                self.decorate(wave, 0.4, ring * 0.1)
        if kind == "blast":
            self.decorate(effects.flash("fireball", centre, min(6, reach * 2), colour), 0.35)
            self.decorate(effects.debris(centre, reach + 1, _SOOT, 16, self.random), 0.7)
            self.decorate(effects.debris(centre, reach + 1.5, SPARK, 10, self.random), 0.45)

    def _billow(self, kind: str, colour: Colour, centre: Point | None, squares: Sequence[Square]) -> None:
        random, hot = self.random, kind in ("blast", "fire")
        span = 1.6 if len(squares) <= _MAX_BILLOWS else 2.4
        chosen = random.sample(squares, min(len(squares), _MAX_BILLOWS))
        inward = (effects.lerp(middle(square), centre or middle(square), random.uniform(0, 0.4)) for square in chosen)
        spots = [effects.towards(spot, random.uniform(0, 360), 0.25) for spot in inward]
        for spot in spots:
            shade = _SOOT if hot else mix(colour, _SOOT, random.choice((0, 0.12, 0.24)))
            size, degrees = span * random.uniform(1, 1.5), random.uniform(230, 310)
            puff = effects.flash("glow" if hot else "puff", spot, size, shade, degrees, 0.6)
            seconds, delay = random.uniform(0.7, 1.1), random.uniform(0.1, 0.22)
            self.decorate(puff, seconds, delay if hot else 0)
        for spot in spots if hot else ():
            size, degrees = span * random.uniform(0.8, 1.4), random.randrange(0, 360, 90)
            ball = effects.flash("fireball", spot, size, colour, degrees, 0.25)
            self.decorate(ball, random.uniform(0.3, 0.45), random.uniform(0, 0.12))
