"""The window's colours, from `assets/ui/theme.toml`."""

import pygame

from game.content.io.paths import asset_tables

Colour = tuple[int, int, int]


def colour_of(code: str) -> Colour:
    red, green, blue, _ = pygame.Color(code)
    return red, green, blue


_THEME = asset_tables("ui/theme.toml")
PALETTE = {name: colour_of(code) for name, code in _THEME["palette"].items()}
GRADES = {name: colour_of(code) for name, code in _THEME["grades"].items()}
BACKDROP, PANEL, RAISED, HOVER, LINE = (PALETTE[name] for name in ("backdrop", "panel", "raised", "hover", "line"))
TEXT, MUTED, FAINT, INK = (PALETTE[name] for name in ("text", "muted", "faint", "ink"))
ACCENT, GOLD, GOOD, BAD = (PALETTE[name] for name in ("accent", "gold", "good", "bad"))
SIDE_COLOURS = tuple(colour_of(side["colour"]) for side in _THEME["sides"])


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Blends two colours: `first`, moved `share` of the way to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def side_colour(side: int | None) -> Colour:
    return MUTED if side is None else SIDE_COLOURS[side % len(SIDE_COLOURS)]


def health_colour(share: float) -> Colour:
    return GOOD if share > 0.5 else GOLD if share > 0.25 else BAD
