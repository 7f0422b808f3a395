"""Plays a side's deployment orders."""

from collections.abc import Sequence

from game.battle.effects.placement import nearest
from game.battle.world import World
from game.grid.geometry import Region, footprint
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import Order
from game.model.snapshots import Figure
from game.tactics.legality.deployment import deployment_squares, placed_position


def place_forces(world: World, side: int, orders: Sequence[Order]) -> None:
    """Something that the side could not see may stand in its area. Whoever was sent there stands beside it."""
    terrain, given = world.terrain, {order.unit: order for order in orders}
    figures: list[Figure] = [*world.vehicles.values(), *(unit for unit in world.units.values() if unit.on_foot)]

    def covered(figure: Figure, position: Position) -> Region:
        return terrain.region(footprint(position.square, world.size_of(figure)))

    wanted = [(figure, placed_position(figure, given[figure.id])) for figure in figures if figure.id in given]
    fixed = sum(covered(figure, figure.position) for figure in figures if figure.id not in given)
    taken = fixed | sum(covered(*pair) for pair in wanted)
    changes = []
    for figure, position in wanted:
        if covered(figure, position) & fixed:
            room = terrain.corners(terrain.everywhere & ~taken, world.size_of(figure))
            square = nearest(world, terrain.bit(position.square), room & deployment_squares(world, side, figure))
            if square is None:
                return  # There is no room for this arrangement, and the one that they came in is sound.
            position = replace(position, square=square)
            taken |= covered(figure, position)
        changes += [(each.id, position) for each in (figure, *world.crew(figure.id))]
    world.put_all(changes)
