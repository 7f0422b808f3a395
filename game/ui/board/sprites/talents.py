"""Draws talents: their icons, the marks of wind-ups and lanes, shields, and who is exposed."""

from collections.abc import Sequence

from pygame import Surface

from game.language import tr
from game.model.snapshots import Figure, Unit
from game.model.talents import Boss, Exposed, Shielding
from game.model.view import View
from game.tactics.combat.shields import shield_is_up
from game.tactics.talents.marks import KnownMark
from game.ui import theme
from game.ui.board.animation_state import Pose
from game.ui.board.art import blit_centred, sheet, sprite, tinted
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.theme import Colour
from game.words.log.talents import mark_label

DANGER: Colour = (255, 92, 214)
SHIELD: Colour = (150, 240, 255)


def icon_drawing(icon: str) -> str:
    """A mod's talent may name an icon that is not drawn, and then has a star."""
    return f"talents/{icon if icon in sheet('talents') else 'talent'}"


def talent_icon(icon: str, pixels: int, colour: Colour = theme.GOLD) -> Surface:
    """Of a talent; or the badge of a kind of specialist."""
    if f"{icon}-badge" in sheet("roles"):
        return sprite(f"roles/{icon}-badge", pixels)
    return sprite(icon_drawing(icon), round(pixels / 0.8), (("tint", colour),), span=0.8)


def mark_colour(view: View, side: int) -> Colour:
    """The viewer's own team marks in its colour. Every other mark has the one colour of danger."""
    return theme.side_colour(side) if view.side is not None and not view.hostile(view.side, side) else DANGER


def draw_marked_ground(pen: Pen, view: View, marks: Sequence[KnownMark]) -> None:
    """A wind-up is striped, more boldly in the turn that it lands. A lane is studded with crosses."""
    for mark, talent, user, target in marks:
        colour, due = mark_colour(view, mark.side), mark.turn <= view.turn
        aim = target.square if target and talent.follows else mark.square
        if not talent.follows:
            lane = talent.timing == "lane"
            pattern = sprite("talents/studs" if lane else "talents/stripes", pen.size, (("tint", colour),))
            pen.fill(mark.squares, colour if lane else theme.INK, 0.18 if lane else 0.35)
            for at in filter(pen.shows, map(middle, mark.squares)):
                pen.stamp(pattern, at, 0.6 if lane else 0.6 if due else 0.35)
            pen.outline(mark.squares, theme.INK, 5)
            pen.outline(mark.squares, colour, 3)
        if user and user.square != aim and talent.shape == "circle":
            ends = middle(user.square), middle(aim)
            pen.line(ends, theme.INK, 4)
            pen.line(ends, colour, 2, dashed=not talent.follows)


def draw_talent_signs(pen: Pen, view: View, marks: Sequence[KnownMark], shown: Sequence[tuple[Figure, Pose]]) -> None:
    """What goes above the figures."""
    places = {figure.id: pose.at for figure, pose in shown}
    for figure, pose in shown:
        if isinstance(figure, Unit) and figure.extras.parts:
            _draw_states(pen, view, figure, pose)
    for mark, talent, user, target in marks:
        colour, at = mark_colour(view, mark.side), middle(mark.square)
        if target and talent.follows:
            at = places.get(target.id, middle(target.square))
            pen.stamp(tinted("talents/sights", 1.9 * pen.size, colour), at)
        if user and user.id in places:
            _draw_badge(pen, talent.icon, places[user.id], colour)
        pen.label(mark_label(talent, mark.turn - view.turn), at, colour, 12, rank=Rank.THREAT, merges=True)


def _draw_states(pen: Pen, view: View, unit: Unit, pose: Pose) -> None:
    if (shield := unit.get(Shielding)) and shield_is_up(view, unit):
        if view.catalogue.talents[shield.talent].escort:
            pen.ring(pose.at, 0.78, theme.INK, 5)
            pen.ring(pose.at, 0.75, SHIELD, 2.5)
        else:
            pen.stamp(tinted("talents/guard", 2.1 * pen.size, SHIELD, pose.degrees), pose.at)
    if unit.get(Exposed):
        pen.label(tr("exposed"), pose.at, theme.GOLD, 11, merges=True)
    if (boss := unit.get(Boss)) and boss.phase == 2:
        pen.label(tr("phase {phase}", phase=boss.phase), pose.at, DANGER, 11)


def _draw_badge(pen: Pen, icon: str, at: theme.Point, colour: Colour) -> None:
    """On the maker of a mark, who is the one to stop."""
    corner, radius = (at[0] - 0.5, at[1] + 0.3), max(0.28, 8 * pen.scale / pen.size)
    pen.dot(corner, radius * 1.15, theme.INK)
    pen.dot(corner, radius, colour)
    x, y = pen.pixel(corner)
    picture = talent_icon(icon, max(2, round(1.5 * radius * pen.size)), theme.INK)
    pen.labels.keep_clear(pen.paint(blit_centred, picture, (x, y)))
