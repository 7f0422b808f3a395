"""Decals: the scorches and tyre tracks that events leave on the ground."""

import math
from collections.abc import Iterator

from game.content.schema.gear import Explosive
from game.grid.geometry import steps_apart
from game.grid.tiles import Tile
from game.model import events
from game.model.components import Position
from game.model.events import Event
from game.model.view import View
from game.ui.board.animation.effects import heading, lerp
from game.ui.board.animation_state import MAX_DECAL_SPAN, Decal
from game.ui.board.art import square_hash
from game.ui.board.camera import middle


def blast_kind(explosive: Explosive | None) -> str:
    """How a blast looks and sounds: `blast`, `fire`, `smoke`, `gas`, `sonic`, `electric` or `web`."""
    if explosive is None:
        return "blast"
    if explosive.cloud in ("smoke", "fire"):
        return explosive.cloud
    if explosive.effect and explosive.effect.condition == "entangled":
        return "web"
    if explosive.crushes_screens:
        return "electric"
    return explosive.harm if explosive.harm in ("fire", "gas", "sonic", "electric") else "blast"


def decals_of(event: Event, view: View) -> Iterator[Decal]:
    """`view` is as it was before the event."""
    match event:
        case events.Exploded(item, centre, squares) if centre is not None and view.terrain[centre] != Tile.VOID:
            if blast_kind(view.catalogue.explosives.get(item)) in ("blast", "fire"):
                span = min(MAX_DECAL_SPAN, 0.6 + math.sqrt(len(squares)) * 0.7)
                yield Decal("things/scorch", middle(centre), span, square_hash(*centre) % 6 * 15)
        case events.Changed(id, Position(square=square)) if id in view.vehicles:
            vehicle = view.vehicles[id]
            if steps_apart(vehicle.square, square) == 1 and not view.catalogue.vehicles[vehicle.chassis.type].hover:
                size = vehicle.chassis.size
                start, end = middle(vehicle.square, size), middle(square, size)
                name = "things/tracks" if size > 1 else "things/track"
                name += "-aslant" if math.dist(start, end) > 1 else ""
                yield Decal(name, lerp(start, end, 0.5), 1.5, round(heading(start, end)))
