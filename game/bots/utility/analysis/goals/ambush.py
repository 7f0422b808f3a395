"""Ambushes: where to wait for an enemy who must come through to an exit, and where its way is narrowest."""

from collections.abc import Iterable

from game.bots.utility.analysis.goals.objectives import Objective, enemy_start, standable
from game.bots.utility.analysis.goals.routes import flood, shortest_way
from game.bots.utility.analysis.maps.arrays import cell
from game.bots.utility.analysis.situation import Situation
from game.content.schema.gear import Explosive
from game.grid.geometry import Region, Square, metres_squared
from game.grid.tiles import STANDABLE
from game.language import tr
from game.model.components import Mine
from game.model.snapshots import Unit
from game.model.view import View


def known_mines(situation: Situation) -> list[Square]:
    return [marker.square for marker in situation.field.markers.values() if isinstance(marker.thing, Mine)]


def carried_mines(view: View, unit: Unit) -> list[Explosive]:
    carried = (view.catalogue.explosives.get(item) for item, count in unit.kit.items if count)
    return [explosive for explosive in carried if explosive and explosive.use == "mine"]


def narrows(situation: Situation) -> list[Square]:
    """The squares of the enemy's way that are best mined, best first. Once one way is shut, they are the next one's."""
    return _narrows(situation, situation.terrain.region(known_mines(situation)))


def lie_in_wait(situation: Situation, quarry: Iterable[Square]) -> Objective | None:
    """A side with mines waits behind the narrowest place, until one of the quarry is as near to its exit as that is."""
    mined = known_mines(situation) or any(carried_mines(situation.view, unit) for unit in situation.view.friends)
    if not mined or not (places := _narrows(situation, 0)):
        return None
    terrain, metres, trap = situation.terrain, situation.profile.metres, places[0]
    to_exit = flood(terrain, situation.view.numbers.movement.costs, _enemy_exit(situation))
    left = to_exit[cell(terrain, trap)]
    if any(to_exit[cell(terrain, square)] <= left for square in quarry):
        return None
    around = terrain.squares(terrain.disc(trap, metres.hunt))
    behind = terrain.region(square for square in around if to_exit[cell(terrain, square)] <= left - metres.spacing)
    return Objective(behind, tr("Lying in wait"), forces=False) if behind else None


def _enemy_exit(situation: Situation) -> Region:
    through = (goal for goal in situation.enemy_goals if goal.exit and goal.state == "active" and not goal.rules.raid)
    return next((standable(situation.terrain, status.exit) for status in through), 0)


def _narrows(situation: Situation, blocked: Region) -> list[Square]:
    view, terrain, metres = situation.view, situation.terrain, situation.profile.metres
    if not (way_out := _enemy_exit(situation)):
        return []
    home = view.map.sides[situation.side].starts[0]
    start, ground = enemy_start(situation, home), terrain.where(STANDABLE)
    way = terrain.region(shortest_way(terrain, view.numbers.movement.costs, way_out, start, blocked))

    def width(square: Square) -> tuple[int, int]:
        return -(terrain.disc(square, metres.spacing) & ~ground).bit_count(), metres_squared(home, square)

    return sorted(terrain.squares(way & ~terrain.disc(start, metres.guard)), key=width)
