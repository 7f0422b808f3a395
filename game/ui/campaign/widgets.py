"""Widgets that the campaign's screens share: portraits, meters, figures and the roster list."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.campaign import people
from game.campaign.forces import THREATS
from game.campaign.state import Campaign, Person
from game.content.schema.catalogue import Catalogue
from game.ui import theme
from game.ui.board.sprites.portraits import face
from game.ui.campaign.config import CAMPAIGN_CONFIG
from game.ui.campaign.session import Session
from game.ui.campaign.text import role_text, wounds_text
from game.ui.menus.thumbnails import draw_trooper
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.controls import Callback, Control
from game.ui.widgets.layout import columns
from game.ui.widgets.lists import ListItem, list_box

_EMPTY_PIP = theme.mix(theme.LINE, theme.FAINT, 0.4)
_THREAT_COLOURS = tuple(map(theme.colour_of, CAMPAIGN_CONFIG.threat_colours))


@lru_cache(maxsize=64)
def _grey_face(look: str, name: str, size: int, side: int) -> Surface:
    return pygame.transform.grayscale(face(look, name, size, side))


def draw_face(
    canvas: Canvas, rect: Rect, catalogue: Catalogue, species: str, name: str, grey: bool = False, side: int = 0
) -> None:
    look, size = catalogue.species[species].look, max(2, canvas.px(min(rect.size)))
    picture = _grey_face(look, name, size, side) if grey else face(look, name, size, side)
    canvas.surface.blit(picture, picture.get_rect(center=canvas.pixels(rect).center))


def draw_person(canvas: Canvas, rect: Rect, campaign: Campaign, person: Person) -> None:
    """The portrait, with a mark if there is a level to spend."""
    draw_trooper(canvas, rect, person.trooper, campaign.catalogue)
    if people.growth_choices(campaign, person):
        badge = Rect(0, 0, 13, 13).move_to(topright=(rect.right + 2, rect.top - 1))
        canvas.box(badge, theme.GOLD, theme.INK, 7)
        corners = [canvas.pixel((badge.left + x, badge.top + y)) for x, y in ((3, 8.5), (6.5, 3), (10, 8.5))]
        pygame.draw.polygon(canvas.surface, theme.INK, corners)


def draw_line_up(
    canvas: Canvas, room: Rect, campaign: Campaign, living: Sequence[Person], dead: Sequence[Person]
) -> None:
    everyone = [*((person, False) for person in living), *((person, True) for person in dead)]
    step = min(room.height + 6, (room.width - room.height) / max(1, len(everyone) - 1))
    for index, (person, grey) in enumerate(everyone):
        place = Rect(room.left + index * step, room.top, room.height, room.height)
        draw_face(canvas, place, campaign.catalogue, person.trooper.species, person.name, grey)
        canvas.tip(place, person.name)


def threat_colour(step: int) -> theme.Colour:
    return _THREAT_COLOURS[step - 1]


def draw_pips(canvas: Canvas, rect: Rect, filled: int, count: int, colour: theme.Colour, radius: int = 2) -> None:
    for index, pip in enumerate(columns(rect, *[1] * count, gap=3)):
        pip.width = (rect.width - 3 * (count - 1)) // count
        canvas.box(pip, colour if index < filled else _EMPTY_PIP, radius=radius)


def draw_threat(canvas: Canvas, rect: Rect, step: int, size: int = SMALL) -> None:
    """Its name at the left, and a meter in the rest."""
    colour, width = threat_colour(step), max(canvas.width_of(name, size, True) for name in THREATS)
    canvas.text(THREATS[step - 1], rect.midleft, size, colour, bold=True, anchor="midleft")
    meter = Rect(0, 0, rect.width - width - 8, size // 2 + 1).move_to(midright=rect.midright)
    draw_pips(canvas, meter, step, len(THREATS), colour)


def draw_figures(canvas: Canvas, row: Rect, figures: Mapping[str, tuple[str, str]]) -> None:
    """A row of tiles. By label: the figure and its tooltip."""
    shares = [max(canvas.width_of(words, BODY, True), 8 * len(label)) + 16 for label, (words, _) in figures.items()]
    for (label, (words, tip)), tile in zip(figures.items(), columns(row, *shares, gap=6), strict=True):
        canvas.box(tile, theme.RAISED, radius=6)
        canvas.text(label.upper(), (tile.centerx, tile.centery - 2), 11, theme.MUTED, bold=True, anchor="midbottom")
        canvas.text(words, (tile.centerx, tile.centery - 3), BODY, bold=True, anchor="midtop", width=tile.width - 4)
        canvas.tip(tile, tip)


def draw_heading(canvas: Canvas, row: Rect, words: str, colour: theme.Colour = theme.TEXT, size: int = HEADING) -> None:
    canvas.text(words, row.midleft, size, colour, bold=True, anchor="midleft", width=row.width)


def draw_note(canvas: Canvas, row: Rect, words: str, colour: theme.Colour = theme.MUTED) -> None:
    canvas.text(words, row.midleft, SMALL, colour, anchor="midleft", width=row.width)


def card(
    canvas: Canvas, rect: Rect, label: str, press: Callback | None, selected: bool, tip: str = "", name: str = ""
) -> Control:
    """A button whose face the caller draws."""
    control = canvas.region(rect, label, press, tip, name)
    fill = theme.HOVER if press and canvas.hovered(control) else theme.RAISED if selected else theme.PANEL
    canvas.box(rect, fill, theme.ACCENT if selected else theme.LINE)
    canvas.focus_ring(control)
    return control


def roster_list(canvas: Canvas, room: Rect, session: Session) -> None:
    campaign, roster = session.campaign, session.company.roster
    rows = [ListItem(p.name, role_text(campaign, p), wounds_text(campaign, p.wounds)) for p in roster]

    def emblem(index: int, place: Rect) -> None:
        draw_person(canvas, place, campaign, roster[index])

    chosen = roster.index(session.person)
    list_box(canvas, room, "roster", rows, chosen, lambda index: session.select(roster[index]), emblem=emblem)


def paragraphs(lines: Iterable[str]) -> str:
    return "\n\n".join(filter(None, lines))
