"""Ship damage: counting stray shots, and what one does to the interior."""

from typing import Literal, get_args

from game.battle.effects import structures
from game.battle.world import World
from game.grid.geometry import Square, metres_squared
from game.grid.lines import squares_crossed
from game.grid.tiles import SOLID, Tile
from game.model.components import Cloud
from game.model.events import ShipDamaged
from game.model.rolls import Roll, RollTerms
from game.rules.dice import Distribution, uniform
from game.tactics.environment import ship_deck, ship_failure_target

Interior = Literal["darkness", "smoke", "cable", "fluid", "weightless", "jammed-door", "cold", "stale-air"]

_SYSTEMS: tuple[Literal["darkness", "weightless", "cold", "stale-air"], ...] = (
    "darkness", "weightless", "cold", "stale-air",
)  # fmt: skip
"""These fail in a whole room, or in the whole ship. Other damage stays near the spot."""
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
    struck = struck if struck in world.terrain else inside  # It flew off the map.
    world.misses += [(inside, struck)] * (world.numbers.ship.heavy_misses if heavy else 1)
    world.broadcast_scores()


def fumbled(world: World, square: Square) -> None:
    """A critical failure with a melee, thrown or primitive weapon."""
    if world.map.ship:
        damage_interior(world, square, None)


def damage_interior(world: World, square: Square, roll: Roll | None) -> None:
    _damage_room(world, square, roll)
    _spread_damage(world, square)


def _spread_damage(world: World, square: Square) -> None:
    """Local damage may knock out one system all through the ship."""
    numbers, target = world.numbers.ship, ship_failure_target(world)
    face = world.roll(uniform(1, numbers.die))
    if face <= target:
        kind = world.roll(Distribution((kind, 1) for kind in _SYSTEMS))
        roll = Roll(face, True, RollTerms("ship-size", target))
        world.report(ShipDamaged(square, kind, roll, whole_ship=True))
        deck = tuple(world.terrain.squares(ship_deck(world)))
        # Not at the spot, which would tell every side where an unseen shot struck.
        world.add_marker(deck[0], Cloud(kind, deck, world.turn + numbers.failure_turns))


def _damage_room(world: World, square: Square, roll: Roll | None) -> None:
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
    area = room if kind in _SYSTEMS else room & terrain.disc(square, numbers.damage_radius)
    world.report(ShipDamaged(square, kind, roll))
    world.add_marker(square, Cloud(kind, tuple(terrain.squares(area)), world.turn + numbers.damage_turns))
