"""The map of the moon: how far each scheme has spread, where the company has fought, and where it could go."""

from collections.abc import Callable
from functools import lru_cache, partial
from io import BytesIO
from string import Template

import pygame
from pygame import Rect, Surface, Vector2

from game.campaign.state import Campaign
from game.content.campaign.fields import Site
from game.content.io.paths import ASSETS
from game.language import tr
from game.ui import theme
from game.ui.campaign.widgets import faction_colour
from game.ui.campaign.words.labels import contract_title, faction_name
from game.ui.widgets.canvas import SMALL, Canvas

_REACH, _REACH_A_MOVE = 9, 3.4
"""A scheme's radius on the map, in percent of its width."""
_PIN, _CHOSEN_PIN, _DASH, _MOST_TAG = 24, 32, 9, 180


def draw_moon(canvas: Canvas, room: Rect, campaign: Campaign, chosen: int, choose: Callable[[int], object]) -> None:
    company = campaign.company
    disc = Rect(0, 0, *[min(room.size)] * 2).move_to(center=room.center)
    place = canvas.pixels(disc)
    canvas.surface.blit(_render(_territories(campaign), place.width), place)

    def point(site: Site) -> Vector2:
        return Vector2(disc.topleft) + Vector2(site) * disc.width / 100

    def square(site: Site, size: int) -> Rect:
        return Rect(0, 0, size, size).move_to(center=point(site))

    for debrief in company.history:
        canvas.box(dot := square(debrief.contract.at, 9), theme.GOOD if debrief.won else theme.BAD, theme.INK, 5)
        canvas.tip(dot, contract_title(campaign, debrief.contract))
    pins = _spread([point(offer.at) for offer in company.offers], Vector2(disc.center))
    if pins:
        _draw_course(canvas, point(company.at), pins[chosen])
    _label_bases(canvas, campaign, point, [*pins, point(company.at)])
    _draw_ship(canvas, point(company.at))
    canvas.tip(square(company.at, 20), tr("Your ship"))
    for index in sorted(range(len(company.offers)), key=lambda index: index == chosen):
        offer = company.offers[index]
        pin = Rect(0, 0, *[_CHOSEN_PIN if index == chosen else _PIN] * 2).move_to(center=pins[index])
        tip = f"{contract_title(campaign, offer)}\n{faction_name(campaign, offer.faction)}"
        canvas.region(pin, str(index + 1), partial(choose, index), tip, f"pin {index}").focusable = False
        if index == chosen:
            canvas.box(pin.inflate(6, 6), theme.TEXT, radius=pin.width)
        canvas.box(pin, faction_colour(campaign, offer.faction), theme.INK, pin.width)
        canvas.text(str(index + 1), pin.center, SMALL + 2, theme.INK, bold=True, anchor="center")


def _spread(points: list[Vector2], centre: Vector2) -> list[Vector2]:
    """A pin that would cover an earlier one moves on across the moon until it is clear."""
    placed: list[Vector2] = []
    for point in points:
        way = Vector2(1, 0).rotate((centre - point).as_polar()[1])
        while any(point.distance_to(other) < _CHOSEN_PIN for other in placed):
            point = point + way
        placed.append(point)
    return placed


def _label_bases(canvas: Canvas, campaign: Campaign, point: Callable[[Site], Vector2], marks: list[Vector2]) -> None:
    """Each name goes as near to its base as the `marks` and the other names allow."""
    taken = [Rect(0, 0, _CHOSEN_PIN + 6, _CHOSEN_PIN + 6).move_to(center=mark) for mark in marks]
    for name, faction in campaign.tables.factions.items():
        if faction.moves and not campaign.company.factions[name].broken:
            title = faction_name(campaign, name)
            width = min(_MOST_TAG, canvas.width_of(title, SMALL, True)) + 12
            tag = Rect(0, 0, width, 20).move_to(center=point(faction.at))
            places = (tag.move(0, way * step * 10) for step in range(7) for way in (1, -1))
            if place := next((place for place in places if place.collidelist(taken) < 0), None):
                taken.append(place)
                canvas.box(place, theme.INK, radius=6)
                colour = faction_colour(campaign, name)
                canvas.text(title, place.center, SMALL, colour, bold=True, anchor="center", width=_MOST_TAG)


def _draw_course(canvas: Canvas, start: Vector2, end: Vector2) -> None:
    dashes = int(start.distance_to(end) // _DASH)
    for step in range(1, dashes):
        canvas.box(Rect(0, 0, 4, 4).move_to(center=start.lerp(end, step / dashes)), theme.TEXT, radius=2)


def _draw_ship(canvas: Canvas, at: Vector2) -> None:
    outline = [canvas.pixel((at.x + x, at.y + y)) for x, y in ((0, -12), (10, 10), (0, 5), (-10, 10))]
    pygame.draw.polygon(canvas.surface, theme.ACCENT, outline)
    pygame.draw.aalines(canvas.surface, theme.INK, True, outline)


def _territories(campaign: Campaign) -> str:
    """One ring round each faction's base for each move that it has made."""
    shapes = []
    for name, faction in campaign.tables.factions.items():
        state, (x, y) = campaign.company.factions[name], faction.at
        paint = "#{:02x}{:02x}{:02x}".format(*faction_colour(campaign, name))
        for ring in range(len(state.moves) + 1) if faction.moves and not state.broken else ():
            look = f'fill="{paint}" fill-opacity="{0.12 if ring else 0.36}" stroke="{paint}" stroke-width="0.22"'
            shapes.append(f'<circle cx="{x}" cy="{y}" r="{_REACH + ring * _REACH_A_MOVE}" {look}/>')
    return "".join(shapes)


@lru_cache(maxsize=2)
def _render(territories: str, size: int) -> Surface:
    svg = Template((ASSETS / "art" / "moon.svg").read_text(encoding="utf-8"))
    space = "#{:02x}{:02x}{:02x}".format(*theme.BACKDROP)
    return pygame.image.load_sized_svg(
        BytesIO(svg.substitute(territories=territories, space=space).encode()), (size, size)
    )
