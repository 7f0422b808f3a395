"""Spreading fire: as a turn ends, the marked squares catch, and the next ones are marked."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import structures
from game.battle.requests import FusesDue, TurnEnd
from game.battle.world import World
from game.grid.tiles import FLAMMABLE
from game.model.components import Cloud, Position
from game.tactics.ground import drums_in_the_heat, next_to_catch
from game.tactics.stunts import ground_under


class CatchingProcessor(Processor):
    query, during = (Cloud, Position), FusesDue

    def run(self, world: World, id: int, cloud: Cloud, position: Position) -> None:
        if cloud.nature == "embers" and cloud.until <= world.turn:
            world.delete_marker(id)
            for square in cloud.squares:
                if world.terrain[square] in FLAMMABLE:
                    world.set_tile(square, ground_under(world, square), 0)
            world.add_marker(
                position.square, Cloud("fire", cloud.squares, world.turn + world.numbers.ground.burn_turns)
            )


class SpreadProcessor(Processor):
    """Each square has a marker of its own, so that a side learns only of those that it sees."""

    query = (TurnEnd,)

    def run(self, world: World, *_: object) -> None:
        if "fire" in world.clouds:
            for square in world.terrain.squares(next_to_catch(world)):
                world.add_marker(square, Cloud("embers", (square,), world.turn + 1))
            for square in world.terrain.squares(drums_in_the_heat(world)):
                structures.demolish(world, square)
