"""What stray fire does to a ship's interior and hull."""

from dataclasses import replace
from typing import Literal, get_args

from game.battle.systems import structures
from game.battle.world import World
from game.grid.geometry import Square, metres_squared
from game.grid.lines import squares_crossed
from game.grid.tiles import SOLID, Tile
from game.model.components import Cloud
from game.model.events import Roll, ShipDamaged
from game.rules.dice import Distribution, uniform

Interior = Literal["darkness", "smoke", "cable", "fluid", "weightless", "jammed-door"]
_DOORS = frozenset({Tile.DOOR, Tile.OPEN_DOOR})


def note_miss(world: World, origin: Square, aim: Square, heavy: bool = False) -> None:
    """Count a shot that flies on past its mark, and remember the wall that it strikes."""
    if not world.map.ship:
        return
    far = max(world.terrain.width, world.terrain.height) // max(1, abs(aim[0] - origin[0]), abs(aim[1] - origin[1])) + 2
    inside = struck = origin
    for struck in squares_crossed(
        origin, (origin[0] + (aim[0] - origin[0]) * far, origin[1] + (aim[1] - origin[1]) * far)
    ):
        if world.terrain[struck] in SOLID or world.terrain[struck] is Tile.VOID:
            break
        inside = struck
    world.misses += [(inside, struck)] * (world.numbers.ship.heavy_misses if heavy else 1)
    world.tally()


def settle_misses(world: World) -> None:
    """At the end of a turn."""
    count = len(world.misses)
    if not count:
        return
    face = world.roll(uniform(1, world.numbers.ship.die))
    roll = Roll(face, f"rolled {face} against {count} missed", face <= count)
    if face <= count:
        inside, struck = world.roll(Distribution((miss, 1) for miss in world.misses))
        damage_interior(world, inside, roll)
        if face == 1 and world.terrain[struck] in SOLID:
            world.report(ShipDamaged(struck, "breach", roll))
            structures.demolish(world, struck)
    else:
        world.deed("ship-holds", None, "The ship takes only scorch marks", roll)
    world.misses = []
    world.tally()


def fumbled(world: World, square: Square) -> None:
    """A critical failure with a melee, thrown or primitive weapon."""
    if world.map.ship:
        damage_interior(world, square, None)


def damage_interior(world: World, square: Square, roll: Roll | None) -> None:
    terrain, numbers = world.terrain, world.numbers.ship
    room = terrain.room(square)
    doors = [
        door
        for door in terrain.squares(terrain.orthogonal_neighbours(room) & terrain.where(_DOORS))
        if not world.occupant(door)
    ]
    kinds: list[Interior] = [kind for kind in get_args(Interior) if doors or kind != "jammed-door"]
    kind = world.roll(Distribution((kind, 1) for kind in kinds))
    if kind == "jammed-door":
        door = min(doors, key=lambda door: metres_squared(door, square))
        world.report(ShipDamaged(door, kind, roll))
        structures.set_door(world, door, Tile.LOCKED_DOOR)
        return
    # Lights and gravity fail in the whole room; the rest stays near the spot.
    area = room if kind in ("darkness", "weightless") else room & terrain.disc(square, numbers.damage_radius)
    world.report(ShipDamaged(square, kind, roll))
    world.add_marker(square, Cloud(kind, tuple(terrain.squares(area)), world.turn + numbers.damage_turns))


def vent(world: World) -> None:
    """Smoke and fire do not last where there is no air."""
    vacuum = world.vacuum
    for id, cloud in world.entities.each(Cloud) if vacuum else ():
        left = tuple(square for square in cloud.squares if not world.terrain.has(vacuum, square))
        if cloud.nature in ("smoke", "fire") and left != cloud.squares:
            if left:
                world.change_marker(id, replace(cloud, squares=left))
            else:
                world.delete_marker(id)
