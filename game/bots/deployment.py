"""Deployment for bots: forward, in cover and spread out, with some chance so that no two battles open alike."""

from collections.abc import Callable, Generator, Sequence
from functools import cache

from game.content.io.paths import asset_tables
from game.content.vocabulary import Definition, Metres, Positive
from game.grid.geometry import Square, bearing, beside, footprint, metres_between, within
from game.grid.tiles import CLEAR, HARD_COVER, OPAQUE, ROUGH, WALKABLE
from game.model.orders import Order, Prompt
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.view import View
from game.tactics.legality.deployment import after_placements, deployment_squares, placement


class DeploymentWeights(Definition):
    candidates: Positive
    cover: float
    concealment: float
    forward: float
    spacing: Metres
    crowding: float
    variety: float


@cache
def _weights() -> DeploymentWeights:
    return DeploymentWeights(**asset_tables("bots/deployment.toml"))


def plan_deployment(
    view: View, prompt: Prompt, fixed: Sequence[Order], random: Callable[[], float]
) -> Generator[None, None, tuple[Order, ...]]:
    """`fixed`, and then a placement for each other figure. It pauses after each."""
    field, orders = after_placements(view, fixed), list(fixed)
    enemy = _centre([side.starts[0] for index, side in enumerate(view.map.sides) if view.hostile(index, prompt.side)])
    objective, given = _objective(view, prompt.side) or enemy, {order.unit for order in fixed}
    # Vehicles go first, since they need more room. One that is already under way keeps its road.
    for id in sorted(set(prompt.units) - given, key=lambda id: (id in view.units, id)):
        yield
        figure = field.units.get(id) or field.vehicles[id]
        if isinstance(figure, Vehicle) and figure.motion.speed:
            continue
        square = _best_square(field, prompt.side, figure, enemy, objective, random)
        facing = bearing(square, enemy) if isinstance(figure, Unit) else None
        orders.append(placement(id, square, facing, figure.position.prone))
        field = after_placements(field, orders[-1:])
    return tuple(orders)


def _centre(squares: Sequence[Square]) -> Square:
    return sum(x for x, _ in squares) // len(squares), sum(y for _, y in squares) // len(squares)


def _objective(view: View, side: int) -> Square | None:
    """The middle of its own goal's area, or else of any goal's, or else of the tasks."""
    goals = sorted(view.map.goals, key=lambda goal: view.hostile(goal.side, side))
    squares = next((goal.squares for goal in goals if goal.squares), [task.at for task in view.map.tasks])
    return _centre(squares) if squares else None


def _free_squares(field: View, side: int, figure: Figure) -> list[Square]:
    """Those joined to where it stands, so that nobody is shut in a yard or parked in a room."""
    terrain, size = field.terrain, field.size_of(figure)
    others: list[Figure] = [*field.vehicles.values(), *(unit for unit in field.units.values() if unit.on_foot)]
    taken = terrain.region(s for o in others if o.id != figure.id for s in footprint(o.square, field.size_of(o)))
    ground = terrain.where(WALKABLE) if isinstance(figure, Unit) else terrain.corners(terrain.where(CLEAR), size)
    joined = terrain.flood(terrain.bit(figure.square), ground)
    free = terrain.corners(terrain.everywhere & ~taken, size)
    return list(terrain.squares(deployment_squares(field, side, figure) & joined & free))


def _best_square(
    field: View, side: int, figure: Figure, enemy: Square, objective: Square, random: Callable[[], float]
) -> Square:
    terrain, weights = field.terrain, _weights()
    squares = _free_squares(field, side, figure)
    squares = sorted(squares, key=lambda _: random())[: weights.candidates]
    distances = {square: metres_between(square, objective) for square in squares}
    nearest, farthest = min(distances.values(), default=0), max(distances.values(), default=0)
    friends = [unit.square for unit in field.allied_units if unit.id != figure.id and unit.on_foot]
    forward = -weights.forward if isinstance(figure, Unit) and figure.sheet.vip else weights.forward

    def score(square: Square) -> float:
        value = forward * (farthest - distances[square]) / max(1, farthest - nearest)
        if isinstance(figure, Unit):
            value += weights.cover * (terrain[beside(square, bearing(square, enemy))] in HARD_COVER | OPAQUE)
            value += weights.concealment * (terrain[square] in ROUGH)
            value -= weights.crowding * sum(within(square, friend, weights.spacing) for friend in friends)
        return value + weights.variety * random()

    return max(squares, key=score, default=figure.square)
