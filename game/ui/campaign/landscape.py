"""The landscape behind the story, coloured for the act or the ending."""

from functools import lru_cache
from io import BytesIO
from string import Template

import pygame
from pygame import Rect, Surface

from game.campaign.state import Company
from game.content.io.paths import ASSETS
from game.ui.campaign.config import CAMPAIGN_CONFIG
from game.ui.widgets.canvas import Canvas

_ASPECT = 16 / 9
_CROP = 0.81
"""The share of what is cropped that comes off the left and the top."""


def draw_landscape(canvas: Canvas, rect: Rect, company: Company | None = None) -> None:
    palette = CAMPAIGN_CONFIG.acts[company.act % len(CAMPAIGN_CONFIG.acts) if company else 0]
    if company and company.ending:
        palette = CAMPAIGN_CONFIG.endings[company.ending]
    place = canvas.pixels(rect)
    canvas.surface.blit(_render(tuple(palette.items()), place.size), place)


@lru_cache(maxsize=3)
def _render(palette: tuple[tuple[str, str], ...], size: tuple[int, int]) -> Surface:
    svg = Template((ASSETS / "art" / "landscape.svg").read_text(encoding="utf-8")).substitute(dict(palette))
    width = max(size[0], round(size[1] * _ASPECT)) + 2
    whole = pygame.image.load_sized_svg(BytesIO(svg.encode()), (width, width))
    cropped = Surface(size)
    cropped.blit(whole, ((size[0] - whole.width) * _CROP, (size[1] - whole.height) * _CROP))
    return cropped
