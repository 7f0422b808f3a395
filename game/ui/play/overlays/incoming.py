"""Draws the known attacks on the side's figures: a beam from each attacker, and the expected harm on each target."""

from collections.abc import Container, Mapping

from game.grid.geometry import Square
from game.language import tr
from game.model.orders import Cover, Fire, Strike, Watch
from game.model.snapshots import Figure, Unit
from game.model.stunts import Tackle
from game.model.view import View
from game.tactics.preview.incoming import Incoming
from game.ui import theme
from game.ui.board.art import sprite
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen, arc_point
from game.ui.board.sprites.beams import ATTACK, Beam
from game.ui.board.sprites.figures import draw_figure_gauge
from game.ui.board.sprites.labels import short_name
from game.ui.play.overlays.outlook import Outlook
from game.ui.play.tools.base import DrawContext, figure_centre
from game.words.figures import figure_name
from game.words.threats import attackers_text, drop_text, harm_text

_QUIET, _LOUD = 5, 8
_MOST_NAMED, _NOTE_SIZE, _NOTE_WIDTH, _NOTE_LINES = 4, 11, 116, 2
_WORTH_TELLING = 0.1
"""The least chance of a fall that a figure's tag gives, unless the figure is selected or pointed at."""


def attack_beams(view: View, outlook: Outlook, focus: Container[int]) -> list[Beam]:
    """A beam is thin unless one of its ends is in `focus`. The thin ones come first."""
    field, beams = outlook.field, []
    for id, incoming in outlook.incoming.items():
        size = field.size_of(target) if (target := field.figure(id)) else 1
        for attack in incoming.attacks:
            declared = view.declared.get(attack.attacker)
            if declared and isinstance(declared.order.action, Fire | Watch | Cover | Strike | Tackle):
                width = _LOUD if id in focus or attack.attacker in focus else _QUIET
                start = figure_centre(field, field.units[attack.attacker])
                beams.append(Beam(width, attack.unseen, start, middle(attack.square, size), size))
    return sorted(beams)


def draw_foiled(on: DrawContext, action: Fire | Strike, in_focus: bool) -> None:
    """An attack that will not be made, with the orders as they are. Only in focus does it show its target."""
    shot = isinstance(action, Fire)
    if in_focus and (target := on.target(action.targets[0] if isinstance(action, Fire) else action.target)):
        on.pen.arrow([on.end(), target], theme.MUTED, 1.5, dashed=True, short=0.55)
    on.pen.label(tr("no shot") if shot else tr("out of reach"), on.end(), theme.GOOD, 11, style="hollow")


def draw_lob(on: DrawContext, square: Square) -> None:
    """A charge on its way to the side, as bold as a beam."""
    pen, start, end = on.pen, on.end(), middle(square)
    pen.arc(start, end, theme.INK, _QUIET + 1, dashed=False)
    pen.arc(start, end, ATTACK, _QUIET - 1, dashed=False)
    pen.label(tr("blast"), arc_point(start, end, 0.5), theme.BAD, 11, rank=Rank.ODDS)


def draw_target_rings(pen: Pen, outlook: Outlook) -> None:
    """Below the figures, or in a melee they would cover the attackers."""
    field = outlook.field
    for figure in filter(None, map(field.figure, outlook.incoming)):
        pen.stamp(sprite("orders/attacked", pen.size * field.size_of(figure), span=1.5), figure_centre(field, figure))


def draw_harm(pen: Pen, outlook: Outlook, focus: Container[int], badges: Mapping[int, theme.Point]) -> None:
    """Where each figure will stand; or if that is off screen, at its place in `badges`."""
    field, incoming = outlook.field, outlook.incoming
    for id, attacks in incoming.items():
        if figure := field.figure(id):
            _draw_target(pen, field, figure, attacks, id in focus, badges.get(id))
    for id in outlook.drafted.keys() - incoming.keys():
        if figure := field.figure(id):
            at = figure_centre(field, figure)
            pen.label(tr("no known attack"), at, theme.GOOD, 11, rank=Rank.THREAT, style="hollow")


def _draw_target(
    pen: Pen, field: View, figure: Figure, incoming: Incoming, in_focus: bool, badge: theme.Point | None
) -> None:
    at = figure_centre(field, figure)
    if not (isinstance(figure, Unit) and figure.aboard):
        draw_figure_gauge(pen, field, figure, at, incoming.mean)
    if badge and not pen.camera.viewport.collidepoint(pen.pixel(at)):
        at = badge
    told = incoming.drop >= (0.005 if in_focus else _WORTH_TELLING) or all(each.unseen for each in incoming.attacks)
    notes = *_attacker_lines(field, incoming), *[drop_text(incoming)] * told
    words = tr("{name} {harm}", name=short_name(figure_name(field, figure.id)), harm=harm_text(incoming))
    pen.label(words, at, theme.BAD, 13, rank=Rank.THREAT, style="solid", notes=notes)


def _attacker_lines(field: View, incoming: Incoming) -> tuple[str, ...]:
    """As many names as fit."""
    for most in range(min(_MOST_NAMED, len(incoming.attacks)), 0, -1):
        lines = theme.wrap(attackers_text(field, incoming, most), _NOTE_SIZE, _NOTE_WIDTH, True)
        if len(lines) <= _NOTE_LINES:
            break
    return lines[:_NOTE_LINES]
