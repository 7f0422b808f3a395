"""The sprites of units and vehicles."""

from functools import lru_cache

from pygame import Surface

from game.content.schema.catalogue import Catalogue
from game.model.snapshots import Figure, Unit, Vehicle
from game.ui.board.art import drawing, hex_colour, render, shades, side_paints
from game.ui.board.sprites.portraits import unit_face
from game.ui.board.sprites.roles import role_of
from game.ui.theme import INK, mix, side_colour, side_outline

_SPAN = 1.75
_ANGLE_STEP = 7.5
_BASE = 42
_FIGURE = 1.12
"""A figure overhangs its base a little, so that its gear reads when it is small."""
FALLEN_TURN = 150
_BURNT = (58, 54, 52)
_ASHEN = (96, 98, 104)


def sprite_names(unit: Unit, catalogue: Catalogue) -> tuple[str, str]:
    """The drawings of a unit's species and of the weapon in its hand."""
    armed = unit.kit.arms and not unit.kit.holstered
    weapon = catalogue.weapons.get(unit.kit.arms[0].name) if armed else None
    return catalogue.species[unit.sheet.species].look, weapon.look if weapon else "fist"


def _shape(side: int, radius: float, style: str) -> str:
    """No side's is narrower than a circle of this radius."""
    narrowest = min(1, *map(max, zip(*side_outline(side, (0, 0), 1), strict=True)))
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in side_outline(side, (0, 0), radius / narrowest))
    return f'<polygon points="{corners}" stroke-linejoin="round" {style}/>'


@lru_cache(maxsize=8)
def _base(side: int) -> str:
    """A pale edge sets it off from dark ground, and a dark one from light."""
    shadow = _shape(side, _BASE + 7, 'fill="#000" opacity=".35" transform="translate(4 6)"')
    edge = _shape(side, _BASE, 'fill="none" stroke="var(--light)" stroke-opacity=".5" stroke-width="22"')
    rim = _shape(side, _BASE, f'fill="none" stroke="{hex_colour(INK)}" stroke-width="16"')
    fill = hex_colour(mix(side_colour(side), INK, 0.78))
    return shadow + edge + rim + _shape(side, _BASE, f'fill="{fill}" stroke="var(--side)" stroke-width="10"')


def _body(species: str, weapon: str, lying: bool, role: str = "") -> str:
    figure = drawing(f"species/{species}")
    if species == "beast":
        return f'<g transform="scale({1.05 if lying else 1.2})">{figure}</g>'
    figure += drawing(f"roles/{role}") if role else ""
    held = drawing(f"weapons/{weapon}") if weapon else ""
    if lying:
        return f'<g transform="translate(8 0) scale(1 .78)">{drawing("species/legs")}{figure}{held}</g>'
    return f'<g transform="scale({_FIGURE})">{figure}{held}</g>'


def _badge(role: str) -> str:
    """Riflemen have none, so that the specialists stand out."""
    return "" if role in ("", "rifleman") else drawing(f"roles/{role}-badge", "translate(-36 -35) scale(.4)")


def _turned(svg: str, degrees: float) -> str:
    return f'<g transform="rotate({degrees})">{svg}</g>'


def _stepped(degrees: float) -> float:
    return round(degrees / _ANGLE_STEP) * _ANGLE_STEP % 360


@lru_cache(maxsize=1024)
def _unit_svg(species: str, weapon: str, side: int, degrees: float, prone: bool, role: str = "") -> str:
    # The rim goes over the body again, since a beast or a cloak would hide whose side it is on.
    rim = _shape(side, _BASE + 2, 'fill="none" stroke="var(--side)" stroke-width="8"')
    body = _body_svg(species, weapon, degrees, prone, role, facing=False)
    return _base(side) + body + rim + _turned(drawing("orders/facing"), degrees) + _badge(role)


@lru_cache(maxsize=1024)
def _body_svg(species: str, weapon: str, degrees: float, prone: bool, role: str, facing: bool = True) -> str:
    return _turned(drawing("orders/facing") * facing + _body(species, weapon, prone, role), degrees)


