"""Barks: brief lines that units say at telling moments. Only a unit in the view speaks, and only of what is in it."""

import math
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from game.content.io.paths import asset_tables
from game.language import proper, tr
from game.model import events
from game.model.events import Event
from game.model.snapshots import Unit
from game.model.view import View
from game.ui import theme
from game.ui.board.animation_state import AnimationState, VisualEffect, pose_of
from game.ui.board.pen import Pen
from game.ui.board.sprites.figures import health_share
from game.ui.board.sprites.portraits import unit_face

_URGENT = ("friend-down", "alone", "victory")
"""These cut another line short."""
_NOTICES = ("reload", "malfunction", "aid", "task-done")
_BADLY_HURT = 0.4
_PAPER = (244, 241, 232)


class Bark(NamedTuple):
    moment: str
    speaker: Unit
    about: str = ""


@cache
def bark_table() -> dict[str, Any]:
    return asset_tables("art/barks.toml")


def _awake(view: View, side: int | None, but: int | None = None) -> list[Unit]:
    return [unit for unit in view.units.values() if unit.side == side and unit.awake and unit.id != but]


def _nearest(units: list[Unit], other: Unit) -> Unit:
    return min(units, key=lambda unit: math.dist(unit.square, other.square))


def _said_by(view: View, moment: str, id: int | None) -> Bark | None:
    unit = None if id is None else view.units.get(id)
    return Bark(moment, unit) if unit and unit.awake else None


def _on_fall(view: View, fallen: Unit, attacker: int | None) -> Bark | None:
    """The viewer hears their own team's side of it. A spectator hears each side by turns."""
    ours = view.turn % 2 == 0 if view.side is None else not view.hostile(view.side, fallen.side)
    kill, friends = _said_by(view, "kill", attacker), _awake(view, fallen.side, fallen.id)
    if not ours and kill and view.hostile(kill.speaker.side, fallen.side):
        return kill
    if not friends or not (ours or view.side is None):
        return None
    standing = sum(unit.up for unit in view.units.values() if unit.side == fallen.side and unit.id != fallen.id)
    return Bark("alone" if standing == 1 else "friend-down", _nearest(friends, fallen), proper(fallen.sheet.name))


def bark_for(event: Event, view: View) -> Bark | None:
    """Who has something to say about an event that is not yet applied to the view."""
    match event:
        case events.Sighted(Unit() as enemy) if enemy.up and view.side is not None and not view.ghosts:
            first = view.hostile(view.side, enemy.side) and not (view.enemies or enemy.has("captive"))
            if first and (friends := _awake(view, view.side)):
                return Bark("contact", _nearest(friends, enemy))
        case events.Fell(id, attacker, _, fate) if fate != "escaped" and id in view.units and view.units[id].up:
            return _on_fall(view, view.units[id], attacker)
        case events.Harmed(target, dealt=dealt, taken=0) if dealt:
            return _said_by(view, "unharmed", target)
        case events.Changed(id, part) if part.kind == "health" and part.fate == "up" and id in view.units:
            left = (part.points + part.body) / max(1, part.full + part.full_body)
            if part.points > 0 and left < _BADLY_HURT <= health_share(view.units[id], view):
                return _said_by(view, "wounded", id)
        case events.Threw(attacker, item=item) if kind := view.catalogue.explosives.get(item):
            return _said_by(view, "throw", attacker) if kind.use == "grenade" else None
        case events.Rammed(attacker=attacker, hit=True):
            return _said_by(view, "ram", attacker)
        case events.Notice(name, subject) if name in _NOTICES:
            return _said_by(view, name, subject)
        case events.Ended(outcome) if winners := _awake(view, outcome.winner):
            return Bark("victory", winners[0])
    return None


def _clearest_corner(view: View, speaker: Unit) -> tuple[int, int]:
    """Which way across and down a bubble hides fewest units. Below is best, since numbers float above."""
    x, y = speaker.square

    def hidden(corner: tuple[int, int]) -> int:
        offsets = (((u.square[0] - x) * corner[0], (u.square[1] - y) * corner[1]) for u in view.units.values())
        return sum(0 <= across <= 5 and 1 <= down <= 2 for across, down in offsets)

    return min(((1, 1), (-1, 1), (1, -1), (-1, -1)), key=hidden)


class Barks:
    """Shows one line at a time, and each kind at most once a turn for a side."""

    def __init__(self, stage: AnimationState, view: Callable[[], View]) -> None:
        self._stage, self._view = stage, view
        self._random = Random(0)
        self._turns: dict[tuple[str, int], int] = {}
        self._effect: VisualEffect | None = None
        self._last = ""

    @property
    def line(self) -> str:
        """What is being said now."""
        return self._last if any(effect is self._effect for effect in self._stage.effects) else ""

    def react(self, event: Event) -> None:
        view = self._view()
        bark = bark_for(event, view)
        if bark is None or (self.line and bark.moment not in _URGENT):
            return
        voices, occasion = bark_table()["lines"], (bark.moment, bark.speaker.side)
        lines = voices.get(view.catalogue.species[bark.speaker.sheet.species].look, voices["usual"]).get(bark.moment)
        if not lines or self._turns.get(occasion) == view.turn:
            return
        self._turns[occasion] = view.turn
        self._stage.effects = [effect for effect in self._stage.effects if effect is not self._effect]
        self._last = tr(self._random.choice(lines), name=bark.about)
        delay = bark_table()["after_fall"] if isinstance(event, events.Fell) else 0
        draw = partial(self._draw, bark.speaker.id, _clearest_corner(view, bark.speaker))
        self._effect = VisualEffect(draw, bark_table()["seconds"], delay)
        self._stage.effects.append(self._effect)

    def _draw(self, id: int, corner: tuple[int, int], pen: Pen, _: float) -> None:
        """The bubble follows its speaker, and goes if that falls or is lost from sight."""
        view = self._view()
        speaker = view.units.get(id)
        if speaker is None or not speaker.up:
            return
        figure = view.vehicle_of(speaker) or speaker
        at = pen.pixel((self._stage.poses.get(figure.id) or pose_of(figure)).at)
        room, size, pad = pen.camera.viewport, int(13 * pen.scale), round(3 * pen.scale)
        if not room.collidepoint(at):
            return
        face = unit_face(speaker, view.catalogue, round(26 * pen.scale))
        words = theme.render_text(theme.fit(self._last, size, room.width // 2, True), size, theme.INK, True)
        box = Rect(0, 0, face.width + words.width + 6 * pad, face.height + 2 * pad)
        gap = pen.size * 0.6 * view.size_of(figure)
        across, way = corner
        if not room.top < at.y + way * (gap + 3 * pad + box.height) < room.bottom:
            way = -way
        box.center = (
            round(at.x + across * (box.width / 2 - 5 * pad)),
            round(at.y + way * (gap + 3 * pad + box.height / 2)),
        )
        box.clamp_ip(room)
        root = min(max(at.x, box.left + 5 * pad), box.right - 5 * pad), box.centery - way * (box.height // 2 - 2)
        theme.panel(pen.surface, box.inflate(2, 2), _PAPER, theme.INK, 2 * pad)
        tail = [(root[0] - 2 * pad, root[1]), (at.x, at.y + way * gap), (root[0] + 2 * pad, root[1])]
        pen.polygon([pygame.Vector2(point) for point in tail], _PAPER)
        pen.surface.blit(face, (box.left + pad, box.top + pad))
        pen.surface.blit(words, words.get_rect(midleft=(box.left + face.width + 3 * pad, box.centery)))
