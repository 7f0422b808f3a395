"""Scoring: at the end of a turn, zones pay out, and those who have reached an exit leave."""

from collections import Counter

from game.battle.ecs.scheduler import Processor
from game.battle.effects import casualties
from game.battle.effects.goals import goals_of, leader_of, progress, pursues
from game.battle.requests import TurnEnd
from game.battle.world import World
from game.model.components import Attributes, Position
from game.model.copying import replace


class ScoringProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_request: object) -> None:
        scores, zoned = list(world.scores), any(goal.kind == "zone" for goal in world.map.goals)
        for goal in world.map.goals:
            squares = set(goal.squares)
            placed = world.entities.query(Position, Attributes)
            there = [world.units[id] for id, (at, _) in placed if at.square in squares]
            if goal.kind == "zone":
                holder = leader_of(Counter(unit.side for unit in there if unit.on_foot and unit.awake))
                if holder is not None and goal.side in (None, holder):
                    scores[holder] += 1
            elif goal.kind in ("break-out", "escort"):
                for unit in there:
                    if unit.up and pursues(goal, unit) and unit.held is None:
                        world.notify("escaped", unit.id, "gets away")
                        casualties.retire(world, unit.id, replace(unit.health, fate="escaped"))
        if not zoned:
            scores = [sum(progress(world, goal, side) for goal in goals_of(world, side)) for side in range(len(scores))]
        if tuple(scores) != world.scores:
            world.scores = tuple(scores)
            world.broadcast_scores()