def unit_token(unit: Unit, catalogue: Catalogue, degrees: float, size: int) -> Surface:
    role = role_of(unit, catalogue)
    svg = _unit_svg(*sprite_names(unit, catalogue), unit.side, _stepped(degrees), unit.position.prone, role)
    return render(svg, size, _SPAN, side_paints(unit.side))


def base_token(side: int, size: int) -> Surface:
    """With `body_token` and `badge_token`, it makes a `unit_token` whose parts can move."""
    return render(_base(side), size, _SPAN, side_paints(side))


def body_token(unit: Unit, catalogue: Catalogue, degrees: float, size: int, lying: bool = False) -> Surface:
    prone = lying or unit.position.prone
    svg = _body_svg(*sprite_names(unit, catalogue), _stepped(degrees), prone, role_of(unit, catalogue), not lying)
    return render(svg, size, _SPAN, side_paints(unit.side))


def badge_token(unit: Unit, catalogue: Catalogue, size: int) -> Surface:
    return render(_badge(role_of(unit, catalogue)), size, _SPAN)


def rider_token(unit: Unit, catalogue: Catalogue, degrees: float, size: int) -> Surface:
    """A unit in an open seat, with no base."""
    svg = _turned(_body(*sprite_names(unit, catalogue), False), _stepped(degrees))
    return render(svg, size, _SPAN, side_paints(unit.side))


def fallen_token(unit: Unit, catalogue: Catalogue, size: int) -> Surface:
    stain = '<ellipse rx="44" ry="32" fill="#000" opacity=".3"/>'
    body = stain + _body(sprite_names(unit, catalogue)[0], "", True)
    svg = _turned(f'<g transform="scale(.85)">{body}</g>', unit.position.facing * 45 + FALLEN_TURN)
    return render(svg, size, _SPAN, shades(mix(side_colour(unit.side), _ASHEN, 0.65)))


@lru_cache(maxsize=512)
def _vehicle_svg(look: str, degrees: float, wrecked: bool) -> str:
    half_width = 26 if "cycle" in look else 58
    shadow = f'<rect x="-90" y="{-half_width}" width="180" height="{2 * half_width}" rx="24" opacity=".32"/>'
    body = drawing(f"vehicles/{look}") + (drawing("vehicles/wreckage") if wrecked else "")
    below = f'<g transform="scale(.5) translate(8 12)">{_turned(shadow, degrees)}</g>'
    return below + _turned(f'<g transform="scale(.5)">{body}</g>', degrees)


def vehicle_token(vehicle: Vehicle, catalogue: Catalogue, degrees: float, size: int) -> Surface:
    svg = _vehicle_svg(catalogue.vehicles[vehicle.chassis.type].look, _stepped(degrees), vehicle.wrecked)
    paints = shades(_BURNT) if vehicle.wrecked else side_paints(vehicle.side)
    # A vehicle of one square overhangs it a little, or its rider would hide it.
    return render(svg, max(vehicle.chassis.size * size, size * 5 // 4), 1.3, paints)


@lru_cache(maxsize=8)
def _ghost_svg(side: int) -> str:
    ring = 'stroke="var(--side)" stroke-width="5" stroke-dasharray="11 9"'
    return _shape(side, _BASE - 4, f'fill="{hex_colour(INK)}" fill-opacity=".55" {ring}') + drawing("icons/unknown")


def ghost_token(side: int, size: int) -> Surface:
    return render(_ghost_svg(side), size, 1.2, side_paints(side))


def start_token(side: int, size: int) -> Surface:
    svg = _shape(side, 34, f'fill="var(--side)" stroke="{hex_colour(INK)}" stroke-width="8"')
    return render(svg, size, 1, side_paints(side))


def vehicle_portrait(look: str, side: int | None, pixels: int) -> Surface:
    return render(_vehicle_svg(look, 330, False), round(pixels / 1.15), 1.15, side_paints(side))


def portrait(figure: Figure, catalogue: Catalogue, pixels: int) -> Surface:
    if isinstance(figure, Vehicle):
        return vehicle_portrait(catalogue.vehicles[figure.chassis.type].look, figure.side, pixels)
    return unit_face(figure, catalogue, pixels)
