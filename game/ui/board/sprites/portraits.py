"""Faces, stacked from the parts in assets/art/portraits.svg. A species and a seed always give the same face."""

from collections.abc import Sequence
from fnmatch import filter as matching
from functools import cache, lru_cache
from hashlib import sha256

from pygame import Surface

from game.content.io.paths import asset_tables
from game.content.schema.catalogue import Catalogue
from game.model.snapshots import Unit
from game.ui.board.art import Paints, drawing, render, sheet, side_paints
from game.ui.board.sprites.roles import specialist_look
from game.ui.theme import INK, colour_of, mix, side_colour, side_outline

_SHADOW = (52, 24, 40)


def face(species: str, seed: int | str, size: int, side: int | None = 0, kind: str = "") -> Surface:
    """A portrait `size` pixels square, in a side's uniform. It is shared: copy it before changing it.

    `species` is a species' `look`; one without parts is drawn as a human. A unit's seed is its portrait or name.
    `kind` is a specialist's icon.
    """
    svg, paints = _layers(species, str(seed), side, kind)
    return render(svg, size, 1, paints)


def unit_face(unit: Unit, catalogue: Catalogue, size: int) -> Surface:
    look = catalogue.species[unit.sheet.species].look
    return face(look, unit.sheet.portrait or unit.sheet.name, size, unit.side, specialist_look(unit, catalogue))


def _pick(choices: Sequence[str], seed: str, salt: str) -> str:
    return choices[int.from_bytes(sha256(f"{salt}:{seed}".encode()).digest()[:4]) % len(choices)]


@cache
def _looks() -> dict[str, dict[str, list[str]]]:
    return asset_tables("art/portraits.toml")


@lru_cache(maxsize=512)
def _layers(species: str, seed: str, side: int | None, kind: str) -> tuple[str, Paints]:
    look = _looks().get(species, _looks()["human"])
    svg = drawing("portraits/backdrop")
    for layer in look["layers"]:
        if pattern := _pick(layer.split("|"), seed, layer):
            svg += drawing(f"portraits/{_pick(matching(sheet('portraits'), pattern), seed, pattern)}")
    if f"kind-{kind}" in sheet("portraits"):
        svg += drawing(f"portraits/kind-{kind}")
    if side is not None:
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in side_outline(side, (-37, 37), 8))
        svg += f'<polygon points="{corners}" fill="var(--light)" stroke="#10151c" stroke-width="3"/>'
    colours = {name: colour_of(_pick(look[name], seed, name)) for name in ("skin", "hair", "eye")}
    colours |= {"shade": mix(colours["skin"], _SHADOW, 0.3), "backdrop": mix(side_colour(side), INK, 0.82)}
    return svg, (*side_paints(side), *colours.items())
