"""Sprites at any size, from the SVG sheets in assets/art.

A sheet's top-level groups are its drawings, named `sheet/id`. Each is centred on its own origin, with 100 units
to a square. `var(--name)` in a drawing is a colour that the caller supplies.
"""

import re
from collections import OrderedDict
from functools import cache, lru_cache
from io import BytesIO
from xml.etree import ElementTree

import pygame
from pygame import Rect, Surface

from game.content.io.paths import ASSETS
from game.ui.theme import INK, Colour, Point, mix, side_colour

Paints = tuple[tuple[str, Colour], ...]
WHITE: Colour = (255, 255, 255)
_MAX_PIXELS = 6_000_000
_VARIABLE = re.compile(r"var\(--([\w-]+)\)")


def hex_colour(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


@cache
def sheet(name: str) -> dict[str, str]:
    """Each drawing of a sheet, as SVG that stands alone."""
    root = ElementTree.parse(ASSETS / "art" / f"{name}.svg").getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    strokes = {key: value for key, value in root.attrib.items() if key.startswith("stroke")}
    gradients = {f"url(#{g.get('id')})": ElementTree.tostring(g, encoding="unicode") for g in root.findall("defs/*")}
    drawings = {}
    for group in root.findall("g"):
        title, group.attrib = group.attrib["id"], strokes
        body = ElementTree.tostring(group, encoding="unicode")
        drawings[title] = "".join(gradient for use, gradient in gradients.items() if use in body) + body
    return drawings


def drawing(name: str, transform: str = "") -> str:
    file, _, title = name.partition("/")
    return f'<g transform="{transform}">{sheet(file)[title]}</g>' if transform else sheet(file)[title]


class _SpriteCache:
    """An LRU cache of sprites, capped by their pixels, since zooming makes ever more."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, int, float, Paints], Surface] = OrderedDict()
        self._pixels = 0

    def cache_clear(self) -> None:
        self._kept.clear()
        self._pixels = 0

    def __call__(self, svg: str, size: int, span: float = 1, paints: Paints = ()) -> Surface:
        """A picture `span` squares wide, at `size` pixels to a square. It is shared: do not change it."""
        key = svg, size, span, paints
        if (picture := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
            return picture
        picture = self._kept[key] = _rasterise(*key)
        self._pixels += picture.width**2
        while self._pixels > _MAX_PIXELS:
            self._pixels -= self._kept.popitem(last=False)[1].width ** 2
        return picture


def _rasterise(svg: str, size: int, span: float, paints: Paints) -> Surface:
    colours, half, pixels = dict(paints), 50 * span, max(1, round(size * span))
    body = _VARIABLE.sub(lambda found: hex_colour(colours[found[1]]), svg)
    box = f'width="{pixels}" height="{pixels}" viewBox="{-half} {-half} {2 * half} {2 * half}"'
    drawn = pygame.image.load_sized_svg(BytesIO(f"<svg {box}>{body}</svg>".encode()), (pixels, pixels))
    # The loader's pixel order blits slowly, and convert_alpha() needs a display.
    picture = Surface((pixels, pixels), pygame.SRCALPHA)
    picture.blit(drawn, (0, 0))
    return picture


render = _SpriteCache()


@lru_cache(maxsize=1024)
def _turned(name: str, degrees: int) -> str:
    return drawing(name, f"rotate({degrees})" if degrees else "")


def sprite(name: str, size: int, paints: Paints = (), degrees: int = 0, span: float = 1) -> Surface:
    """One drawing, turned clockwise."""
    return render(_turned(name, degrees % 360), size, span, paints)


def tinted(name: str, size: float, tint: Colour, degrees: float = 0) -> Surface:
    """A tinted sprite. Sizes and angles are rounded, so that one which grows or spins is still cached."""
    step = 1 << max(0, int(size).bit_length() - 4)
    return sprite(name, max(1, round(size / step) * step), (("tint", tint),), round(degrees / 15) * 15)


def shades(colour: Colour) -> Paints:
    return ("side", colour), ("dark", mix(colour, INK, 0.42)), ("light", mix(colour, WHITE, 0.55))


@cache
def side_paints(side: int | None) -> Paints:
    return shades(side_colour(side))


def blit_centred(surface: Surface, picture: Surface, centre: Point, opacity: float = 1) -> Rect:
    """Blits a cached sprite, centred on a point."""
    corner = round(centre[0] - picture.width / 2), round(centre[1] - picture.height / 2)
    if opacity >= 1:
        return surface.blit(picture, corner)
    picture.set_alpha(max(0, round(opacity * 255)))
    covered = surface.blit(picture, corner)
    picture.set_alpha(255)
    return covered


def square_hash(x: int, y: int, salt: int = 0) -> int:
    """A pseudo-random number that is fixed for a square, so that the ground never flickers."""
    mixed = (x * 374761393 + y * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return mixed ^ mixed >> 16
